//! The track that a board leaves in the snow, as a strip of decals.

use super::contact::BoardContact;
use crate::batches::DecalCorner;
use crate::math::Ramp;
use crate::scene::DrawList;
use glam::{DVec3, Vec3};
use std::collections::VecDeque;

const MAX_POINTS: usize = 200;
/// Metres between points.
const SPACING: f64 = 1.0;
/// A rider who moves this many metres at once has been put somewhere else, and their trail begins again.
const TELEPORT: f64 = 12.0;
/// The trail fades over its oldest points.
const FADE: Ramp = Ramp { zero_at: 0.0, one_at: 60.0 };
const HARDNESS: f32 = 1.8;
const CULLING_RADIUS: f32 = 3.0;

#[derive(Default)]
pub(super) struct Trail {
    /// Oldest first.
    points: VecDeque<TrailPoint>,
}

struct TrailPoint {
    position: DVec3,
    /// From the middle of the trail to its right edge.
    across: Vec3,
    /// Zero where the board was in the air.
    opacity: f32,
}

impl Trail {
    pub fn extend(&mut self, contact: &BoardContact) {
        if let Some(last_fixed) = self.points.iter().rev().nth(1) {
            let distance = last_fixed.position.distance(contact.position);
            if distance < SPACING {
                // The newest point moves with the board until it is far enough from the one before.
                self.points.pop_back();
            } else if distance >= TELEPORT {
                self.points.clear();
            }
        }
        self.points.push_back(TrailPoint::new(contact));
        if self.points.len() > MAX_POINTS {
            self.points.pop_front();
        }
    }

    pub fn queue(&self, list: &mut DrawList) {
        let unused_points = MAX_POINTS - self.points.len();
        for (index, (older, newer)) in self.points.iter().zip(self.points.iter().skip(1)).enumerate() {
            let from = list.camera.relative(older.position);
            if older.opacity + newer.opacity <= 0.0 || !list.camera.sees_sphere(from, CULLING_RADIUS) {
                continue;
            }
            let to = list.camera.relative(newer.position);
            let fade = FADE.at((unused_points + index) as f32);
            let corner = |middle: Vec3, point: &TrailPoint, side: f32| {
                DecalCorner::of_strip(
                    middle + point.across * side,
                    side,
                    list.daylight.shade.extend(point.opacity * fade),
                )
            };
            let corners =
                [corner(from, older, -1.0), corner(from, older, 1.0), corner(to, newer, 1.0), corner(to, newer, -1.0)];
            list.blended.queue_decal(corners, HARDNESS);
        }
    }
}

impl TrailPoint {
    /// A carve leaves a thin, deep line, and a skid a wide, faint one.
    fn new(contact: &BoardContact) -> Self {
        // Its half-width, in metres.
        const FLAT: f32 = 0.17;
        const ADDED_BY_SKID: f32 = 0.65;
        const ADDED_BY_LOOSENESS: f32 = 0.05;
        const TAKEN_BY_EDGE: f32 = 0.09;
        const OPACITY_LOST_TO_SKID: f32 = 0.45;

        let BoardContact { sideways, surface, edge, .. } = contact;
        let half_width =
            FLAT + ADDED_BY_SKID * sideways + ADDED_BY_LOOSENESS * surface.looseness - TAKEN_BY_EDGE * edge;
        let opacity =
            if contact.on_snow { surface.trail_opacity * (1.0 - OPACITY_LOST_TO_SKID * sideways) } else { 0.0 };
        Self { position: contact.position, across: contact.right * half_width, opacity }
    }
}
