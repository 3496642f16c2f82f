//! The tiny houses on the valley's floor: a town by the lake, hamlets beyond it, and the lamps of the road between.

use super::relief::{self, Relief};
use crate::math::CosmeticRng;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// One corner of the square in which a house, or its light, is drawn.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct HouseVertex {
    /// Its place on the map, and then its altitude, in kilometres.
    place: Vec3,
    /// From 0 to 1. It chooses the colours.
    random: f32,
    /// From (-1, -1) to (1, 1).
    corner: Vec2,
    /// Against that of an ordinary house. A lamp has none.
    size: f32,
}

/// Four corners for each house that can be seen.
pub(super) fn build(relief: &Relief) -> Vec<HouseVertex> {
    const TOWN_RADIUS: f32 = 1.1;
    const HAMLETS: usize = 16;
    const HAMLET_RADIUS: f32 = 0.25;
    const HAMLET_HOUSES: usize = 12;
    const ROAD: Range<f32> = 5.0..16.0;
    const ROAD_LAMPS: usize = 130;
    /// The road keeps this far from the valley's middle, on the town's side.
    const ROAD_ASIDE: f32 = 0.55;

    let vista = &relief.vista;
    let mut town = TownBuilder { relief, rng: CosmeticRng::new(vista.seed), houses: Vec::new() };
    town.add_cluster(vista.town(), TOWN_RADIUS, vista.houses);
    for _ in 0..HAMLETS {
        let ahead = town.rng.within(ROAD);
        let aside = town.rng.jitter(vista.valley_half_width + 1.2);
        town.add_cluster(Vec2::new(vista.valley_middle(ahead) + aside, ahead), HAMLET_RADIUS, HAMLET_HOUSES);
    }
    for lamp in 0..ROAD_LAMPS {
        let ahead = ROAD.start + (ROAD.end - ROAD.start) * lamp as f32 / ROAD_LAMPS as f32;
        let aside = vista.town_side * ROAD_ASIDE * vista.valley_half_width;
        town.add(Vec2::new(vista.valley_middle(ahead).midpoint(vista.river(ahead)) + aside, ahead), 0.0);
    }

    let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
    town.houses.iter().flat_map(|&house| corners.map(|corner| HouseVertex { corner, ..house })).collect()
}

struct TownBuilder<'a> {
    relief: &'a Relief,
    rng: CosmeticRng,
    houses: Vec<HouseVertex>,
}

impl TownBuilder<'_> {
    /// Houses are closest and largest in its middle.
    fn add_cluster(&mut self, centre: Vec2, radius: f32, houses: usize) {
        for _ in 0..houses {
            let out = self.rng.unit();
            let at = centre + Vec2::from_angle(self.rng.within(0.0..TAU)) * out * radius;
            let size = self.rng.within(0.7..1.2) + 0.3 * (1.0 - out);
            self.add(at, size);
        }
    }

    /// Nothing is built in the lake, high on a mountain or out of sight.
    fn add(&mut self, at: Vec2, size: f32) {
        const ALTITUDES: Range<f32> = 0.002..0.45;
        const SIGHT_LINE: [f32; 5] = [0.6, 0.72, 0.82, 0.9, 0.96];

        let altitude = self.relief.altitude(at);
        let rise = relief::rise(at.length(), altitude);
        let is_clear = |share: f32| relief::rise(at.length() * share, self.relief.altitude(at * share)) < rise;
        if ALTITUDES.contains(&altitude) && SIGHT_LINE.into_iter().all(is_clear) {
            let random = self.rng.unit();
            self.houses.push(HouseVertex { place: at.extend(altitude), random, corner: Vec2::ZERO, size });
        }
    }
}
