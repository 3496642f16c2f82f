//! The layers that turn the open slope into the shaped mountain: the run's line, its profile, its cross-section
//! and its places.
//!
//! The descent is cut into legs. Each begins and ends on the mean plane, at a position across that is hashed from
//! its number, so a leg 900 km down is built as quickly as the first. A leg is dealt as a [`plan`], sampled into
//! [`station`]s, and remembered while it is in use.

mod curve;
mod deal;
mod landform;
mod leg;
mod places;
mod plan;
mod racing_line;
mod station;

pub use landform::{Landform, LandformKind};
pub(super) use leg::Leg;
pub(super) use station::ShapeSample;

use super::Character;
use crate::{Fx, MAX_RIDERS, Rng};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::{Ref, RefCell};

/// The length of a leg, in metres.
pub(super) const LEG_LENGTH: i32 = 2000;
/// Half the width of the run at the start, in metres.
pub(super) const START_HALF_WIDTH: Fx = plan::RunSection::OPEN.half_width;
/// This many legs in a row are remembered, which is more than can be seen at once.
const REMEMBERED_LEGS: usize = 8;

/// One seed's shape. What it remembers never changes an answer.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    rng: Rng,
    pub character: Character,
    /// Whether its legs are snow parks.
    pub is_park: bool,
    legs: [RefCell<Option<Arc<Leg>>>; REMEMBERED_LEGS],
    /// The legs that last lost their slot, oldest first. Riders who are far apart may need one slot in turn.
    evicted: RefCell<Vec<Arc<Leg>>>,
}

impl Shape {
    pub fn new(rng: Rng) -> Self {
        let character = Character::deal(rng.fork(-1));
        Self { rng, character, is_park: false, legs: Default::default(), evicted: RefCell::default() }
    }

    pub fn park(rng: Rng) -> Self {
        Self { character: Character::Resort, is_park: true, ..Self::new(rng) }
    }

    /// The leg at a depth. The first also covers all that is above the start.
    #[inline]
    pub fn leg_at(&self, depth: Fx) -> Ref<'_, Leg> {
        self.leg(Self::leg_number(depth))
    }

    /// The legs that reach between two depths, in order.
    #[inline]
    pub fn legs(&self, from: Fx, to: Fx) -> impl Iterator<Item = Ref<'_, Leg>> {
        (Self::leg_number(from)..Self::leg_number(to) + 1).map(|number| self.leg(number))
    }

    #[inline]
    fn leg_number(depth: Fx) -> i32 {
        depth.floor().max(0) / LEG_LENGTH
    }

    #[inline]
    fn leg(&self, number: i32) -> Ref<'_, Leg> {
        let slot = &self.legs[number as usize % REMEMBERED_LEGS];
        if slot.borrow().as_ref().is_none_or(|leg| leg.number != number) {
            self.fill(slot, number);
        }
        Ref::map(slot.borrow(), |leg| leg.as_deref().expect("the slot was just filled"))
    }

    #[cold]
    fn fill(&self, slot: &RefCell<Option<Arc<Leg>>>, number: i32) {
        let mut evicted = self.evicted.borrow_mut();
        let leg = match evicted.iter().position(|leg| leg.number == number) {
            Some(index) => evicted.remove(index),
            None => self.build(number),
        };
        evicted.extend(slot.replace(Some(leg)));
        if evicted.len() > MAX_RIDERS {
            evicted.remove(0);
        }
    }

    fn build(&self, number: i32) -> Arc<Leg> {
        let plan =
            if self.is_park { deal::park_leg(self.rng, number) } else { deal::leg(self.rng, self.character, number) };
        Arc::new(Leg::new(number, plan))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn riders_whose_legs_share_a_slot_do_not_have_them_built_again() {
        let shape = Shape::new(Rng::new(7));
        let visit = |rider: usize| {
            let number = (rider * REMEMBERED_LEGS) as i32;
            assert_eq!(shape.leg(number).number, number);
            shape.legs[0].borrow().clone().unwrap()
        };
        let first_visits: Vec<_> = (0..MAX_RIDERS).map(visit).collect();
        for (rider, leg) in first_visits.iter().enumerate() {
            assert!(Arc::ptr_eq(leg, &visit(rider)), "rider {rider}");
        }
        for rider in MAX_RIDERS..2 * MAX_RIDERS {
            visit(rider);
        }
        assert_eq!(shape.evicted.borrow().len(), MAX_RIDERS);
    }
}
