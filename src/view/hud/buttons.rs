//! The buttons over a race: Pause, Restart and, for fingers, Boost. With them is the stick that a finger holds.

use super::{HudInfo, SHADE, layout};
use crate::palette::{GOLD, NIGHT, PAPER};
use crate::ui::{Canvas, LayoutSpace, Rect, TextStyle, Viewport, rgba};
use glam::{Vec2, Vec4};

const BUTTON_SIDE: f32 = 38.0;
/// From Pause to the right of the HUD's area, which its leaning top reaches.
const PAUSE_INDENT: f32 = 2.0;
/// A button can be pressed this far beyond what is drawn.
const REACH: f32 = 8.0;
/// Between where Restart can be pressed and where any other button can. It is wider than a fingertip, because a
/// slip onto Restart throws a run away.
const DEAD_SPACE: f32 = 56.0;
/// From this width, the HUD's top edge has room for Restart between the clock and Pause.
const MIN_WIDTH_FOR_TOP_ROW: f32 = 480.0;

const ICON_COLOUR: Vec4 = rgba(PAPER, 1.0);
const PAUSE_BAR_SIZE: Vec2 = Vec2::new(5.0, 16.0);
const PAUSE_BAR_OFFSET: f32 = 4.5;
const RESTART_BAR_SIZE: Vec2 = Vec2::new(3.0, 16.0);
const RESTART_BAR_OFFSET: f32 = -7.0;
const RESTART_ARROW_OFFSET: f32 = 4.0;
const RESTART_ARROW_RADIUS: f32 = 9.0;

const BOOST_RADIUS: f32 = 34.0;
/// Boost's centre is this share of the way across the speedometer, and this far above it.
const BOOST_ACROSS: f32 = 0.6;
const BOOST_RISE: f32 = 44.0;
const BOOST_STYLE: TextStyle = TextStyle::bold(17.0).centred();
const BOOST_READY: Vec4 = rgba(GOLD, 0.9);
const BOOST_EMPTY: Vec4 = rgba(NIGHT, 0.35);

const STICK_RADIUS: f32 = 52.0;
const STICK_COLOUR: Vec4 = rgba(NIGHT, 0.22);
const KNOB_RADIUS: f32 = 22.0;
const KNOB_COLOUR: Vec4 = rgba(PAPER, 0.7);

/// Where each of the HUD's buttons is, if it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HudButtons {
    /// In the top right corner.
    pub pause: Option<Rect>,
    /// Well to the left of Pause or, on a narrow screen, well below it.
    pub restart: Option<Rect>,
    /// Above the speedometer.
    pub boost: Option<Rect>,
}

/// Where the HUD's buttons can be pressed, in device pixels.
pub fn buttons(viewport: &Viewport, info: &HudInfo) -> HudButtons {
    let space = LayoutSpace::of(viewport);
    let drawn = HudButtons::as_drawn(layout::area(&space), info);
    let pressable = |button: Rect| space.to_pixels(button.outset(REACH));
    HudButtons {
        pause: drawn.pause.map(pressable),
        restart: drawn.restart.map(pressable),
        boost: drawn.boost.map(pressable),
    }
}

impl HudButtons {
    fn as_drawn(area: Rect, info: &HudInfo) -> Self {
        Self {
            pause: info.can_pause.then_some(pause_rect(area)),
            restart: restart_rect(area, info).filter(|_| info.can_restart),
            boost: info.touch.then_some(boost_rect(area)),
        }
    }
}

pub(super) fn pause_rect(area: Rect) -> Rect {
    Rect::new(area.max.x - PAUSE_INDENT - BUTTON_SIDE, area.min.y, BUTTON_SIDE, BUTTON_SIDE)
}

/// A screen too small to keep Restart apart from the rest goes without it. The pause menu still has it.
fn restart_rect(area: Rect, info: &HudInfo) -> Option<Rect> {
    let clearance = DEAD_SPACE + 2.0 * REACH;
    let away = if area.width() >= MIN_WIDTH_FOR_TOP_ROW { Vec2::NEG_X } else { Vec2::Y };
    let restart = pause_rect(area).translated(away * (BUTTON_SIDE + clearance));
    let crowds_boost = info.touch && restart.outset(clearance).overlaps(boost_rect(area));
    if crowds_boost || restart.overlaps(layout::clock(area)) { None } else { Some(restart) }
}

fn boost_rect(area: Rect) -> Rect {
    let centre = layout::speedometer(area).at(BOOST_ACROSS, 0.0) - Vec2::Y * BOOST_RISE;
    Rect::from_centre(centre, Vec2::splat(2.0 * BOOST_RADIUS))
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, info: &HudInfo, has_boost: bool) {
    let HudButtons { pause, restart, boost } = HudButtons::as_drawn(area, info);
    for button in [pause, restart, boost].into_iter().flatten() {
        canvas.reserve(button);
    }
    if let Some(pause) = pause {
        canvas.panel(pause, SHADE);
        for offset in [-PAUSE_BAR_OFFSET, PAUSE_BAR_OFFSET] {
            canvas.panel(Rect::from_centre(pause.centre() + Vec2::X * offset, PAUSE_BAR_SIZE), ICON_COLOUR);
        }
    }
    if let Some(restart) = restart {
        let centre = restart.centre();
        canvas.panel(restart, SHADE);
        canvas.fill(Rect::from_centre(centre + Vec2::X * RESTART_BAR_OFFSET, RESTART_BAR_SIZE), ICON_COLOUR);
        canvas.arrowhead(centre + Vec2::X * RESTART_ARROW_OFFSET, Vec2::NEG_X * RESTART_ARROW_RADIUS, ICON_COLOUR);
    }
    if let Some(boost) = boost {
        canvas.disc(boost.centre(), BOOST_RADIUS, if has_boost { BOOST_READY } else { BOOST_EMPTY });
        canvas.text("BOOST", boost.centre(), BOOST_STYLE.colour(if has_boost { NIGHT } else { PAPER }));
    }
    if let Some((centre, finger)) = info.stick {
        let push = ((finger - centre) / canvas.space.scale).clamp_length_max(STICK_RADIUS);
        let centre = centre / canvas.space.scale;
        canvas.disc(centre, STICK_RADIUS, STICK_COLOUR);
        canvas.disc(centre + push, KNOB_RADIUS, KNOB_COLOUR);
    }
}
