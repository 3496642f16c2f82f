//! How a rider holds their body, in the board's own axes: the nose is `+z`, and the toes point to `+x`.

use crate::math::smoothstep;
use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, Vec3, vec3};

pub(super) const FRONT: usize = 0;
pub(super) const BACK: usize = 1;

/// A pose, which can be blended with any other. Lengths are in metres and angles in radians.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pose {
    pub(super) hips: Vec3,
    /// The way that the chest leans.
    pub(super) spine: Vec3,
    /// How far the hips are turned from the toes towards the nose.
    pub(super) hip_twist: f32,
    /// The same for the shoulders.
    pub(super) twist: f32,
    /// And for the head.
    pub(super) gaze: f32,
    /// How far the head is bowed.
    pub(super) nod: f32,
    /// The palms of the front hand and the back hand.
    pub(super) hands: [Vec3; 2],
    /// From 0 to 1, how firmly each holds the board. The body bends as far as it must for that.
    pub(super) grips: [f32; 2],
    /// From 0 to 1, how far each is put down to the snow instead.
    pub(super) touches: [f32; 2],
    /// A turn of the board and the body together, as an axis times its angle.
    pub(super) tweak: Vec3,
    /// How far they have leapt off the snow.
    pub(super) hop: f32,
}

/// The pose at one moment of a movement.
pub(super) struct Keyframe {
    pub at: f32,
    pub pose: Pose,
}

impl Pose {
    pub(super) fn blend_towards(&mut self, other: &Self, share: f32) {
        for (channel, &target) in self.channels_mut().iter_mut().zip(other.channels()) {
            *channel = channel.lerp(target, share);
        }
    }

    /// The pose at some moment of a movement, which eases from each keyframe to the next.
    pub(super) fn during(movement: &[Keyframe], moment: f32) -> Self {
        let mut pose = movement[0].pose;
        for pair in movement.windows(2).take_while(|pair| pair[0].at < moment) {
            pose.blend_towards(&pair[1].pose, smoothstep(moment, pair[0].at, pair[1].at));
        }
        pose
    }

    /// The same pose, leading with the tail.
    pub(super) fn mirrored(self) -> Self {
        let mirror = |point: Vec3| point.with_z(-point.z);
        Self {
            hips: mirror(self.hips),
            spine: mirror(self.spine),
            hip_twist: -self.hip_twist,
            twist: -self.twist,
            gaze: -self.gaze,
            hands: [mirror(self.hands[BACK]), mirror(self.hands[FRONT])],
            grips: [self.grips[BACK], self.grips[FRONT]],
            touches: [self.touches[BACK], self.touches[FRONT]],
            tweak: self.tweak * vec3(-1.0, -1.0, 1.0),
            ..self
        }
    }

    /// All its numbers in a row.
    pub(super) fn channels(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    pub(super) fn channels_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

pub(super) const fn keyframe(at: f32, pose: Pose) -> Keyframe {
    Keyframe { at, pose }
}

/// A sine wave in time.
pub(super) struct Sway {
    pub size: f32,
    pub radians_per_second: f32,
}

impl Sway {
    pub fn at(&self, seconds: f32) -> f32 {
        (seconds * self.radians_per_second).sin() * self.size
    }

    /// A quarter of a wave ahead of [`Self::at`]. The two together draw a circle.
    pub fn leading(&self, seconds: f32) -> f32 {
        (seconds * self.radians_per_second).cos() * self.size
    }
}
