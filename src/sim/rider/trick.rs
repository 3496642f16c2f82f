//! Naming tricks, paying for them in boost, and burning it.

use super::{Flag, Rider, RiderMode, share_per_tick};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{Button, Event, EventKind, Fx, SnowFlag, fx};
use bytemuck::{Contiguous, Pod, Zeroable};
use core::fmt;

/// What a rider did in one air or on one rail. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Trick {
    /// Half turns of spin, to the right.
    pub half_turns: i8,
    /// Flips, forward.
    pub flips: i8,
    grab: u8,
    style: u8,
}

const LONGEST_COMBO: u32 = 98;
/// Points are paid in multiples of this.
const POINTS_STEP: i32 = 10;

// The bits of a trick's style.
const SWITCH: u8 = 1;
const FIFTY_FIFTY: u8 = 2;
const BOARDSLIDE: u8 = 4;

/// Where the board is held. The rotation under way when the grab begins chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum Grab {
    /// Back hand, toe edge: no rotation.
    Indy = 1,
    /// Front hand, heel edge: spinning left.
    Melon,
    /// Front hand, toe edge: spinning right.
    Weddle,
    /// Flipping forward.
    Nose,
    /// Flipping back.
    Tail,
}

/// How well a rider came down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Contiguous)]
#[repr(u8)]
pub enum LandingGrade {
    /// Pays extra.
    Perfect,
    /// Pays in full.
    Clean,
    /// Loses speed, and pays little.
    Sketchy,
    /// Tumbles.
    Wipeout,
}

/// A rider's boost, and the memory by which repeats pay less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BoostMeter {
    /// The meter, from 0 to 1.
    pub boost: Fx,
    /// All the points that it has ever been paid.
    pub earned: u64,
    recent: [Trick; 6],
    /// The trick that has paid most.
    pub best: Trick,
    /// What it paid.
    pub best_points: u32,
    /// Tricks so far in the combo.
    combo: u32,
    /// Ticks on the snow left before the combo ends.
    combo_ticks: u32,
    /// Ticks of clean edge so far in this bend: negative in one to the left.
    carved: i64,
}

impl BoostMeter {
    pub(super) fn earn(&mut self, points: u32) {
        self.refill(Fx::ratio(points as i32, METER_POINTS));
        self.earned = self.earned.saturating_add(points.into());
    }

    /// Adds this share of the meter, and no points.
    pub(crate) fn refill(&mut self, share: Fx) {
        self.boost = (self.boost + share).unit();
    }

    pub(super) fn spill(&mut self) {
        self.boost *= WIPEOUT_BOOST_KEEP;
        self.combo = 0;
    }
}

/// Pays `points` for a trick, less for a repeat and more in a combo.
pub(super) fn pay(rider: &mut Rider, trick: Trick, points: Fx, grade: LandingGrade, events: &mut EventWriter) {
    if points == Fx::ZERO {
        return;
    }
    let tricks = &mut rider.tricks;
    let chain = Fx::ONE + (COMBO_BONUS * tricks.combo as i32).unit();
    credit(tricks, trick, points * chain, grade, events).combo = tricks.combo as u8;
    tricks.combo = if grade == LandingGrade::Sketchy { 0 } else { (tricks.combo + 1).min(LONGEST_COMBO) };
    tricks.combo_ticks = COMBO_TICKS;
}

/// Pays next to nothing for a trick from open snow, which neither starts nor extends a combo.
pub(super) fn pay_for_hop(rider: &mut Rider, trick: Trick, grade: LandingGrade, events: &mut EventWriter) {
    if trick.points() > 0 {
        credit(&mut rider.tricks, trick, FLAT_TRICK_SHARE * trick.points() as i32, grade, events);
    }
}

/// Pays for the height of a flight that lasted `seconds`, whatever was done in it.
pub(super) fn pay_for_air(rider: &mut Rider, seconds: Fx, events: &mut EventWriter) {
    let points = rounded((seconds - UNPAID_AIR).max(Fx::ZERO) * AIR_POINTS as i32);
    if points > 0 {
        rider.tricks.earn(points);
        events.emit(EventKind::Air).amount = points;
    }
}

/// Counts the time for which a clean edge is held the way that the run bends, and pays when the bend ends. Only
/// the ground says where a bend is, so weaving down a straight earns nothing.
pub(super) fn follow_carve(rider: &mut Rider, events: &mut EventWriter) {
    let bend = i32::from(rider.footing.is(SnowFlag::BendsRight)) - i32::from(rider.footing.is(SnowFlag::BendsLeft));
    let carved = rider.tricks.carved;
    let is_spoiled = rider.skid.abs() > CLEAN_CARVE_SKID
        || rider.footing.deep > Fx::ZERO
        || rider.stun > 0
        || rider.mode() == RiderMode::Tumble;
    if is_spoiled {
        rider.tricks.carved = 0;
    } else if carved != 0 && carved.signum() != i64::from(bend) {
        rider.tricks.carved = 0;
        if carved.unsigned_abs() >= u64::from(CARVE_TICKS) {
            let points = rounded(Fx::ratio(carved.abs() as i32, TICK_RATE) * CARVE_POINTS as i32);
            rider.tricks.earn(points);
            events.emit(EventKind::Carve).amount = points;
        }
    } else if rider.edge * bend > CARVE_EDGE && rider.mode() == RiderMode::Carve && rider.speed() > CARVE_SPEED {
        let most = i64::from(PAID_CARVE_TICKS);
        rider.tricks.carved = (carved + i64::from(bend)).clamp(-most, most);
    }
}

fn rounded(points: Fx) -> u32 {
    ((points / POINTS_STEP).round() * POINTS_STEP) as u32
}

