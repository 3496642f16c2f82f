//! What the tests share.

mod grounds;
pub mod handmade_replay;
mod lone_rider;
mod measures;
mod races;

pub use grounds::*;
pub use lone_rider::*;
pub use measures::*;
pub use powderline_fixtures::Strip;
pub use races::*;
