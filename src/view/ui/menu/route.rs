//! The tour as a picture: a trail that climbs a mountain in switchbacks, with a marker at each stop. The numbers are
//! where things stand in it: see [`Painter`].

use super::layout::PlacedRow;
use super::{Highlight, MenuRow};
use crate::conditions::Conditions;
use crate::math::CosmeticRng;
use crate::palette::{DYE, GOLD, MIST, NEEDLES, NIGHT, PAPER, ROCK, SIGNAL};
use crate::ui::goal_list::{draw_star, fill_star};
use crate::ui::painter::{Painter, Slopes};
use crate::ui::{Align, Canvas, Rect, TextStyle};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

pub const HEIGHT: f32 = 234.0;
const CAPTION_HEIGHT: f32 = 22.0;
/// How many markers each switchback has, from the valley up.
const SWITCHBACKS: [usize; 5] = [7, 6, 4, 3, 1];
/// From one switchback to the next, and from the caption to the first.
const RISE: f32 = 39.0;
const FIRST_RISE: f32 = 28.0;
/// Each marker stands this much higher than the one before it.
const CLIMB: f32 = 1.0;
const MARKER_RADIUS: f32 = 11.0;
const RING_WIDTH: f32 = 2.0;
const TRAIL_WIDTH: f32 = 3.5;
/// The three small stars under a marker, and the plate that they are on.
const STAR_RADIUS: f32 = 4.7;
const STAR_PITCH: f32 = 9.6;
const STAR_DROP: f32 = 14.5;
const STAR_PLATE: Vec2 = vec2(33.0, 12.0);

const PADDING: f32 = 8.0;
const TITLE_STYLE: TextStyle = TextStyle::bold(22.0).outlined();
const SCORE_STYLE: TextStyle = TextStyle::bold(19.0).align(Align::Right).outlined();
const NUMBER_STYLE: TextStyle = TextStyle::bold(14.0).centred();
const CAPTION_STYLE: TextStyle = TextStyle::plain(14.0).colour(GOLD).centred();

/// A map of stops, of which each can be pressed.
#[derive(Clone, Debug)]
pub struct Route<A> {
    pub title: String,
    /// It stands beside a star.
    pub score: String,
    pub caption: String,
    /// The light that it is painted in.
    pub conditions: Conditions,
    /// From the valley to the summit. Each but the first is marked with its index.
    pub waypoints: Vec<Waypoint<A>>,
    pub chosen: usize,
}

#[derive(Clone, Debug)]
pub struct Waypoint<A> {
    pub name: String,
    /// Out of three.
    pub stars: u32,
    pub is_open: bool,
    pub action: A,
}

impl<A> Route<A> {
    pub(super) fn without_actions(&self) -> Route<()> {
        let waypoint = |given: &Waypoint<A>| Waypoint {
            name: given.name.clone(),
            stars: given.stars,
            is_open: given.is_open,
            action: (),
        };
        Route {
            title: self.title.clone(),
            score: self.score.clone(),
            caption: self.caption.clone(),
            conditions: self.conditions,
            waypoints: self.waypoints.iter().map(waypoint).collect(),
            chosen: self.chosen,
        }
    }
}

impl Route<()> {
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let frame = Rect { max: area.max - Vec2::Y * CAPTION_HEIGHT, ..area };
        paint_mountain(canvas, frame, self.conditions);
        let centres: Vec<Vec2> = places(area).map(Rect::centre).take(self.waypoints.len()).collect();
        let open = self.waypoints.iter().filter(|waypoint| waypoint.is_open).count();
        canvas.stroke(&trail(&centres, area.centre().x), TRAIL_WIDTH / 2.0, NIGHT.extend(0.45));
        canvas.stroke(&trail(&centres[..open], area.centre().x), TRAIL_WIDTH, DYE.extend(1.0));
        for (index, (waypoint, &centre)) in self.waypoints.iter().zip(&centres).enumerate() {
            waypoint.draw(canvas, centre, index, index == self.chosen);
        }

