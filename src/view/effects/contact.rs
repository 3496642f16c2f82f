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
    pub on_snow: bool,
    /// The sine of the board's angle to the right of its travel.
    pub skid: f32,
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
        let skid = animator.board_yaw.sin();
        Self {
            position: animator.board,
            velocity,
            normal,
            right: normal.cross(velocity).normalize_or_zero(),
            on_snow: matches!(rider.mode(), RiderMode::Carve | RiderMode::Tumble) && real(rider.clearance()) < TOUCHING,
            skid,
            sideways: if rider.mode() == RiderMode::Tumble { 1.0 } else { skid.abs() },
            edge: real(rider.edge).abs(),
            deep: real(rider.footing.deep),
            surface: match rider.footing.surface() {
                Surface::Snow => SurfaceResponse { trail_opacity: 0.5, looseness: 1.0 },
                Surface::Powder => SurfaceResponse { trail_opacity: 0.8, looseness: 2.4 },
                Surface::Ice => SurfaceResponse { trail_opacity: 0.16, looseness: 0.3 },
            },
        }
    }
}