/// Adds a trick to the meter and to the memory of repeats, and tells of it.
fn credit<'a>(
    tricks: &mut BoostMeter,
    trick: Trick,
    points: Fx,
    grade: LandingGrade,
    events: &'a mut EventWriter,
) -> &'a mut Event {
    let repeats = tricks.recent.iter().filter(|earlier| earlier.resembles(trick)).count() as i32;
    let quality = match grade {
        LandingGrade::Perfect => fx!(1.25),
        LandingGrade::Clean => Fx::ONE,
        LandingGrade::Sketchy | LandingGrade::Wipeout => fx!(0.3),
    };
    let points = rounded(points * quality / (1 + repeats));
    tricks.earn(points);
    if points > tricks.best_points {
        tricks.best = trick;
        tricks.best_points = points;
    }
    tricks.recent.rotate_right(1);
    tricks.recent[0] = trick;

    let event = events.emit(EventKind::Trick).graded(grade);
    event.trick = trick;
    event.amount = points;
    event
}

/// Spends the meter while boost is held, and lets a combo lapse on the snow.
pub(super) fn burn_boost(rider: &mut Rider) {
    let mode = rider.mode();
    let on_snow = matches!(mode, RiderMode::Carve | RiderMode::Hop);
    let wanted = rider.held.holds(Button::Boost) && !rider.held.holds(Button::Brake);
    let burning = wanted && on_snow && rider.stun == 0 && rider.tricks.boost > Fx::ZERO;
    rider.set(Flag::Boosting, burning);
    let tricks = &mut rider.tricks;
    if burning {
        tricks.boost = tricks.boost.towards(Fx::ZERO, share_per_tick(BOOST_TICKS));
    }
    let is_hopping = rider.flight.is_hop() && mode == RiderMode::Air;
    if on_snow || is_hopping {
        tricks.combo_ticks = tricks.combo_ticks.saturating_sub(1);
        if tricks.combo_ticks == 0 {
            tricks.combo = 0;
        }
    }
}

impl Trick {
    pub(super) fn aerial(half_turns: i32, flips: i32, grab: Option<Grab>, switch: bool) -> Self {
        Self {
            half_turns: half_turns.clamp(-99, 99) as i8,
            flips: flips.clamp(-99, 99) as i8,
            grab: grab.map_or(0, Grab::into_integer),
            style: if switch { SWITCH } else { 0 },
        }
    }

    pub(super) fn grind(sideways: bool) -> Self {
        Self { style: if sideways { BOARDSLIDE } else { FIFTY_FIFTY }, ..Self::zeroed() }
    }

    /// The grab, if it had one.
    pub fn grab(self) -> Option<Grab> {
        Grab::from_integer(self.grab)
    }

    /// Whether it was done on a rail.
    pub fn is_grind(self) -> bool {
        self.style & (FIFTY_FIFTY | BOARDSLIDE) != 0
    }

    /// What an aerial trick is worth. A straight air is worth nothing, switch or not.
    pub(super) fn points(self) -> u32 {
        let points = u32::from(self.half_turns.unsigned_abs()) * SPIN_POINTS
            + u32::from(self.flips.unsigned_abs()) * FLIP_POINTS
            + self.grab().map_or(0, |_| GRAB_POINTS);
        if points > 0 && self.style & SWITCH != 0 { points + SWITCH_POINTS } else { points }
    }

    /// Spinning the other way, or from the other stance, does not make a new trick.
    fn resembles(self, other: Self) -> bool {
        let essence =
            |trick: Self| (trick.half_turns.unsigned_abs(), trick.flips, trick.grab != 0, trick.style & !SWITCH);
        essence(self) == essence(other)
    }
}

impl Grab {
    pub(super) fn chosen(spinning: Fx, flipping: Fx) -> Self {
        match (flipping.sign(), spinning.sign()) {
            (1, _) => Self::Nose,
            (-1, _) => Self::Tail,
            (_, 1) => Self::Weddle,
            (_, -1) => Self::Melon,
            _ => Self::Indy,
        }
    }
}

impl fmt::Display for Trick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_grind() {
            return f.write_str(if self.style & BOARDSLIDE != 0 { "Boardslide" } else { "50-50" });
        }
        let mut space = "";
        let mut word = |text: fmt::Arguments<'_>| write!(f, "{}{text}", core::mem::replace(&mut space, " "));
        let switch = self.style & SWITCH != 0;
        if switch {
            word(format_args!("Switch"))?;
        }
        match self.flips.unsigned_abs() {
            0 | 1 => {}
            2 => word(format_args!("Double"))?,
            3 => word(format_args!("Triple"))?,
            many => word(format_args!("{many}x"))?,
        }
        match (self.flips.signum(), self.half_turns.signum()) {
            (0, 0) => {}
            // Riders lead with the left foot, so a turn to the right shows the slope their back first.
            (0, side) => word(format_args!("{}", if (side > 0) != switch { "Backside" } else { "Frontside" }))?,
            (1, 0) => word(format_args!("Frontflip"))?,
            (1, _) => word(format_args!("Misty"))?,
            (_, 0) => word(format_args!("Backflip"))?,
            (_, _) => word(format_args!("Rodeo"))?,
        }
        if self.half_turns != 0 {
            word(format_args!("{}", 180 * u32::from(self.half_turns.unsigned_abs())))?;
        }
        match self.grab() {
            None => Ok(()),
            Some(Grab::Indy) => word(format_args!("Indy")),
            Some(Grab::Melon) => word(format_args!("Melon")),
            Some(Grab::Weddle) => word(format_args!("Weddle")),
            Some(Grab::Nose) => word(format_args!("Nose Grab")),
            Some(Grab::Tail) => word(format_args!("Tail Grab")),
        }
    }
}