        let heading = Vec2::Y * (PADDING + TITLE_STYLE.size / 2.0);
        canvas.text(&self.title.to_uppercase(), frame.min + heading + Vec2::X * PADDING, TITLE_STYLE);
        let score = canvas.text(&self.score, frame.at(1.0, 0.0) + heading - Vec2::X * PADDING, SCORE_STYLE);
        let star = score.at(0.0, 0.5) - Vec2::X * MARKER_RADIUS;
        fill_star(canvas, star, 11.0, NIGHT);
        draw_star(canvas, star, 8.5, true);

        let caption = Rect { min: frame.at(0.0, 1.0), ..area };
        canvas.fill(caption, NIGHT.lerp(MIST, 0.15).extend(1.0));
        canvas.text(&self.caption, caption.centre(), CAPTION_STYLE.max_width(area.width() - PADDING));
    }
}

impl Waypoint<()> {
    fn draw(&self, canvas: &mut Canvas, centre: Vec2, index: usize, is_chosen: bool) {
        let (face, ink) = match self {
            _ if is_chosen => (SIGNAL, PAPER),
            Self { is_open: false, .. } => (NIGHT.lerp(MIST, 0.22), MIST),
            Self { stars: 3, .. } => (GOLD, NIGHT),
            _ => (DYE, PAPER),
        };
        let radius = if is_chosen { MARKER_RADIUS + RING_WIDTH } else { MARKER_RADIUS };
        if self.is_open || is_chosen {
            canvas.disc(centre, radius + RING_WIDTH, PAPER.extend(1.0));
        }
        canvas.disc(centre, radius, face.extend(1.0));
        if index == 0 {
            canvas.arrowhead(centre, Vec2::X * MARKER_RADIUS * 0.6, ink.extend(1.0));
        } else {
            canvas.text(&index.to_string(), centre, NUMBER_STYLE.colour(ink));
        }
        if self.stars > 0 {
            let middle = centre + Vec2::Y * STAR_DROP;
            canvas.panel(Rect::from_centre(middle, STAR_PLATE), NIGHT.extend(1.0));
            for star in 0..3 {
                let colour = if star < self.stars { GOLD } else { NIGHT.lerp(MIST, 0.35) };
                fill_star(canvas, middle + Vec2::X * (star as f32 - 1.0) * STAR_PITCH, STAR_RADIUS, colour);
            }
        }
    }
}

/// The trail from one marker through the next ones. It swings out in a hairpin wherever it climbs a level.
fn trail(centres: &[Vec2], middle: f32) -> Vec<Vec2> {
    const STEPS: usize = 8;
    const HAIRPIN_REACH: f32 = 13.0;
    let mut points = vec![centres[0]];
    for pair in centres.windows(2) {
        let is_hairpin = pair[0].y - pair[1].y > RISE / 2.0;
        let swing = if is_hairpin { Vec2::X * HAIRPIN_REACH.copysign(pair[0].x - middle) } else { Vec2::ZERO };
        for share in (1..=STEPS).map(|step| step as f32 / STEPS as f32) {
            points.push(pair[0].lerp(pair[1], share) + swing * 4.0 * share * (1.0 - share));
        }
    }
    points
}

/// The square in which each marker is pressed, in order.
pub fn places(area: Rect) -> impl Iterator<Item = Rect> {
    let pitch = area.width() / SWITCHBACKS[0] as f32;
    SWITCHBACKS.into_iter().enumerate().flat_map(move |(level, count)| {
        let way = if level % 2 == 0 { 1.0 } else { -1.0 };
        (0..count).map(move |index| {
            let along = index as f32 - (count - 1) as f32 / 2.0;
            let rise = CAPTION_HEIGHT + FIRST_RISE + RISE * level as f32 + CLIMB * along;
            Rect::from_centre(area.at(0.5, 1.0) + vec2(along * way * pitch, -rise), vec2(pitch, RISE - 4.0 * CLIMB))
        })
    })
}

/// Rings the markers that are lit, since the picture covers their plates. A route heads its menu, so its targets are
/// the first.
pub fn draw_highlight(canvas: &mut Canvas, rows: &[PlacedRow], highlight: Highlight) {
    let Some(&PlacedRow { row: MenuRow::Route(_), rect, .. }) = rows.first() else { return };
    for place in [highlight.focused, highlight.hovered].into_iter().filter_map(|index| places(rect).nth(index?)) {
        draw_ring(canvas, place.centre());
    }
}

