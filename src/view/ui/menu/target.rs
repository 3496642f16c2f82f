//! The parts of a menu that can be pressed.

use super::cards::{self, CARD_GAP};
use super::heights::ROW_GAP;
use super::list::LINE_GAP;
use super::scrolling::Pane;
use super::{MenuRow, attendees, route};
use crate::ui::Rect;
use glam::Vec2;

/// Between buttons that stand side by side.
const BUTTON_GAP: f32 = 8.0;
/// A press on a choice steps it back when it is less than this share of the way across.
pub(super) const STEP_BACK_SHARE: f32 = 0.55;
/// A slider's own label is a running figure, so its target has a name that stays the same.
const SLIDER_LABEL: &str = "Seek";

/// Something in a menu that can be pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct Target<A> {
    /// What it is called.
    pub label: String,
    /// In device pixels, and large enough to close the gaps to its neighbours.
    pub rect: Rect,
    /// What pressing it, or stepping it on, asks for.
    pub action: A,
    /// What stepping it back asks for, where it is a choice or a slider.
    pub step_back: Option<A>,
    /// Whether a press means a place along it: see [`Target::share_at`].
    pub is_slider: bool,
    /// Whether it is the button that Enter presses until the focus is moved.
    pub is_primary: bool,
    /// Between it and its neighbours, across and down, in layout units.
    pub(super) gaps: Vec2,
    /// Whether its plate leans, as all do but a card's.
    pub(super) leans: bool,
    /// What it is seen through, if it scrolls.
    pub(super) pane: Option<Pane>,
}

/// What one target asks for.
pub(super) struct Actions<'a, A> {
    pub press: &'a A,
    pub step_back: Option<&'a A>,
}

impl<A: Clone> Target<A> {
    /// Whether a point is on the part of it that is in view.
    pub fn contains(&self, point: Vec2) -> bool {
        self.rect.contains(point) && self.pane.is_none_or(|pane| pane.rect.contains(point))
    }

    /// The nearest [`Viewport::scroll`](crate::ui::Viewport::scroll) that has all of it in view, if it scrolls.
    pub fn scroll_to_show(&self) -> Option<f32> {
        self.pane.map(|pane| pane.offset_to_show(self.rect))
    }

    /// How far across it a point is, from 0 to 1.
    pub fn share_at(&self, point: Vec2) -> f32 {
        ((point.x - self.rect.min.x) / self.rect.width()).clamp(0.0, 1.0)
    }

    /// Whether a press at `point` is on a choice's left arrow.
    pub fn steps_back_at(&self, point: Vec2) -> bool {
        self.step_back.is_some() && self.share_at(point) < STEP_BACK_SHARE
    }
}

impl Target<()> {
    /// The targets of a row at `rect`, each with the very rectangle that is drawn for it, in layout units.
    pub(super) fn of_row(row: &MenuRow<()>, rect: Rect) -> Vec<Self> {
        match row {
            MenuRow::Primary(label, ()) => vec![Self { is_primary: true, ..Self::button(label, rect) }],
            MenuRow::Buttons(buttons) | MenuRow::Tabs(buttons, _) | MenuRow::Tools(buttons, ..) => {
                let placed = buttons.iter().zip(side_by_side(rect, buttons.len()));
                placed.map(|((label, ()), rect)| Self::button(label, rect)).collect()
            }
            MenuRow::Choice { label, steps: Some(_), .. } | MenuRow::Field { label, .. } => {
                vec![Self::button(label, rect)]
            }
            MenuRow::Slider { .. } => vec![Self { is_slider: true, ..Self::button(SLIDER_LABEL, rect) }],
            MenuRow::Item(person, ()) => vec![Self::button(&person.name, rect)],
            MenuRow::Banner(banner, ()) => vec![Self::button(&banner.label, rect)],
            MenuRow::Route(map) => {
                let placed = map.waypoints.iter().zip(route::places(rect));
                placed
                    .map(|(waypoint, rect)| Self {
                        gaps: Vec2::ZERO,
                        leans: false,
                        ..Self::button(&waypoint.name, rect)
                    })
                    .collect()
            }
            MenuRow::Cards(cards) => {
                let buttons = cards.iter().zip(cards::places(rect)).map(|(card, rect)| Self::button(&card.label, rect));
                buttons.map(|button| Self { gaps: Vec2::splat(CARD_GAP), leans: false, ..button }).collect()
            }
            MenuRow::Attendees { riders, spectators } => {
                let placed =
                    riders.iter().chain(spectators).zip(attendees::places(rect, riders.len(), spectators.len()));
                let pressable = placed.filter(|(attendee, _)| attendee.action.is_some());
                let buttons = pressable.map(|(attendee, rect)| Self::button(&attendee.person.name, rect));
                buttons.map(|button| Self { gaps: Vec2::splat(LINE_GAP), ..button }).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn with_actions<A: Clone>(self, actions: Actions<A>) -> Target<A> {
        let Self { label, rect, is_slider, is_primary, gaps, leans, pane, .. } = self;
        let action = actions.press.clone();
        let step_back = actions.step_back.cloned();
        Target { label, rect, action, step_back, is_slider, is_primary, gaps, leans, pane }
    }

    /// The rectangle that is drawn, and half of each gap round it. A slider keeps its length, so that a press along
    /// it means the point that it shows.
    pub(super) fn pressable_area(&self) -> Rect {
        let across = if self.is_slider { 0.0 } else { self.gaps.x };
        Rect::from_centre(self.rect.centre(), self.rect.size() + Vec2::new(across, self.gaps.y))
    }

    fn button(label: &str, rect: Rect) -> Self {
        Self {
            label: label.into(),
            rect,
            action: (),
            step_back: None,
            is_slider: false,
            is_primary: false,
            gaps: Vec2::new(BUTTON_GAP, ROW_GAP),
            leans: true,
            pane: None,
        }
    }
}

/// Shares a row equally between `count` buttons.
pub(super) fn side_by_side(row: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (row.width() + BUTTON_GAP) / count as f32;
    (0..count)
        .map(move |index| Rect::new(row.min.x + pitch * index as f32, row.min.y, pitch - BUTTON_GAP, row.height()))
}
