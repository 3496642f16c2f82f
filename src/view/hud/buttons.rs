//! The buttons over a race: Pause, Restart, the emotes and, for fingers, Boost and the stick that a finger holds.

use super::watch_bar::WatchBar;
use super::{Emote, HudInfo, SHADE, layout};
use crate::palette::{GOLD, MIST, NIGHT, PAPER, SIGNAL};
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
/// Boost's centre is this share of the way across the speedometer, and this far above its caption.
const BOOST_ACROSS: f32 = 0.7;
const BOOST_RISE: f32 = 36.0;
const BOOST_STYLE: TextStyle = TextStyle::bold(17.0).centred();
const BOOST_READY: Vec4 = rgba(GOLD, 0.9);
const BOOST_EMPTY: Vec4 = rgba(NIGHT, 0.35);

const EMOTE_RADIUS: f32 = 13.0;
const EMOTE_PITCH: f32 = 34.0;
const EMOTE_BORDER: f32 = 1.5;
/// From the middle of Pause to that of the nearest emote: beside it, or below it and the connection's health.
const EMOTE_ROW_OFFSET: f32 = 46.0;
const EMOTE_COLUMN_OFFSET: Vec2 = Vec2::new(8.0, 84.0);
const EMOTE_KEY_STYLE: TextStyle = TextStyle::bold(11.0).colour(MIST).centred().outlined();
const EMOTE_KEY_OFFSET: Vec2 = Vec2::new(-12.0, 13.0);

const STICK_RADIUS: f32 = 52.0;
const STICK_COLOUR: Vec4 = rgba(NIGHT, 0.22);
const KNOB_RADIUS: f32 = 22.0;
const KNOB_COLOUR: Vec4 = rgba(PAPER, 0.7);

/// Where each of the HUD's buttons is, if it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HudButtons {
    /// In the top right corner.
    pub pause: Option<Rect>,
    /// Whether that one is called Edit.
    is_test_ride: bool,
    /// Well to the left of Pause or, on a narrow screen, well below it.
    pub restart: Option<Rect>,
    /// Above the speedometer.
    pub boost: Option<Rect>,
    /// One for each of [`Emote::ALL`]: to the left of Pause or, on a narrow screen, below it.
    pub emotes: Option<[Rect; 4]>,
    /// A spectator's, along the bottom: for the previous rider, the next, and the broadcast view.
    pub watch: Option<[Rect; 3]>,
}

/// Where the HUD's buttons can be pressed, in device pixels.
pub fn buttons(viewport: &Viewport, info: &HudInfo) -> HudButtons {
    let space = LayoutSpace::of(viewport);
    let drawn = HudButtons::as_drawn(layout::area(&space), info);
    let pressable = |button: Rect| space.to_pixels(button.outset(REACH));
    HudButtons {
        pause: drawn.pause.map(pressable),
        is_test_ride: drawn.is_test_ride,
        restart: drawn.restart.map(pressable),
        boost: drawn.boost.map(pressable),
        emotes: drawn.emotes.map(|buttons| buttons.map(|button| space.to_pixels(button))),
        watch: drawn.watch.map(|buttons| buttons.map(|button| space.to_pixels(button))),
    }
}

impl HudButtons {
    /// Each one that is shown, with what it is called.
    pub fn labelled(&self) -> Vec<(&'static str, Rect)> {
        let pause_label = if self.is_test_ride { "Edit" } else { "Pause" };
        let singles = [(pause_label, self.pause), ("Restart", self.restart), ("Boost", self.boost)];
        let mut labelled: Vec<_> = singles.into_iter().filter_map(|(label, rect)| Some((label, rect?))).collect();
        labelled.extend(Emote::ALL.map(Emote::word).into_iter().zip(self.emotes.into_iter().flatten()));
        labelled.extend(["Previous rider", "Next rider", "Auto"].into_iter().zip(self.watch.into_iter().flatten()));
        labelled
    }

    pub(super) fn as_drawn(area: Rect, info: &HudInfo) -> Self {
        Self {
            is_test_ride: info.is_test_ride,
            pause: info.can_pause.then_some(pause_rect(area)),
            restart: restart_rect(area, info).filter(|_| info.can_restart),
            boost: (info.touch && info.watching.is_none()).then_some(boost_rect(area)),
            emotes: info.can_emote.then(|| emote_rects(area)),
            watch: info.watching.map(|_| WatchBar::new(area).buttons()),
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

fn emote_rects(area: Rect) -> [Rect; 4] {
    let pause = pause_rect(area).centre();
    let (first, step) = if area.width() >= MIN_WIDTH_FOR_TOP_ROW {
        (pause - Vec2::X * (EMOTE_ROW_OFFSET + EMOTE_PITCH * (Emote::ALL.len() - 1) as f32), Vec2::X)
    } else {
        (pause + EMOTE_COLUMN_OFFSET, Vec2::Y)
    };
    std::array::from_fn(|index| Rect::from_centre(first + step * EMOTE_PITCH * index as f32, Vec2::splat(EMOTE_PITCH)))
}

fn boost_rect(area: Rect) -> Rect {
    let centre = layout::speed_caption(area).at(BOOST_ACROSS, 0.0) - Vec2::Y * BOOST_RISE;
    Rect::from_centre(centre, Vec2::splat(2.0 * BOOST_RADIUS))
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, info: &HudInfo, has_boost: bool) {
    let buttons = HudButtons::as_drawn(area, info);
    for (_, button) in buttons.labelled() {
        canvas.reserve(button);
    }
    let HudButtons { pause, restart, boost, emotes, .. } = buttons;
    for ((emote, button), key) in Emote::ALL.into_iter().zip(emotes.into_iter().flatten()).zip(1..) {
        canvas.disc(button.centre(), EMOTE_RADIUS + EMOTE_BORDER, SHADE);
        emote.draw(canvas, button.centre(), EMOTE_RADIUS);
        if !info.touch {
            canvas.text(&key.to_string(), button.centre() + EMOTE_KEY_OFFSET, EMOTE_KEY_STYLE);
        }
    }
    if let Some(edit) = pause.filter(|_| info.is_test_ride) {
        canvas.panel(edit, SIGNAL.extend(1.0));
        canvas.text("EDIT", edit.centre(), BOOST_STYLE.max_width(BUTTON_SIDE - REACH));
    } else if let Some(pause) = pause {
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
