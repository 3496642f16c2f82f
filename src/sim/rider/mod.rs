//! One snowboarder, who knows only a [`Ground`].

mod air;
mod carve;
mod collision;
mod fence;
mod grind;
mod hit_shape;
pub(crate) mod pose;
mod reset;
mod start;
mod trick;
mod tumble;
mod wall;

pub use air::Flight;
pub use grind::Grind;
pub use trick::{BoostMeter, Grab, LandingGrade, Trick};

use crate::event::EventWriter;
use crate::tuning::*;
use crate::{Button, Fx, Ground, Input, SnowFlag, SnowSample, Vec2, Vec3};
use bytemuck::{Contiguous, Pod, Zeroable};

/// A rider's whole state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rider {
    /// Where the board would be with the legs at rest. It is never below the snow.
    pub position: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// The snow below.
    pub footing: SnowSample,
    /// How far the legs have pushed the board below `position`.
    pub reach: Fx,
    /// The angle of travel.
    pub course: Fx,
    /// The angle of the board from the course: zero in a carve, and wide in a skid.
    pub skid: Fx,
    /// From -1, hard left, to 1. It follows the steering.
    pub edge: Fx,
    /// How far a jump is loaded, or the start gate pulled, from 0 to 1.
    pub load: Fx,
    /// Metres to the right at which the start's sling is aimed.
    pub aim: Fx,
    /// How much close racing is helping, from 0 for the leader to 1.
    pub(crate) catch_up: Fx,
    /// How much quicker another rider's track is making the snow, from 0 to 1.
    pub track_glide: Fx,
    /// The air that the rider is in, or was last in.
    pub flight: Flight,
    /// The rail that the rider is on, or was last on.
    pub grind: Grind,
    /// Boost, and the tricks that earned it.
    pub tricks: BoostMeter,
    /// The speed at which the last tumble began.
    crash_speed: Fx,
    /// Ticks since the mode last changed.
    pub mode_ticks: u32,
    /// Ticks of stun left.
    pub stun: u32,
    /// Ticks left in which nothing is a wipeout.
    pub grace: u32,
    /// Ticks left in which a released jump still pops.
    pop_wanted: u32,
    /// What is held this tick, whether by a player or a bot.
    pub held: Input,
    mode: u8,
    flags: u8,
    /// Ticks before another reset is allowed.
    reset_wait: u32,
    /// Ticks for which a wall has held the rider all but still.
    pinned_ticks: u64,
    /// The derby's crates that are bolted on, up to [`MAX_CRATES`].
    pub crates: u32,
    /// How many the last wipeout knocked off.
    pub crates_spilled: u32,
}

/// What a rider is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum RiderMode {
    /// In the start gate.
    Gate,
    /// On the snow.
    Carve,
    /// In air that the rider did not ask for, with some control and no tricks.
    Hop,
    /// In the air from a jump, a kicker, a rail or an edge.
    Air,
    /// On a rail.
    Grind,
    /// Wiped out.
    Tumble,
}

/// Something that is true of a rider, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    /// Riding tail first.
    Switch,
    /// In another rider's draft.
    Drafting,
    /// Burning boost.
    Boosting,
    /// Shoulder to shoulder with another rider.
    Touching,
    /// Holding a jump that was pressed after the start.
    Loading,
    /// Waiting in a sling that has been pulled, however briefly.
    Slung,
}

impl Rider {
    /// A rider who is already carving at `at`, on `course`.
    pub fn moving(ground: &dyn Ground, at: Vec2, course: Fx, speed: Fx) -> Self {
        let mut rider = Self::zeroed();
        rider.put(ground, at, course, speed);
        rider
    }

    pub(crate) fn in_gate(ground: &dyn Ground, at: Vec2) -> Self {
        let mut rider = Self::moving(ground, at, ground.track(at).forward, Fx::ZERO);
        rider.enter(RiderMode::Gate);
        rider
    }

    /// What the rider is doing.
    #[inline]
    pub fn mode(&self) -> RiderMode {
        RiderMode::from_integer(self.mode).unwrap_or(RiderMode::Carve)
    }

    /// Whether `flag` is true of the rider.
    #[inline]
    pub fn is(&self, flag: Flag) -> bool {
        self.flags & (1 << flag as u8) != 0
    }

    /// Metres a second.
    #[inline]
    pub fn speed(&self) -> Fx {
        self.velocity.length()
    }

    /// How the snow under the board rides for this rider.
    #[inline]
    pub(crate) fn snow(&self) -> Snow {
        let snow = snow(self.footing.surface());
        Snow { grip: snow.grip * self.catch_up_grip(), ..snow }
    }

