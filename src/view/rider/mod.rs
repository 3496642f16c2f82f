//! People, as they are drawn.
//!
//! A [`RiderAnimator`] turns the simulation's rider into a smooth placement and a [`Pose`]. A [`Figure`] turns those
//! into a skeleton, and hangs models on it. Bystanders use a figure without an animator.

mod accessories;
mod animator;
mod board_angles;
mod body;
mod figure;
mod gadgets;
mod key_poses;
mod patterns;
mod pose;
mod rollback_smoothing;
mod skeleton;
mod standing;

pub(crate) use animator::RiderAnimator;
pub(crate) use figure::Figure;
pub(crate) use pose::Pose;
pub(crate) use standing::{Mood, StandingRider};
