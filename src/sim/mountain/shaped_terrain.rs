//! The bare ground of the shaped mountain: the shape, with as much of the open slope's noise as it leaves.

use super::shape::{Leg, ShapeSample};
use super::terrain::{Cover, Terrain, Underlay, valley};
use crate::{ForkWay, Fx, Interval, SnowFlag, SnowSample, Surface, Vec2, fx};
use alloc::vec::Vec;

/// The shape's lie is measured over this many parts of a metre.
const STEPS_A_METRE: i32 = 4;
/// A landform that rises more than this per metre is a wall, not a slope.
const SHEER: Fx = fx!(1.3);
/// One that rises less than this is not near a wall.
const GENTLE: Fx = fx!(0.15);
/// Rolls and moguls return between these distances from the run.
const ROUGH_GROUND: Interval = Interval { from: fx!(6), to: fx!(30) };
/// The long undulation does so between these. On the run, the profile takes its place.
const UNDULATING_GROUND: Interval = Interval { from: fx!(20), to: fx!(120) };
/// Snow reaches its full depth this many metres beyond what is packed.
const DEEPENING: Fx = fx!(3);
/// Cover changes by this much for each metre across an edge, which is about what noise does.
const COVER_PER_METRE: Fx = fx!(0.08);
/// The cover of a surface that a place has laid.
const LAID: Fx = fx!(0.3);
/// A racing line of this curvature or more is a bend, through which a carve is paid.
const BEND: Fx = fx!(0.012);

/// What the ground is made of at one point, for whatever draws it.
#[derive(Clone, Copy, Debug)]
pub struct GroundComposition {
    /// As [`Terrain::cover`] gives it.
    pub cover: Cover,
    /// As [`Terrain::off_run`] gives it.
    pub off_run: Fx,
    /// Metres into deep snow; negative on packed snow.
    pub off_packed: Fx,
    /// From 0 where the run is groomed to 1 where it is left as it fell.
    pub wild: Fx,
    /// The metres that landforms add to the height.
    pub raised: Fx,
    /// Whether the bold way is the nearer.
    pub is_bold: bool,
    /// Whether it is on a road.
    pub is_road: bool,
}

impl Terrain {
    /// The makeup at each of `xs`, for each of `zs` in turn. The open slope has none.
    pub fn makeups(&self, xs: &[Fx], zs: &[Fx]) -> Option<Vec<GroundComposition>> {
        let shape = self.shape.as_ref()?;
        let mut makeups = Vec::with_capacity(xs.len() * zs.len());
        for &z in zs {
            let leg = shape.leg_at(z);
            let row = leg.row(z);
            for &x in xs {
                let sculpted = row.sculpt(x);
                makeups.push(GroundComposition {
                    cover: self.shaped_cover(&sculpted, Vec2::new(x, z)),
                    off_run: sculpted.off_run,
                    off_packed: sculpted.off_packed,
                    wild: sculpted.wild,
                    raised: sculpted.raised.height,
                    is_bold: sculpted.is_bold,
                    is_road: sculpted.raised.is_road,
                });
            }
        }
        Some(makeups)
    }

    pub(super) fn shaped_patch(&self, leg: &Leg, at: Vec2) -> SnowSample {
        let step = Fx::ratio(1, STEPS_A_METRE);
        let row = leg.row(at.z);
        let here = row.sculpt(at.x);
        let right = row.sculpt(at.x + step);
        let below = leg.row(at.z + step).sculpt(at.x);
        let slope =
            |of: fn(&ShapeSample) -> Fx| Vec2::new(of(&right) - of(&here), of(&below) - of(&here)) * STEPS_A_METRE;
        let landform_slope = slope(|sculpted| sculpted.raised.height);
        let is_wall =
            landform_slope.dot(landform_slope) > GENTLE.squared() && is_by_a_face(leg, at, here.raised.height);

        let mut underlay = underlay(&here);
        underlay.lie = slope(|sculpted| sculpted.height)
            + slope(|sculpted| sculpted.in_valley) * (valley(here.in_valley.abs()).1 * here.in_valley.sign());
        if !is_wall {
            underlay.lie += landform_slope;
        }
        let mut sample = self.snow(at, underlay, self.shaped_cover(&here, at).surface());
        if here.raised.is_road {
            sample.deep = Fx::ONE;
        } else if sample.surface() == Surface::Powder {
            sample.deep = (here.off_packed / DEEPENING).unit();
        }
        let curvature = leg.curvature(at.z, if here.is_bold { ForkWay::Bold } else { ForkWay::Safe });
        sample
            .with(SnowFlag::Launch, here.raised.launches || (row.is_rollover && here.off_packed < Fx::ZERO))
            .with(SnowFlag::Wall, is_wall)
            .with(SnowFlag::Chasm, here.raised.is_chasm)
            .with(SnowFlag::Vert, here.is_vert)
            .with(SnowFlag::BendsLeft, curvature < -BEND)
            .with(SnowFlag::BendsRight, curvature > BEND)
    }

    /// Off the run all is powder. On it, what a place lays is mixed with what the open slope has there.
    #[inline]
    pub(super) fn shaped_cover(&self, sculpted: &ShapeSample, at: Vec2) -> Cover {
        let mut cover = Cover { ice: sculpted.ice.mix(-LAID, LAID), powder: -LAID };
        if sculpted.wild > Fx::ZERO && sculpted.off_packed < DEEPENING {
            let natural = self.natural_cover(at);
            cover.ice = sculpted.wild.mix(cover.ice, natural.ice);
            cover.powder = sculpted.wild.mix(cover.powder, natural.powder);
        }
        Cover {
            ice: cover.ice.min(-(sculpted.off_run - Fx::HALF) * COVER_PER_METRE).max(-LAID),
            powder: cover.powder.max(sculpted.off_packed * COVER_PER_METRE).min(LAID),
        }
    }
}

/// Whether landforms that are `height` high at a point are sheer there or just beside it. The foot of a face must
/// count as the face, or the lie that is measured across it would be a ramp.
fn is_by_a_face(leg: &Leg, at: Vec2, height: Fx) -> bool {
    let steps = [Vec2::new(Fx::HALF, Fx::ZERO), Vec2::new(Fx::ZERO, Fx::HALF)];
    let rise = |to: Vec2| (leg.row(to.z).sculpt(to.x).raised.height - height).abs();
    let [across, down] = steps.map(|step| rise(at + step).max(rise(at - step)));
    Vec2::new(across, down).length() > SHEER / 2
}

/// What the noise lies on, without its lie.
#[inline(always)]
pub(super) fn underlay(sculpted: &ShapeSample) -> Underlay {
    Underlay {
        height: sculpted.height + sculpted.raised.height + valley(sculpted.in_valley.abs()).0,
        lie: Vec2::ZERO,
        undulation: UNDULATING_GROUND.ease(sculpted.off_run),
        roughness: ROUGH_GROUND.ease(sculpted.off_run).max(sculpted.wild) * (Fx::ONE - sculpted.raised.levelled),
    }
}
