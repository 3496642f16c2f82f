//! Keeps a figure out of the snow, and puts its hands on it.

use super::mesh::BOARD_OUTLINE;
use super::skeleton::Skeleton;
use crate::math::{SIDES, on_snow};
use glam::{DVec3, Quat, Vec3, vec3};
use powderline_sim::Ground;

/// In metres. A hand is this far from the snow when its mitt is on it.
pub(super) const MITT_RADIUS: f32 = 0.06;

/// A skeleton, somewhere in the world.
#[derive(Clone, Default)]
pub(super) struct PlacedSkeleton {
    pub skeleton: Skeleton,
    pub origin: DVec3,
    /// From its axes to the world's.
    pub attitude: Quat,
}

/// The snow round a rider.
pub(super) struct NearbySnow<'a> {
    pub ground: &'a dyn Ground,
    /// The point of it that is under their board.
    pub below: DVec3,
    pub normal: Vec3,
}

/// A ball round a joint, in the figure's axes.
struct Bulk {
    centre: Vec3,
    radius: f32,
}

impl PlacedSkeleton {
    /// Lifts it until no part is in the snow. Each hand is put down to the snow by its share of `touches`.
    pub fn rest_on(&mut self, snow: &NearbySnow, touches: [f32; 2]) {
        self.lift_clear(snow, board().chain(self.trunk_and_knees()));
        for (side, touch) in touches.into_iter().enumerate() {
            self.lay_hand(snow, side, touch.clamp(0.0, 1.0));
        }
        self.lift_clear(snow, self.arms().into_iter().chain(self.trunk_and_knees()));
    }

    pub fn in_world(&self, point: Vec3) -> DVec3 {
        self.origin + (self.attitude * point).as_dvec3()
    }

    fn lift_clear(&mut self, snow: &NearbySnow, parts: impl IntoIterator<Item = Bulk>) {
        let depths = parts.into_iter().map(|part| part.radius - snow.height_of(self.in_world(part.centre)));
        self.origin += (snow.normal * depths.fold(0.0, f32::max)).as_dvec3();
    }

    /// A hand that touches goes from where it was wanted towards the snow beneath its shoulder, as far as it can reach.
    fn lay_hand(&mut self, snow: &NearbySnow, side: usize, touch: f32) {
        const TOWARDS_SHOULDER: f32 = 0.6;
        /// Metres that the body goes down after it.
        const MOST_SINKING: f32 = 0.1;
        let hand = self.skeleton.hands[side].lerp(self.skeleton.shoulder(side), TOWARDS_SHOULDER * touch);
        let gap = snow.height_of(self.in_world(hand)) - MITT_RADIUS;
        let drop = if gap > 0.0 { gap * touch } else { gap };
        self.skeleton.hands[side] = hand - self.attitude.inverse() * snow.normal * drop;
        self.skeleton.sink_towards_hand(side, touch, MOST_SINKING);
    }

    fn trunk_and_knees(&self) -> [Bulk; 7] {
        let skeleton = &self.skeleton;
        [
            Bulk { centre: skeleton.pelvis.position, radius: 0.17 },
            Bulk { centre: skeleton.chest.position, radius: 0.17 },
            Bulk { centre: skeleton.head.position, radius: 0.19 },
            Bulk { centre: skeleton.shoulder(0), radius: 0.1 },
            Bulk { centre: skeleton.shoulder(1), radius: 0.1 },
            Bulk { centre: skeleton.leg(0).lower.position, radius: 0.1 },
            Bulk { centre: skeleton.leg(1).lower.position, radius: 0.1 },
        ]
    }

    /// They may brush into it a little, so that a hand on the snow does not prop the whole rider up.
    fn arms(&self) -> [Bulk; 4] {
        const RADIUS: f32 = MITT_RADIUS / 2.0;
        let [left, right] = [0, 1].map(|side| self.skeleton.arm(side));
        [left.lower.position, left.end, right.lower.position, right.end].map(|centre| Bulk { centre, radius: RADIUS })
    }
}

impl NearbySnow<'_> {
    /// Metres out of the snow, along its normal.
    fn height_of(&self, point: DVec3) -> f32 {
        /// Ground that stands more metres than this out of the snow's plane is a wall or the face of a cliff. A rider
        /// brushes past it, and is not hoisted up it.
        const HIGHEST_BUMP: f32 = 0.25;
        /// Further from the plane than this, no bump matters, and none is looked up.
        const CLEAR_OF_BUMPS: f32 = 0.9;

        let over_plane = (point - self.below).as_vec3().dot(self.normal);
        if over_plane > CLEAR_OF_BUMPS {
            return over_plane;
        }
        let over_ground = (point.y - on_snow(self.ground, point).y) as f32 * self.normal.y;
        over_ground.max(over_plane - HIGHEST_BUMP)
    }
}

/// Where each edge is widest, its middle, and the two tips.
fn board() -> impl Iterator<Item = Bulk> {
    /// The drawn snow is a little off the true snow between its vertices.
    const OVER_SNOW: f32 = 0.025;
    let [waist, _, widest, .., tip] = BOARD_OUTLINE;
    SIDES.into_iter().flat_map(move |side| {
        let edge = [waist, widest, widest.with_z(-widest.z)].map(|point| point * vec3(side, 1.0, 1.0));
        edge.into_iter().chain([tip.with_z(tip.z * side)]).map(|centre| Bulk { centre, radius: OVER_SNOW })
    })
}
