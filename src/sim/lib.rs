//! Powderline's simulation: the mountain, the courses, the riders and the race, equal to the last bit on every
//! machine.
//!
//! [`step`] is the whole game. Nothing here may use a float, a clock or a hash map: the crate is
//! `no_std`, and lints ban the rest.
//!
//! Axes: `x` runs across the slope (to the right when looking down it), `y` is up and `z` runs down
//! the fall line, measured level. Lengths are metres, and angles are turns from `+z` towards `+x`.

#![no_std]
#![forbid(unsafe_code, clippy::float_arithmetic, clippy::disallowed_types)]

extern crate alloc;

mod angle;
mod avalanche;
mod bot;
mod close_racing;
mod coins;
pub mod course;
mod crowd;
mod event;
mod fixed_point;
mod ground;
mod ground_spec;
mod input;
mod interval;
mod knockout;
mod length;
mod look;
pub mod mountain;
mod name;
mod obstacle;
mod ordering;
mod race;
mod race_setup;
mod racing_line;
pub mod replay;
pub mod rider;
mod rider_contact;
mod rng;
mod rules;
mod run;
mod seed;
mod sky;
mod standings;
mod stored;
mod sudden_death;
mod text;
pub mod tuning;
mod vector;

pub use bot::{Pacer, Pilot};
pub use course::Course;
pub use crowd::{Crate, Hype};
pub use event::{Event, EventKind, EventRing};
pub use fixed_point::Fx;
pub use ground::{Area, Coin, Ground, LaneSample, SnowFlag, SnowSample, StartKind, Surface, TrackPosition};
pub use ground_spec::{BuiltGround, GroundSpec};
pub use input::{Button, Input};
pub use interval::{ByDepth, Interval};
pub use length::Length;
pub use look::{Look, LookError, LookPart};
pub use mountain::Mountain;
pub use name::{Name, NameError};
pub use obstacle::{Feature, FeatureKind, Obstacle, ObstacleKind};
pub use ordering::SharedSort;
pub use race::{Inputs, MAX_RIDERS, Race, step};
pub use race_setup::{BOT_NAMES, RaceSetup, RiderSetup, SetupError};
pub use racing_line::{ForkWay, RacingLine};
pub use rider::Rider;
pub use rng::Rng;
pub use rules::Rules;
pub use run::{CHECKPOINTS, Ending, Run};
pub use seed::Seed;
pub use sky::{TimeOfDay, Weather};
pub use stored::{CourseLink, CourseLinkError};
pub use vector::{Vec2, Vec3};

/// Names this build's physics and terrain. Peers race only when theirs are equal, so it changes
/// with every commit that moves a pinned hash.
pub const RULES_ID: u32 = 3;
/// Names the ground that a seed gives, and what stands on it. It changes only when that does, so
/// that a record from other rules can still say whether it was set on the same mountain.
pub const TERRAIN_ID: u32 = 1;
