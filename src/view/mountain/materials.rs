//! What the mountain's ground is drawn as: where snow gives way to rock or blue ice, and where it is groomed.

use crate::math::{Ramp, real};
use crate::snow::CHUNK_SIZE;
use glam::{Vec2, Vec4};
use powderline_sim::mountain::{GroundComposition, LandformKind, PlaceKind, Region, RegionKind, Terrain};
use powderline_sim::{Fx, Interval, fx};

/// All that the materials depend on and that is the same right across the hill.
pub(super) struct MaterialRow {
    place: Option<PlaceKind>,
    /// From 0 in the open to 1 well under a cave's roof.
    roofed: f32,
}

/// One point of a row.
pub(super) struct Spot<'a> {
    pub makeup: &'a GroundComposition,
    /// The rise per metre of the ground.
    pub slope: Vec2,
    /// The steepest rise or fall of its landforms alone, along each axis, so that the brink of a face is part of it.
    pub raised_slope: Vec2,
}

/// How far a piste of the open slope has begun at a depth, from 0 to 1.
pub(super) fn piste(terrain: &Terrain, depth: Fx) -> f32 {
    const BY_METRES_INSIDE: Ramp = Ramp { zero_at: 0.0, one_at: 10.0 };
    let region = Region::at(terrain, depth);
    let inside = real((depth - region.from).min(region.to - depth));
    if region.kind == RegionKind::Piste { BY_METRES_INSIDE.at(inside) } else { 0.0 }
}

/// The materials of the open slope, `across` metres into a chunk. A `piste` runs down the chunk's middle.
#[inline(always)]
pub(super) fn on_open_slope(piste: f32, across: f32) -> Vec4 {
    const BY_METRES_ASIDE: Ramp = Ramp { zero_at: 30.0, one_at: 28.0 };
    Vec4::Z * piste * BY_METRES_ASIDE.at((across - CHUNK_SIZE / 2.0).abs())
}

impl MaterialRow {
    pub fn new(terrain: &Terrain, depth: Fx) -> Self {
        const ROOFED_BY_METRES_INSIDE: Ramp = Ramp { zero_at: -1.0, one_at: 6.0 };

        let cave = terrain.landforms(depth, depth).into_iter().find(|form| form.kind == LandformKind::Cave);
        let inside = |along: Interval| real((depth - along.from).min(along.to - depth));
        Self {
            place: terrain.place_at(depth).map(|place| place.kind),
            roofed: cave.map_or(0.0, |cave| ROOFED_BY_METRES_INSIDE.at(inside(cave.along))),
        }
    }

    /// As [`SnowShading::materials`](crate::snow::SnowShading::materials).
    #[inline(always)]
    pub fn at(&self, spot: &Spot) -> Vec4 {
        use PlaceKind::{CliffBand, Glacier, Pillows, Ridge};
        const CREVASSE_BY_HEIGHT: Ramp = Ramp { zero_at: 0.0, one_at: -3.5 };
        /// The glaze that a face has even at its brink.
        const ICE_FACE: f32 = 0.6;

        let makeup = spot.makeup;
        let off_packed = real(makeup.off_packed);
        // No groomer can take these bold ways.
        let is_untouched = makeup.is_bold && matches!(self.place, Some(Pillows | Glacier | Ridge | CliffBand));
        let groomed = if is_untouched { 0.0 } else { 1.0 - real(makeup.wild) };
        let mut bareness = self.bareness(spot, off_packed);
        let mut glaze = 0.0;
        if matches!(self.place, Some(PlaceKind::Glacier | PlaceKind::IceCave)) {
            let sunk = CREVASSE_BY_HEIGHT.at(real(makeup.raised));
            let roofed = if makeup.is_bold && makeup.off_run < fx!(3) { self.roofed } else { 0.0 };
            bareness = bareness.max(sunk) * (1.0 - roofed);
            glaze = ICE_FACE + sunk.max(roofed) * (1.0 - ICE_FACE);
        }
        Vec4::new(bareness, glaze, groomed, makeup.is_road.into())
    }

    /// Snow slides off what is steep, unless it has been packed there to be ridden.
    #[inline(always)]
    fn bareness(&self, spot: &Spot, off_packed: f32) -> f32 {
        /// The whole mountain falls this way, so a slope down it counts for less than one across.
        const WEIGHTS: Vec2 = Vec2::new(1.0, 0.55);
        const BY_SLOPE: Ramp = Ramp { zero_at: 0.8, one_at: 1.3 };
        const BY_METRES_OFF_PACKED: Ramp = Ramp { zero_at: 0.0, one_at: 2.0 };
        const BY_LANDFORM_SLOPE: Ramp = Ramp { zero_at: 0.7, one_at: 1.8 };
        const BY_RIDGE_FLANK: Ramp = Ramp { zero_at: 0.5, one_at: 1.2 };
        const RIDGE_FLANK: f32 = 0.85;

        let unpacked = BY_METRES_OFF_PACKED.at(off_packed);
        let steep = BY_SLOPE.at((spot.slope * WEIGHTS).length()) * unpacked;
        let sheer = BY_LANDFORM_SLOPE.at(spot.raised_slope.length()).max(steep);
        match self.place {
            Some(PlaceKind::Halfpipe | PlaceKind::BankedSlalom | PlaceKind::BigAir) => 0.0,
            Some(PlaceKind::Ridge) => sheer.max(BY_RIDGE_FLANK.at(spot.raised_slope.x) * unpacked * RIDGE_FLANK),
            _ => sheer,
        }
    }
}
