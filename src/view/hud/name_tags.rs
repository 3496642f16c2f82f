//! Points out the other riders: by a pointer and a name for those who are in the picture, and by a badge along the
//! bottom for the nearest of those who are not.
//!
//! A rider in the view ahead has only the pointer. The standings have their name beside its colour.

use super::figures::{Figure, Figures};
use super::layout::GAP;
use super::{EMOTE_SECONDS, ShownEmote};
use crate::math::{ascending, smoothstep};
use crate::palette::{NIGHT, cloth};
use crate::ui::{Canvas, Rect, TextStyle, draw_badge, initial, ink_on, rgba};
use crate::{Ghost, RaceView};
use glam::{Vec2, Vec3, Vec4};
use powderline_ports::isolated;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Button, LookPart, MAX_RIDERS, RiderSetup};

/// A ghost starts inside the rider, and has no tag until it has been riding for this long.
const GHOST_WAIT_TICKS: u32 = 60;
/// A rider who is nearer to the lens than this counts as out of the picture.
const MIN_DEPTH_METRES: f32 = 2.0;
/// A bot's tag fades out between these distances. A person's stays.
const BOT_TAG_CLEAR_METRES: f32 = 40.0;
const BOT_TAG_GONE_METRES: f32 = 60.0;
/// A bot who is out of the picture has a badge within this distance. A person has one at any.
const NEARBY_METRES: f32 = 70.0;
/// More than these would hide the slope, and could not be read in time.
const MAX_NAMES: usize = 4;
const MAX_BADGES: usize = 3;

const POINTER_RISE: f32 = 3.0;
const POINTER_RADIUS: f32 = 4.5;
const POINTER_BORDER: f32 = 2.0;
const POINTER_BORDER_COLOUR: Vec4 = rgba(NIGHT, 0.6);
const NAME_RISE: f32 = 16.0;
const NAME_HEIGHT: f32 = 16.0;
const NAME_PADDING: f32 = 4.0;
const NAME_STYLE: TextStyle = TextStyle::plain(13.0).centred().max_width(110.0);

const EMOTE_RADIUS: f32 = 15.0;
const EMOTE_POP_SECONDS: f32 = 0.15;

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
    figure: &'a Figure,
    /// Whether a bot is riding in a person's place.
    has_stand_in: bool,
}

pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView, figures: &Figures, emotes: &[ShownEmote]) {
    draw_emotes(canvas, figures, emotes);
    let rivals: Vec<Rival> = figures.0.iter().filter_map(|figure| Rival::of(figure, view)).collect();
    let remoteness: Vec<f32> = rivals.iter().map(Rival::remoteness).collect();
    let has_started = view.race().tick() > COUNTDOWN_TICKS;
    let mut names = 0;
    let mut badges = 0;
    for rival in ascending(&remoteness).into_iter().map(|index| &rivals[index]) {
        let is_nearby = rival.figure.from_camera.length() < NEARBY_METRES;
        if let Some(outline) = rival.figure.outline.filter(|_| rival.figure.from_camera.z > MIN_DEPTH_METRES) {
            let head = outline.at(0.5, 0.0);
            canvas.faded(rival.opacity(), |canvas| {
                rival.draw_pointer(canvas, head);
                if names < MAX_NAMES && rival.draw_name(canvas, area, head, figures) {
                    names += 1;
                }
            });
        } else if has_started && badges < MAX_BADGES && rival.is_behind() && (is_nearby || rival.setup.human) {
            rival.draw_edge_badge(canvas, area, figures);
            badges += 1;
        }
    }
}

fn draw_emotes(canvas: &mut Canvas, figures: &Figures, emotes: &[ShownEmote]) {
    for figure in &figures.0 {
        let latest = emotes.iter().rfind(|shown| shown.seat == Some(figure.seat));
        let (Some(shown), Some(outline)) = (latest, figure.outline) else { continue };
        let age = shown.age_seconds.min(EMOTE_SECONDS - shown.age_seconds);
        let radius = EMOTE_RADIUS * smoothstep(age, 0.0, EMOTE_POP_SECONDS);
        let centre = outline.at(0.5, 0.0) - Vec2::Y * (GAP + radius);
        canvas.disc(centre, radius + POINTER_BORDER, POINTER_BORDER_COLOUR);
        shown.emote.draw(canvas, centre, radius);
        canvas.reserve(Rect::from_centre(centre, Vec2::splat(2.0 * radius)));
    }
}

