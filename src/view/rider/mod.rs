//! People, as they are drawn.
//!
//! A [`RiderAnimator`] turns the simulation's rider into a smooth placement and a [`Pose`], and sets the skeleton of
//! that pose on the snow. A [`Figure`] queues a skeleton's bones and paints, with which the GPU skins the one
//! [`FigureMesh`]. Bystanders and a [`StandingRider`] use a figure without an animator.

mod animator;
mod board_angles;
mod bones;
mod figure;
mod gadgets;
mod key_poses;
mod mesh;
mod mood;
mod paints;
mod pose;
mod prints;
mod riding;
mod rollback_smoothing;
mod skeleton;
mod snow_contact;
mod sprung_pose;
mod standing;
#[cfg(test)]
mod tests;
mod tumble;

pub(crate) use animator::{RiderAnimator, impact_speed};
pub(crate) use bones::Bone;
pub(crate) use figure::Figure;
pub(crate) use mesh::{DetailLevel, FigureMesh};
pub(crate) use mood::Mood;
pub(crate) use paints::{Finish, Paint};
pub(crate) use pose::Pose;
pub(crate) use prints::{ATLAS_PRINTS, PRINT_TEXELS, atlas as print_atlas};
pub(crate) use skeleton::Joint;
pub(crate) use standing::StandingRider;
