//! Things to ride, each a picture with its name beneath, three abreast.

use crate::palette::{NIGHT, PAPER, SIGNAL};
use crate::ui::{Canvas, Motif, Rect, TextStyle};
use glam::Vec2;

pub const CARD_GAP: f32 = 6.0;
const ABREAST: usize = 3;
const CARD_HEIGHT: f32 = 57.0;
const LABEL_HEIGHT: f32 = 17.0;
const LABEL_PADDING: f32 = 3.0;
const LABEL_STYLE: TextStyle = TextStyle::bold(15.0).centred();
/// The chosen card has a frame of this width, and the others are this much darker.
const FRAME_WIDTH: f32 = 2.0;
const UNCHOSEN_DIMMING: f32 = 0.16;

/// A button that is a picture.
#[derive(Clone, Debug)]
pub struct Card<A> {
    pub label: String,
    pub motif: Motif,
    pub is_chosen: bool,
    pub action: A,
}

impl<A> Card<A> {
    pub(super) fn without_action(&self) -> Card<()> {
        Card { label: self.label.clone(), motif: self.motif, is_chosen: self.is_chosen, action: () }
    }

    /// Its plate is there already, and shows behind the name.
    pub(super) fn draw(&self, canvas: &mut Canvas, card: Rect) {
        let picture = Rect { max: card.max - Vec2::Y * LABEL_HEIGHT, ..card };
        let label = Rect { min: picture.at(0.0, 1.0), ..card };
        if self.is_chosen {
            canvas.fill(card.outset(FRAME_WIDTH), SIGNAL.extend(1.0));
        }
        self.motif.paint(canvas, picture);
        if !self.is_chosen {
            canvas.fill(picture, NIGHT.extend(UNCHOSEN_DIMMING));
        }
        let style = LABEL_STYLE.colour(PAPER).max_width(card.width() - 2.0 * LABEL_PADDING);
        canvas.text(&self.label.to_uppercase(), label.centre(), style);
    }
}

pub fn height(count: usize) -> f32 {
    count.div_ceil(ABREAST) as f32 * (CARD_HEIGHT + CARD_GAP) - CARD_GAP + FRAME_WIDTH
}

/// Where each card goes, in reading order.
pub fn places(area: Rect) -> impl Iterator<Item = Rect> {
    let pitch = Vec2::new((area.width() + CARD_GAP) / ABREAST as f32, CARD_HEIGHT + CARD_GAP);
    (0..).map(move |index| {
        let cell = Vec2::new((index % ABREAST) as f32, (index / ABREAST) as f32);
        Rect::from_corner(area.min + pitch * cell, pitch - CARD_GAP)
    })
}
