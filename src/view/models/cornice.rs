//! One length of the cornice along a brink. Its two ends are alike, so lengths join however they are sheared.

use super::MeshBuilder;
use super::mesh_builder::Point;
use super::seracs::hang_icicles;
use crate::math::CosmeticRng;
use crate::palette::{BLUE_ICE, SNOW};
use glam::{Vec2, Vec3, vec3};

/// It reaches this many metres back from the brink, which is further than the ground's coarsest near cell.
pub(crate) const CORNICE_BACK: f32 = 3.0;

/// It runs one unit along `x`. The rest is in metres from the brink, and it hangs over the drop towards `z`.
pub(super) fn cornice(mesh: &mut MeshBuilder) {
    const SEED: u64 = 12;
    /// As `z` and `y`, from its buried back, over its lip and in under that.
    const PROFILE: [[f32; 2]; 8] = [
        [-CORNICE_BACK - 0.6, -0.3],
        [-CORNICE_BACK + 0.4, 0.03],
        [-0.9, 0.07],
        [0.0, 0.04],
        [0.42, -0.2],
        [0.5, -0.55],
        [0.15, -0.85],
        [-2.6, -2.4],
    ];
    /// The lip begins at this point of the profile, and the icicles hang from the other.
    const LIP: usize = 4;
    const EAVE: usize = 6;
    /// Each section's share of the way along, and how far its lip sags.
    const SECTIONS: [[f32; 2]; 4] = [[0.0, 0.0], [0.3, 0.16], [0.68, -0.07], [1.0, 0.0]];
    const ICICLE_SIZE: Vec2 = Vec2::new(0.06, 1.5);

    let point = |[along, sag]: [f32; 2], index: usize| {
        let [z, y] = PROFILE[index];
        vec3(along, y, z) + if index >= LIP { vec3(0.0, -sag, sag) } else { Vec3::ZERO }
    };
    let colour = |index: usize| if index > EAVE { BLUE_ICE[0].midpoint(BLUE_ICE[1]) } else { SNOW };
    let row = |section| (0..PROFILE.len()).map(|index| Point::new(point(section, index), colour(index))).collect();
    let sections = if mesh.coarse { vec![SECTIONS[0], SECTIONS[3]] } else { SECTIONS.to_vec() };
    mesh.sheet(&sections.into_iter().map(row).collect::<Vec<_>>(), vec3(0.5, -0.6, -1.5));
    if !mesh.coarse {
        let eave = SECTIONS.map(|section| point(section, EAVE) + Vec3::Y * 0.1);
        hang_icicles(mesh, &eave, &mut CosmeticRng::new(SEED), ICICLE_SIZE);
    }
}
