//! The bar that tells a spectator whom they are watching, with the buttons that choose somebody else.

use super::{SHADE, Watching, layout};
use crate::RaceView;
use crate::palette::{GOLD, MIST, NIGHT, PAPER, cloth};
use crate::ui::{Canvas, Rect, TextStyle};
use glam::Vec2;
use powderline_ports::isolated;
use powderline_sim::LookPart;

const SIZE: Vec2 = Vec2::new(290.0, 40.0);
const GAP: f32 = 4.0;
const ARROW_WIDTH: f32 = 42.0;
const ARROW_RADIUS: f32 = 9.0;
const AUTO_WIDTH: f32 = 56.0;
const AUTO_STYLE: TextStyle = TextStyle::bold(16.0).centred();
const CAPTION_STYLE: TextStyle = TextStyle::plain(11.0).colour(MIST).centred();
const NAME_STYLE: TextStyle = TextStyle::bold(19.0).centred();
/// Shares of the way down the bar.
const CAPTION_LEVEL: f32 = 0.22;
const NAME_LEVEL: f32 = 0.6;
const STRIPE_HEIGHT: f32 = 3.0;

pub struct WatchBar {
    previous: Rect,
    name: Rect,
    next: Rect,
    auto: Rect,
}

impl WatchBar {
    /// Along the bottom, in the middle.
    pub fn new(area: Rect) -> Self {
        let mut corner = area.at(0.5, 1.0) - SIZE * Vec2::new(0.5, 1.0);
        let name_width = SIZE.x - 2.0 * ARROW_WIDTH - AUTO_WIDTH - 3.0 * GAP;
        let [previous, name, next, auto] = [ARROW_WIDTH, name_width, ARROW_WIDTH, AUTO_WIDTH].map(|width| {
            let part = Rect::from_corner(corner, Vec2::new(width, SIZE.y));
            corner.x += width + GAP;
            part
        });
        Self { previous, name, next, auto }
    }

    /// Whether the panels in the lower corners can stay. On a narrow screen the bar takes their place.
    pub fn leaves_corners(area: Rect) -> bool {
        Self::new(area).auto.max.x + GAP < layout::speedometer(area).min.x
    }

    pub fn top(&self) -> f32 {
        self.name.min.y
    }

    pub fn buttons(&self) -> [Rect; 3] {
        [self.previous, self.next, self.auto]
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView, watching: Watching) {
    let WatchBar { previous, name, next, auto } = WatchBar::new(area);
    for (button, way) in [(previous, Vec2::NEG_X), (next, Vec2::X)] {
        canvas.panel(button, SHADE);
        canvas.arrowhead(button.centre(), way * ARROW_RADIUS, PAPER.extend(1.0));
    }
    canvas.panel(auto, if watching.is_broadcast { GOLD.extend(1.0) } else { SHADE });
    canvas.text("AUTO", auto.centre(), AUTO_STYLE.colour(if watching.is_broadcast { NIGHT } else { PAPER }));

    let rider = &view.riders[view.focus];
    canvas.reserve(name);
    canvas.panel(name, SHADE);
    let stripe = Rect { min: name.at(0.0, 1.0) - Vec2::Y * STRIPE_HEIGHT, max: name.max };
    canvas.fill(stripe.translated(Vec2::NEG_X * GAP / 2.0), cloth(rider.look, LookPart::Jacket).extend(1.0));
    canvas.text("WATCHING", name.at(0.5, CAPTION_LEVEL), CAPTION_STYLE);
    canvas.text(
        &isolated(rider.name.as_str()),
        name.at(0.5, NAME_LEVEL),
        NAME_STYLE.max_width(name.width() - 2.0 * GAP),
    );
}
