//! Points out the other riders: by a name over the head of each who is in the picture, and by a badge along the
//! bottom for each who is not.

use crate::RaceView;
use crate::math::smoothstep;
use crate::palette::{NIGHT, SPECTRE, cloth};
use crate::scene::HeadLocation;
use crate::ui::{Canvas, Rect, TextStyle, draw_badge, initial, rgba};
use glam::{Vec2, Vec3, Vec4};
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Button, LookPart, MAX_RIDERS, RiderSetup};

/// A ghost starts inside the rider, and has no tag until it has been riding for this long.
const GHOST_WAIT_TICKS: u32 = 60;
/// A head counts as in the picture from this far ahead of the camera, and this far inside the HUD's area.
const MIN_DEPTH_METRES: f32 = 3.0;
const EDGE_MARGIN: f32 = 10.0;
/// A bot's name fades out between these distances.
const BOT_NAME_CLEAR_METRES: f32 = 40.0;
const BOT_NAME_GONE_METRES: f32 = 60.0;
/// A bot who is out of the picture has a badge within this distance. A person always has one.
const NEARBY_METRES: f32 = 70.0;

const POINTER_RISE: f32 = 4.0;
const POINTER_RADIUS: f32 = 5.5;
const POINTER_BORDER: f32 = 2.0;
const POINTER_BORDER_COLOUR: Vec4 = rgba(NIGHT, 0.6);
const NAME_RISE: f32 = 18.0;
const NAME_HEIGHT: f32 = 12.0;
const NAME_STYLE: TextStyle = TextStyle::plain(14.0).centred().outlined();

const BADGE_SIDE: f32 = 20.0;
const BADGE_RISE: f32 = 15.0;
const BADGE_CLEARANCE: f32 = 4.0;
const BADGE_POINTER_DROP: f32 = 4.0;
const BADGE_POINTER_RADIUS: f32 = 6.0;
/// Badges keep this far from each side, where the lower corners' panels are.
const CORNER_CLEARANCE: f32 = 145.0;
/// Added to a rider's depth when their bearing is worked out, so that one alongside does not dart about.
const BEARING_DAMPING_METRES: f32 = 9.0;

struct Rival<'a> {
    setup: &'a RiderSetup,
    colour: Vec3,
    head: HeadLocation,
    /// Whether a bot is riding in a person's place.
    has_stand_in: bool,
}

/// `locate_head` takes a seat. Ghosts are numbered on from [`MAX_RIDERS`].
pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView, locate_head: impl Fn(usize) -> HeadLocation) {
    let mut rivals = rivals(view, locate_head);
    // Those who are drawn first get the space: people before bots, and then the nearest.
    rivals.sort_by_key(|rival| (!rival.setup.human, rival.head.from_camera.length() as u32));
    let has_started = view.race().tick() > COUNTDOWN_TICKS;
    for rival in rivals {
        let is_nearby = rival.head.from_camera.length() < NEARBY_METRES;
        if let Some(head) = rival.head_in_picture(canvas, area) {
            rival.draw_tag(canvas, area, head);
        } else if has_started && (is_nearby || rival.setup.human) {
            rival.draw_edge_badge(canvas, area);
        }
    }
}

fn rivals<'a>(view: &RaceView<'a>, locate_head: impl Fn(usize) -> HeadLocation) -> Vec<Rival<'a>> {
    let mut rivals = Vec::new();
    for (seat, setup) in view.riders.iter().enumerate().filter(|&(seat, _)| seat != view.focus) {
        let has_stand_in = setup.human && view.race().riders()[seat].held.holds(Button::Autopilot);
        rivals.push(Rival {
            setup,
            colour: cloth(setup.look, LookPart::Jacket),
            head: locate_head(seat),
            has_stand_in,
        });
    }
    if view.race().tick() > COUNTDOWN_TICKS + GHOST_WAIT_TICKS {
        for (ghost, seat) in view.ghosts.iter().zip(MAX_RIDERS..) {
            rivals.push(Rival { setup: &ghost.setup, colour: SPECTRE, head: locate_head(seat), has_stand_in: false });
        }
    }
    rivals
}

impl Rival<'_> {
    fn head_in_picture(&self, canvas: &Canvas, area: Rect) -> Option<Vec2> {
        let head = self.head.on_screen? * canvas.space.screen.size();
        let is_in_picture = area.inset(EDGE_MARGIN).contains(head) && self.head.from_camera.z > MIN_DEPTH_METRES;
        is_in_picture.then_some(head)
    }

    fn draw_tag(&self, canvas: &mut Canvas, area: Rect, head: Vec2) {
        let pointer = head - Vec2::Y * POINTER_RISE;
        canvas.arrowhead(pointer, Vec2::Y * (POINTER_RADIUS + POINTER_BORDER), POINTER_BORDER_COLOUR);
        canvas.arrowhead(pointer, Vec2::Y * POINTER_RADIUS, self.colour.extend(1.0));

        let name = if self.has_stand_in { format!("{} (bot)", self.setup.name) } else { self.setup.name.to_string() };
        let bot_opacity = smoothstep(self.head.from_camera.z, BOT_NAME_GONE_METRES, BOT_NAME_CLEAR_METRES);
        let opacity = if self.setup.human { 1.0 } else { bot_opacity };
        let size = Vec2::new(canvas.text_width(&name, NAME_STYLE), NAME_HEIGHT);
        let tag = Rect::from_centre(head - Vec2::Y * NAME_RISE, size);
        if opacity > 0.0 && area.encloses(tag) && canvas.is_free(tag) {
            canvas.text(&name, tag.centre(), NAME_STYLE.opacity(opacity));
        }
    }

    fn draw_edge_badge(&self, canvas: &mut Canvas, area: Rect) {
        let offset = self.head.from_camera;
        let bearing = offset.x / (offset.z.abs() + BEARING_DAMPING_METRES);
        let reach = (area.width() / 2.0 - CORNER_CLEARANCE).max(0.0);
        let across = (bearing * area.width() / 2.0).clamp(-reach, reach);
        let badge = Rect::from_centre(area.at(0.5, 1.0) + Vec2::new(across, -BADGE_RISE), Vec2::splat(BADGE_SIDE));
        if canvas.is_free(badge.outset(BADGE_CLEARANCE)) {
            draw_badge(canvas, badge, self.colour, &initial(&self.setup.name));
            let pointer = badge.at(0.5, 1.0) + Vec2::Y * BADGE_POINTER_DROP;
            canvas.arrowhead(pointer, Vec2::Y * BADGE_POINTER_RADIUS, self.colour.extend(1.0));
        }
    }
}
