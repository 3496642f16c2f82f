//! The table of the backdrop's layers.

use super::builder::BackdropBuilder;
use super::clouds::CloudBank;
use super::ranges::MountainRange;
use super::sky;
use super::skyline::Skyline;
use powderline_sim::mountain::Character;

enum Layer {
    Cloud(CloudBank),
    Peaks(MountainRange),
}

/// Nearest first, so that the depth test spares the pixels of those behind.
const LAYERS: [Layer; 9] = [
    Layer::Cloud(CloudBank {
        depth: 0.0,
        top: -18.6,
        bottom: -25.0,
        billow_radius: 2.9,
        haze_at_top: 0.72,
        haze_at_bottom: 1.0,
    }),
    Layer::Cloud(CloudBank {
        depth: 0.08,
        top: -15.6,
        bottom: -19.6,
        billow_radius: 2.5,
        haze_at_top: 0.42,
        haze_at_bottom: 0.9,
    }),
    Layer::Cloud(CloudBank {
        depth: 0.16,
        top: -13.0,
        bottom: -16.6,
        billow_radius: 2.1,
        haze_at_top: 0.22,
        haze_at_bottom: 0.72,
    }),
    Layer::Peaks(MountainRange {
        depth: 0.26,
        bottom: -14.0,
        lowest_pass: -7.5,
        relief: 5.0,
        summits: 15,
        valley_gap: 9.5,
        haze: 0.2,
        has_landmark: false,
    }),
    Layer::Cloud(CloudBank {
        depth: 0.32,
        top: -10.6,
        bottom: -14.0,
        billow_radius: 1.7,
        haze_at_top: 0.16,
        haze_at_bottom: 0.6,
    }),
    Layer::Cloud(CloudBank {
        depth: 0.4,
        top: -8.6,
        bottom: -11.4,
        billow_radius: 1.4,
        haze_at_top: 0.16,
        haze_at_bottom: 0.5,
    }),
    Layer::Peaks(MountainRange {
        depth: 0.5,
        bottom: -9.3,
        lowest_pass: -2.6,
        relief: 6.6,
        summits: 19,
        valley_gap: 5.5,
        haze: 0.2,
        has_landmark: true,
    }),
    Layer::Cloud(CloudBank {
        depth: 0.6,
        top: -6.2,
        bottom: -9.3,
        billow_radius: 1.2,
        haze_at_top: 0.3,
        haze_at_bottom: 0.5,
    }),
    Layer::Peaks(MountainRange {
        depth: 0.7,
        bottom: -6.8,
        lowest_pass: -0.9,
        relief: 3.8,
        summits: 28,
        valley_gap: 0.0,
        haze: 0.55,
        has_landmark: false,
    }),
];

pub(super) fn build(builder: &mut BackdropBuilder, character: Option<Character>) {
    for layer in &LAYERS {
        match layer {
            Layer::Cloud(bank) => bank.build(builder),
            Layer::Peaks(range) => range.build(builder, Skyline::of(character)),
        }
    }
    sky::build(builder);
}
