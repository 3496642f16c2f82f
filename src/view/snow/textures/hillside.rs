//! The texture of the valley's far sides, seen from above. Its rows run down the valley.

use super::field::Field;
use crate::math::CosmeticRng;

const SEED: u64 = 13;

/// The light on its ribs and gullies; how readily it bares rock; and how readily it grows trees. All average a half.
pub(super) fn paint() -> [Field; 3] {
    // Heights.
    const SPURS: f32 = 3.0;
    const RIBS: f32 = 1.0;
    const KNOLLS: f32 = 0.22;
    // Rock shows along crests, in bands that cross them.
    const ROCK_ON_CRESTS: f32 = 0.13;
    const ROCK_BANDS: f32 = 0.24;
    const RAGGED_ROCK: f32 = 0.17;
    // Woods grow in stands, thin out into single trees, and keep out of the gullies that avalanches sweep.
    const STANDS: f32 = 0.46;
    const SINGLE_TREES: f32 = 0.09;
    const WOODS_ON_CRESTS: f32 = 0.1;

    let spurs = Field::noise(41, [3, 12]);
    let ribs = Field::noise(42, [8, 34]);
    let knolls = Field::noise(43, [60, 70]);
    let bands = Field::noise(44, [16, 14]);
    let stands = Field::noise(45, [8, 10]);
    let heights = Field::from_fn(|column, row| {
        knolls.at(column, row) * KNOLLS - spurs.at(column, row).abs() * SPURS - ribs.at(column, row).abs() * RIBS
    });
    let rock = Field::from_fn(|column, row| {
        heights.at(column, row) * ROCK_ON_CRESTS
            + bands.at(column, row) * ROCK_BANDS
            + knolls.at(column, row) * RAGGED_ROCK
    });
    let mut rng = CosmeticRng::new(SEED);
    let woods = Field::from_fn(|column, row| {
        stands.at(column, row) * STANDS + heights.at(column, row) * WOODS_ON_CRESTS + rng.jitter(SINGLE_TREES)
    });
    [heights.lit(), rock, woods].map(Field::centred)
}