impl<'a> Rival<'a> {
    fn of(figure: &'a Figure, view: &RaceView<'a>) -> Option<Self> {
        let race = view.race();
        if let Some(ghost) = figure.seat.checked_sub(MAX_RIDERS) {
            let Ghost { setup, colour, .. } = &view.ghosts[ghost];
            let ghost = Self { setup, colour: *colour, figure, has_stand_in: false };
            return (race.tick() > COUNTDOWN_TICKS + GHOST_WAIT_TICKS).then_some(ghost);
        }
        let setup = &view.riders[figure.seat];
        let has_stand_in = setup.human && race.riders()[figure.seat].held.holds(Button::Autopilot);
        let is_knocked_out = race.rules().knockout && race.runs()[figure.seat].ending().is_some();
        let rival = Self { setup, colour: cloth(setup.look, LookPart::Jacket), figure, has_stand_in };
        (figure.seat != view.focus && !is_knocked_out).then_some(rival)
    }

    /// Those who are drawn first get the space: people before bots, and then the nearest.
    fn remoteness(&self) -> f32 {
        let metres = self.figure.from_camera.length();
        if self.setup.human { -1.0 / (1.0 + metres) } else { metres }
    }

    fn opacity(&self) -> f32 {
        if self.setup.human {
            return 1.0;
        }
        smoothstep(self.figure.from_camera.z, BOT_TAG_GONE_METRES, BOT_TAG_CLEAR_METRES)
    }

    /// Whether they are behind or alongside, rather than too far ahead to be made out.
    fn is_behind(&self) -> bool {
        self.figure.from_camera.z < NEARBY_METRES
    }

    fn draw_pointer(&self, canvas: &mut Canvas, head: Vec2) {
        let pointer = head - Vec2::Y * POINTER_RISE;
        canvas.arrowhead(pointer, Vec2::Y * (POINTER_RADIUS + POINTER_BORDER), POINTER_BORDER_COLOUR);
        canvas.arrowhead(pointer, Vec2::Y * POINTER_RADIUS, self.colour.extend(1.0));
    }

    /// Says whether there was room for it.
    fn draw_name(&self, canvas: &mut Canvas, area: Rect, head: Vec2, figures: &Figures) -> bool {
        let name = isolated(self.setup.name.as_str()) + if self.has_stand_in { " (bot)" } else { "" };
        let width = canvas.text_width(&name, NAME_STYLE).min(NAME_STYLE.max_width);
        let size = Vec2::new(width + 2.0 * NAME_PADDING, NAME_HEIGHT);
        let tag = Rect::from_centre(head - Vec2::Y * NAME_RISE, size);
        if !area.encloses(tag) || !canvas.is_free(tag) || figures.any_in(tag) {
            return false;
        }
        canvas.fill(tag, self.colour.extend(1.0));
        canvas.text(&name, tag.centre(), NAME_STYLE.colour(ink_on(self.colour)));
        true
    }

    fn draw_edge_badge(&self, canvas: &mut Canvas, area: Rect, figures: &Figures) {
        let offset = self.figure.from_camera;
        let bearing = offset.x / (offset.z.abs() + BEARING_DAMPING_METRES);
        let reach = (area.width() / 2.0 - CORNER_CLEARANCE).max(0.0);
        let across = (bearing * area.width() / 2.0).clamp(-reach, reach);
        let badge = Rect::from_centre(area.at(0.5, 1.0) + Vec2::new(across, -BADGE_RISE), Vec2::splat(BADGE_SIDE));
        if canvas.is_free(badge.outset(BADGE_CLEARANCE)) {
            canvas.faded(figures.clearance(badge), |canvas| {
                draw_badge(canvas, badge, self.colour, &initial(&self.setup.name));
                let pointer = badge.at(0.5, 1.0) + Vec2::Y * BADGE_POINTER_DROP;
                canvas.arrowhead(pointer, Vec2::Y * BADGE_POINTER_RADIUS, self.colour.extend(1.0));
            });
        }
    }
}
