//! Things that happen at one tick, kept in the state so that a re-simulated tick tells of them
//! under the same name.

use crate::rider::{LandingGrade, Trick};
use bytemuck::{Contiguous, Pod, Zeroable};

/// Sixteen riders make far fewer events than this between two frames.
const CAPACITY: usize = 64;

/// The last events of a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct EventRing {
    count: u64,
    events: [Event; CAPACITY],
}

/// One thing that happened to one rider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    /// When.
    pub tick: u32,
    /// What [`EventKind`] says it is.
    pub amount: u32,
    /// The trick, for [`EventKind::Trick`].
    pub trick: Trick,
    rider: u8,
    kind: u8,
    grade: u8,
    /// How many tricks came before this one in its combo.
    pub combo: u8,
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum EventKind {
    /// Left the start gate; the amount is the pull, in percent.
    Launch,
    /// Popped a jump.
    Jump,
    /// Came down, with a grade; the amount is the impact in cm/s.
    Landing,
    /// Landed a trick or finished a grind, with a grade; the amount is its points.
    Trick,
    /// Caught a rail.
    Rail,
    /// Fell off a rail.
    Slip,
    /// Passed close to something solid; the amount is its points.
    NearMiss,
    /// Glanced off something solid, or off a fence.
    Glance,
    /// Rode through a bush.
    Brush,
    /// Hit a low rock.
    Stun,
    /// Began to tumble.
    Wipeout,
    /// Met another rider's shoulder.
    Bump,
    /// Was put back on the run, by choice, or out of a crevasse or a corner.
    Reset,
    /// Passed a checkpoint; the amount is its index.
    Checkpoint,
    /// Crossed the line.
    Finish,
    /// Took a coin; the amount is its index.
    Coin,
    /// Had a crate thrown ahead of them by the crowd.
    Throw,
    /// Gained a crate; the amount is how many they now carry.
    Crate,
    /// Held a clean edge through a bend; the amount is its points.
    Carve,
    /// Landed a long flight; the amount is the points for its height.
    Air,
}

impl EventRing {
    /// The events still held, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Event> {
        self.since(0)
    }

    /// How many events there have ever been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The events still held that came after the first `count`.
    pub fn since(&self, count: u64) -> impl Iterator<Item = &Event> {
        let oldest = self.count.saturating_sub(CAPACITY as u64).max(count);
        (oldest..self.count).map(|number| &self.events[(number % CAPACITY as u64) as usize])
    }

    /// Somewhere for one rider to report during one tick.
    pub(crate) fn writer(&mut self, tick: u32, rider: usize) -> EventWriter<'_> {
        EventWriter { ring: self, tick, rider: rider as u8 }
    }
}

impl Event {
    /// Whom it happened to.
    pub fn rider(&self) -> usize {
        usize::from(self.rider)
    }

    /// What happened.
    pub fn kind(&self) -> EventKind {
        EventKind::from_integer(self.kind).unwrap_or(EventKind::Glance)
    }

    /// The grade of a landing or a trick.
    pub fn grade(&self) -> LandingGrade {
        LandingGrade::from_integer(self.grade).unwrap_or(LandingGrade::Clean)
    }

    pub(crate) fn graded(&mut self, grade: LandingGrade) -> &mut Self {
        self.grade = grade.into_integer();
        self
    }
}

/// Writes one rider's events for one tick.
pub(crate) struct EventWriter<'a> {
    ring: &'a mut EventRing,
    pub tick: u32,
    rider: u8,
}

impl EventWriter<'_> {
    /// Adds an event, whose details the caller may then fill in.
    pub fn emit(&mut self, kind: EventKind) -> &mut Event {
        let slot = &mut self.ring.events[(self.ring.count % CAPACITY as u64) as usize];
        self.ring.count += 1;
        *slot = Event { tick: self.tick, rider: self.rider, kind: kind.into_integer(), ..Event::zeroed() };
        slot
    }
}