    /// What close racing multiplies the grip by, so that the speed which it gives can be taken round a bend.
    #[inline]
    pub(crate) fn catch_up_grip(&self) -> Fx {
        self.catch_up.mix(Fx::ONE, CATCH_UP_GRIP)
    }

    /// The height of the board above the snow.
    #[inline]
    pub fn clearance(&self) -> Fx {
        self.position.y - self.reach - self.footing.height
    }

    /// Starts a tumble, whatever the rider was doing.
    pub(crate) fn knock_over(&mut self, events: &mut EventWriter) {
        tumble::wipe_out(self, self.velocity.level(), events);
    }

    /// One tick of riding.
    pub(crate) fn ride(&mut self, input: Input, ground: &dyn Ground, events: &mut EventWriter) {
        let before = core::mem::replace(&mut self.held, input);
        self.count_down();
        if input.holds(Button::Reset) && !before.holds(Button::Reset) && reset::try_reset(self, ground, events) {
            return;
        }
        self.follow_steering();
        air::load_and_pop(self, before, events);
        trick::burn_boost(self);
        match self.mode() {
            RiderMode::Gate => return,
            RiderMode::Carve | RiderMode::Hop => carve::carve(self, ground),
            RiderMode::Air => air::fly(self),
            RiderMode::Grind => grind::grind(self, events),
            RiderMode::Tumble if self.footing.is(SnowFlag::Chasm) => return wall::fall(self, ground, events),
            RiderMode::Tumble => tumble::tumble(self, ground),
        }
        let from = self.position;
        collision::travel(self, ground, events);
        fence::hold_in(self, ground, events);
        self.footing = ground.patch(self.position.level());
        let is_against_wall = wall::meet(self, from, ground, events);
        if reset::free_if_pinned(self, from, is_against_wall, ground, events) {
            return;
        }
        grind::catch(self, from, ground, events);
        wall::send_up_pipe(self, ground);
        air::meet_snow(self, events);
        trick::follow_carve(self, events);
        if self.velocity.x.abs() + self.velocity.z.abs() > Fx::ratio(1, 4) {
            self.course = self.velocity.level().angle();
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, flag: Flag, value: bool) {
        self.flags = self.flags & !(1 << flag as u8) | u8::from(value) << flag as u8;
    }

    fn enter(&mut self, mode: RiderMode) {
        self.mode = mode.into_integer();
        self.mode_ticks = 0;
    }

    /// Stands the rider on the snow, carving straight.
    fn put(&mut self, ground: &dyn Ground, at: Vec2, course: Fx, speed: Fx) {
        self.footing = ground.patch(at);
        self.position = at.at_height(self.footing.height);
        self.course = course;
        self.velocity = self.along_snow(course.direction()) * speed;
        self.reach = Fx::ZERO;
        self.skid = Fx::ZERO;
        self.edge = Fx::ZERO;
        self.load = Fx::ZERO;
        self.set(Flag::Loading, false);
        self.enter(RiderMode::Carve);
    }

    /// The unit vector in the snow's plane that looks like `direction` from above.
    fn along_snow(&self, direction: Vec2) -> Vec3 {
        direction.at_height(direction.dot(self.footing.lie)).normalized().unwrap_or_default()
    }

    fn count_down(&mut self) {
        self.mode_ticks = self.mode_ticks.saturating_add(1);
        for timer in [&mut self.stun, &mut self.grace, &mut self.pop_wanted, &mut self.reset_wait] {
            *timer = timer.saturating_sub(1);
        }
    }

    fn follow_steering(&mut self) {
        let target = self.held.steer();
        let easing_off = (target - self.edge).sign() == -self.edge.sign();
        let rate = if easing_off { EDGE_RELEASE_RATE } else { EDGE_RATE };
        self.edge = self.edge.towards(target, rate / TICK_RATE);
    }

    /// The deceleration from the air at `speed`, less the push of boost and of crates.
    pub fn air_resistance(&self, speed: Fx, tucked: bool) -> Fx {
        let glide = if tucked { TUCK_GLIDE } else { UPRIGHT_GLIDE };
        let drag = (speed / glide).squared() * self.footing.drag;
        let drag = if self.is(Flag::Drafting) { drag * DRAFT_DRAG } else { drag };
        let drag = drag * self.track_glide.mix(Fx::ONE, TRACK_DRAG);
        let drag = drag + (drag * CRATE_DRAG - CRATE_THRUST) * self.crates as i32;
        if self.is(Flag::Boosting) { drag - BOOST_THRUST } else { drag }
    }
}

/// The step that fills a meter in `ticks`, rounded up so that it does fill.
fn share_per_tick(ticks: u32) -> Fx {
    Fx::ratio(1, ticks as i32) + Fx::from_bits(1)
}
