//! Bushes, each one unit in radius and one high.

use super::mesh_builder::polar;
use super::{MeshBuilder, VertexColour};
use crate::math::{CosmeticRng, GOLDEN_ANGLE_TURNS};
use crate::palette::{BUSH, SNOW};
use std::ops::Range;

/// A spray of frosted twigs: plainly something that can be ridden through.
pub(super) fn bush(mesh: &mut MeshBuilder) {
    twigs(mesh, 26);
}

/// The same from far off, in fewer and thicker twigs.
pub(super) fn simple_bush(mesh: &mut MeshBuilder) {
    twigs(mesh, 4);
}

/// Three-sided spindles, which fill a disc as a sunflower's seeds do.
fn twigs(mesh: &mut MeshBuilder, count: u32) {
    const SEED: u64 = 5;
    /// The thickness of one twig that stood alone.
    const TOTAL_GIRTH: f32 = 0.3;
    const ROOT_SPREAD: f32 = 0.3;
    const ROOT_HEIGHT: f32 = -0.25;
    const MIDDLE_HEIGHT: f32 = 1.05;
    const LOWER_AT_RIM: f32 = 0.55;
    const HEIGHT_VARIETY: Range<f32> = 0.8..1.1;
    const THICKEST_AT: f32 = 0.6;
    const FROST: f32 = 1.0;

    let girth = TOTAL_GIRTH / (count as f32).sqrt();
    let [dark, light] = BUSH;
    let mut rng = CosmeticRng::new(SEED);
    for twig in 0..count {
        let turns = twig as f32 * GOLDEN_ANGLE_TURNS;
        let spread = (twig as f32 / count as f32).sqrt();
        let root = polar(turns, spread * ROOT_SPREAD, ROOT_HEIGHT);
        let tip = polar(turns, spread, (MIDDLE_HEIGHT - spread * LOWER_AT_RIM) * rng.within(HEIGHT_VARIETY));
        let belly = root.lerp(tip, THICKEST_AT);
        let colour = dark.lerp(light, rng.unit());
        for side in 0..3 {
            let [a, b] = [side, side + 1].map(|side| belly + polar(side as f32 / 3.0 + turns, girth, 0.0));
            mesh.face(&[root, a, b], belly, colour);
            mesh.shaded_face(&[a, b, tip], &[colour, colour, colour.lerp(SNOW, FROST)].map(VertexColour::from), belly);
        }
    }
}