fn draw_ring(canvas: &mut Canvas, centre: Vec2) {
    const SIDES: usize = 24;
    const RADIUS: f32 = MARKER_RADIUS + 7.0;
    let corner = |side: usize| centre + Vec2::from_angle(side as f32 / SIDES as f32 * TAU) * RADIUS;
    let ring: Vec<Vec2> = (0..=SIDES).map(corner).collect();
    canvas.stroke(&ring, 2.5 * RING_WIDTH, NIGHT.extend(1.0));
    canvas.stroke(&ring, RING_WIDTH, PAPER.extend(1.0));
}

/// The mountain's outline from left to right, in hundredths of the picture.
#[rustfmt::skip]
const OUTLINE: [[u8; 2]; 14] = [
    [0, 66], [7, 52], [12, 49], [18, 36], [24, 33], [31, 20], [37, 21],
    [50, 2], [63, 22], [68, 19], [78, 37], [83, 35], [92, 52], [100, 62],
];
/// The faces that are turned from the sun, and the bare rock on them. Their corners run clockwise.
const SHADED_FACES: [[[u8; 2]; 3]; 9] = [
    [[50, 2], [63, 22], [55, 44]],
    [[55, 44], [63, 22], [66, 78]],
    [[68, 19], [78, 37], [71, 58]],
    [[71, 58], [78, 37], [82, 92]],
    [[83, 35], [92, 52], [86, 70]],
    [[86, 70], [92, 52], [100, 100]],
    [[92, 52], [100, 62], [100, 100]],
    [[31, 20], [37, 21], [34, 52]],
    [[18, 36], [24, 33], [22, 70]],
];
const CRAGS: [[[u8; 2]; 3]; 5] = [
    [[56, 12], [61, 20], [57, 24]],
    [[70, 24], [76, 35], [71, 37]],
    [[85, 40], [90, 50], [86, 53]],
    [[30, 24], [31, 30], [26, 33]],
    [[17, 40], [18, 47], [13, 50]],
];

fn paint_mountain(canvas: &mut Canvas, frame: Rect, conditions: Conditions) {
    const PINES: usize = 44;
    let light = conditions.prevailing_light();
    let mut painter = Painter { canvas, frame, rng: CosmeticRng::new(3) };
    painter.sky(&light, 0.55);
    // The stars of a night sky must not move the mountains.
    painter.rng = CosmeticRng::new(7);
    for (level, haze) in [(0.44, 0.65), (0.58, 0.4)] {
        let range = painter.ridge(6, 0.15, |_| level);
        let top = light.sunlit_ranges.lerp(light.valley, haze);
        let shade = light.shade.lerp(light.valley, haze);
        painter.mountainside(&range, Slopes { top, bottom: light.valley, shade }, 0.1);
    }

    let point = |[x, y]: [u8; 2]| vec2(x.into(), y.into()) / 100.0;
    let top = light.sunlit_ranges.lerp(PAPER, 0.2);
    let bottom = light.sunlit.lerp(light.shade, 0.3);
    painter.mountainside(&OUTLINE.map(point), Slopes { top, bottom, shade: light.shade }, 0.0);
    for face in SHADED_FACES {
        painter.shape(face.map(point), light.shade, 0.55);
    }
    for crag in CRAGS {
        painter.shape(crag.map(point), ROCK[0].lerp(light.shade, 0.3), 0.85);
    }
    // The woods climb the flanks, and keep under the trail in between.
    for index in 0..PINES {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let inward = (index as f32 / PINES as f32).powi(2) * 0.47;
        let foot = vec2(0.5 + side * (0.48 - inward - painter.rng.within(0.0..0.025)), (0.68 + inward * 9.0).min(1.0));
        let height = painter.rng.within(0.045..0.075);
        painter.pine(foot, height, NEEDLES[index % 3].lerp(light.shade, 0.3));
    }
}
