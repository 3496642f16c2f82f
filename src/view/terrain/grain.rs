//! The tile of fine detail that repeats across the snow.

use crate::math::Whim;
use noise::{NoiseFn, Perlin};

pub(super) const SIDE: usize = 256;

/// RGBA: wind ripples, scratches on ice, glints, and a groomer's corduroy.
pub(super) fn paint() -> Vec<u8> {
    let (perlin, mut whim) = (Perlin::new(7), Whim::new(7));
    // Cross-fading a layer with itself, one tile on, makes it repeat. Dividing keeps its contrast even.
    let tiled = |u: f64, v: f64, across: f64, down: f64| {
        let sample = |u: f64, v: f64| perlin.get([(u + v * 0.1) * across + 0.37, v * down + 0.71]);
        let row = |v: f64| sample(u, v) * (1.0 - u) + sample(u - 1.0, v) * u;
        (row(v) * (1.0 - v) + row(v - 1.0) * v) / (u.hypot(1.0 - u) * v.hypot(1.0 - v))
    };
    let grid = || (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (column, row)));
    let layers = |(column, row): (usize, usize)| {
        let (u, v) = (column as f64 / SIDE as f64, row as f64 / SIDE as f64);
        [(3.0, 2.0), (9.0, 5.0), (26.0, 17.0), (90.0, 3.0)].map(|(across, down)| tiled(u, v, across, down))
    };
    let layers: Vec<[f64; 4]> = grid().map(layers).collect();
    // Drifts with rounded backs and sharp crests, as wind leaves them.
    let drifts = |column: usize, row: usize| {
        let [broad, drift, fine, _] = layers[row % SIDE * SIDE + column % SIDE];
        broad * 2.6 - (drift + fine * 0.14).abs() * (0.75 + broad).max(0.0) + fine * 0.09
    };
    let mut texels = Vec::with_capacity(SIDE * SIDE * 4);
    for (column, row) in grid() {
        let (u, [broad, drift, _, streaks]) = (column as f64 / SIDE as f64, layers[row * SIDE + column]);
        let ripples = 0.5 + (drifts(column + 1, row + 1) - drifts(column, row)) * 2.3 + f64::from(whim.around(0.025));
        // Long and thin, down the fall line, as edges and wind leave them.
        let scratches =
            ((streaks - 0.22) * 3.0).max(0.0) * (0.6 - broad).clamp(0.0, 1.0) + (broad + drift * 0.5 - 0.25).max(0.0);
        let glints = if whim.chance(0.004) { whim.between(0.4, 1.0).into() } else { 0.0 };
        let corduroy = 0.5 + 0.5 * (u * 48.0 * std::f64::consts::TAU).sin() * if column < 5 { 0.0 } else { 1.0 };
        texels.extend([ripples, scratches, glints, corduroy].map(|value| (value * 255.0) as u8));
    }
    texels
}
