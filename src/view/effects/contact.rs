//! How a board meets the snow in one frame, which both its trail and its spray go by.

use crate::math::{real, vector};
use crate::rider::RiderAnimator;
use glam::{DVec3, Vec3};
use powderline_sim::rider::RiderMode;
use powderline_sim::{Rider, Surface};

/// A board that is less than this many metres over the snow is touching it.
const TOUCHING: f32 = 0.1;

pub(super) struct BoardContact {
    /// The middle of the board as it is shown, so a rollback never leaves a branch of trail that nobody rode.
    pub position: DVec3,
    pub velocity: Vec3,
    pub normal: Vec3,
    /// The unit vector along the snow, to the right of the velocity.
    pub right: Vec3,
    /// That or its opposite: towards the outside of the turn.
    pub outside: Vec3,
    /// The unit vector along the board, towards the end that leads.
    pub along: Vec3,
    pub on_snow: bool,
    /// How far it is across its travel, from 0 to 1. A tumbling rider is wholly so.
    pub sideways: f32,
    /// How far it is tipped onto either edge, from 0 to 1.
    pub edge: f32,
    /// How deep the snow that it ploughs through is, from 0 to 1.
    pub deep: f32,
    pub surface: SurfaceResponse,
}

/// How a kind of surface takes a board.
pub(super) struct SurfaceResponse {
    pub trail_opacity: f32,
    /// How readily it flies, where packed snow is 1.
    pub looseness: f32,
}

impl BoardContact {
    pub fn new(animator: &RiderAnimator, rider: &Rider) -> Self {
        let velocity = animator.subject.velocity;
        let normal = vector(rider.footing.normal());
        let right = normal.cross(velocity).normalize_or_zero();
        let (skid, straightness) = animator.board_yaw.sin_cos();
        Self {
            position: animator.board,
            velocity,
            normal,
            right,
            outside: -right * skid.signum(),
            along: right * skid + right.cross(normal) * straightness,
            on_snow: matches!(rider.mode(), RiderMode::Carve | RiderMode::Tumble) && real(rider.clearance()) < TOUCHING,
            sideways: if rider.mode() == RiderMode::Tumble { 1.0 } else { skid.abs() },
            edge: real(rider.edge).abs(),
            deep: real(rider.footing.deep),
            surface: match rider.footing.surface() {
                Surface::Snow => SurfaceResponse { trail_opacity: 0.62, looseness: 1.0 },
                Surface::Powder => SurfaceResponse { trail_opacity: 0.8, looseness: 2.4 },
                Surface::Ice => SurfaceResponse { trail_opacity: 0.16, looseness: 0.3 },
            },
        }
    }
}
