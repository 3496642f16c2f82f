//! The room for passing words, between the gauges and the view ahead, and the choosing of a spot in it.

use super::buttons::HudButtons;
use super::figures::Figures;
use super::layout::{self, GAP};
use super::{HudInfo, watch_bar::WatchBar};
use crate::ui::{Canvas, LayoutSpace, Rect};
use glam::Vec2;

/// The connection's health takes this much under Pause.
const LINK_HEIGHT: f32 = 20.0;
const MAX_SHELF_WIDTH: f32 = 330.0;
/// The followed rider keeps within this share of the screen's height to either side of its middle, as a rule.
const RIDER_HALF_WIDTH_WIDE: f32 = 0.2;
const RIDER_HALF_WIDTH_UPRIGHT: f32 = 0.075;
const MAX_BESIDE_WIDTH: f32 = 250.0;
/// Words that a rider has faded further than this look for a better spot.
const LEAST_CLEARANCE_TO_STAY: f32 = 0.6;

/// The free parts of one frame.
pub struct Margins {
    /// Against the sky, where riders seldom come: down the right of a wide screen, or across the top of an upright
    /// one. Things are stacked from its top, and it shrinks as they are.
    pub shelf: Rect,
    /// Just above the view ahead on a wide screen. An upright one has none.
    pub overhead: Option<Rect>,
    /// To the left and to the right of the followed rider.
    beside_rider: [Rect; 2],
    /// Along the bottom, up to the speedometer.
    pub underfoot: Rect,
    /// All that is below the view ahead, rider and all, for messages that nothing else can hold.
    pub overflow: Rect,
    is_wide: bool,
}

/// Keeps something in one spot for as long as it can stay there, so that it does not dart about.
#[derive(Default)]
pub struct SpotChoice {
    index: usize,
}

impl Margins {
    /// `top_left_end` is how far down the gauges in the top left corner reach.
    pub fn new(space: &LayoutSpace, info: &HudInfo, top_left_end: f32) -> Self {
        let area = layout::area(space);
        let ahead = layout::view_ahead(space).outset(GAP);
        let buttons = HudButtons::as_drawn(area, info);
        let clock = layout::clock(area);
        let top = clock.max.y + GAP + if info.link.is_some() { LINK_HEIGHT } else { 0.0 };
        let lower_right = buttons.boost.unwrap_or(layout::speed_caption(area)).outset(GAP);
        let mut floor = layout::speedometer(area).min.y - GAP;
        let is_wide = space.is_wide();

        let mut shelf;
        let mut overflow;
        if is_wide {
            let left = ahead.max.x.max(area.max.x - MAX_SHELF_WIDTH);
            let bottom = lower_right.min.y.min(ahead.max.y - GAP);
            shelf = Rect { min: Vec2::new(left, top), max: Vec2::new(area.max.x, bottom) };
            let left = layout::lower_left_panel(area).max.x + GAP;
            let right = layout::speedometer(area).min.x - GAP;
            overflow = Rect { min: Vec2::new(left, ahead.max.y), max: Vec2::new(right, area.max.y) };
        } else {
            let top = top.max(top_left_end + GAP);
            shelf = Rect { min: Vec2::new(area.min.x, top), max: Vec2::new(area.max.x, ahead.min.y) };
            overflow = Rect { min: Vec2::new(area.min.x, ahead.max.y), max: Vec2::new(lower_right.min.x, floor) };
        }
        for button in buttons.restart.into_iter().chain(buttons.emotes.into_iter().flatten()) {
            if button.max.y > shelf.min.y {
                shelf.max.x = shelf.max.x.min(button.min.x - 2.0 * GAP);
            }
        }
        if info.watching.is_some() {
            let bar_top = WatchBar::new(area).top() - GAP;
            overflow.max.y = overflow.max.y.min(bar_top);
            floor = floor.min(bar_top);
        }

        let half_width = space.screen.height() * if is_wide { RIDER_HALF_WIDTH_WIDE } else { RIDER_HALF_WIDTH_UPRIGHT };
        let middle = space.screen.centre().x;
        let width = (area.width() / 2.0 - half_width).min(MAX_BESIDE_WIDTH);
        let beside = |left: f32| Rect::new(left, ahead.max.y, width, floor - ahead.max.y);
        let left = beside(middle - half_width - width);
        let mut right = beside(middle + half_width);
        if right.overlaps(lower_right) {
            right.max.y = lower_right.min.y;
        }
        let speedometer = layout::speedometer(area);
        let underfoot =
            Rect { min: Vec2::new(overflow.min.x, speedometer.min.y), max: area.max.with_x(speedometer.min.x - GAP) };
        let overhead = Rect { min: Vec2::new(ahead.min.x, clock.max.y + GAP), max: ahead.at(1.0, 0.0) };
        Self { shelf, overhead: is_wide.then_some(overhead), beside_rider: [left, right], underfoot, overflow, is_wide }
    }

    /// The two areas beside the rider, left and right, each with the share of its spare width that goes to the left of
    /// what is hung there. That is close to the rider where there is room, and against the edge where there is not.
    pub fn beside_rider(&self) -> [(Rect, f32); 2] {
        let [left, right] = self.beside_rider;
        if self.is_wide { [(left, 1.0), (right, 0.0)] } else { [(left, 0.0), (right, 1.0)] }
    }

    /// The same for the shelf.
    pub fn shelf(&self) -> (Rect, f32) {
        (self.shelf, if self.is_wide { 1.0 } else { 0.5 })
    }

    /// Where something of this size would stand next on the shelf, if it fits.
    pub fn spot_on_shelf(&self, size: Vec2) -> Option<Rect> {
        let (shelf, across) = self.shelf();
        shelf.hang(size, across)
    }

    /// Gives up the part of the shelf that `spot` lies on, if it does.
    pub fn occupy(&mut self, spot: Rect, gap: f32) {
        if spot.overlaps(self.shelf) {
            self.shelf.min.y = spot.max.y + gap;
        }
    }
}

impl SpotChoice {
    /// One of `spots`, which are in order of preference, that holds no text and no rider. With it comes its
    /// [clearance](Figures::clearance).
    pub fn choose(&mut self, spots: &[Option<Rect>], canvas: &Canvas, figures: &Figures) -> Option<(Rect, f32)> {
        let clearance = |index: usize| {
            let spot = spots[index].filter(|&spot| canvas.is_free(spot));
            spot.map_or(0.0, |spot| figures.clearance(spot))
        };
        if clearance(self.index) < LEAST_CLEARANCE_TO_STAY {
            for index in 0..spots.len() {
                if clearance(index) > clearance(self.index) {
                    self.index = index;
                }
            }
        }
        spots[self.index].map(|spot| (spot, clearance(self.index))).filter(|&(_, clearance)| clearance > 0.0)
    }
}
