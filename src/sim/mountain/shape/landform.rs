//! The cliffs, spines, crevasses and ramps that places add to the ground.

use crate::{Fx, Interval, fx};

/// One thing that a place adds to the ground's height. It follows the bold way, and never reaches the safe one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landform {
    /// What it is.
    pub kind: LandformKind,
    /// The depths that it covers, without the face in which it may end.
    pub along: Interval,
    /// How high or how deep it is, in metres.
    pub height: Fx,
    /// Metres to the right of the bold way's middle, or of the only way's.
    pub offset: Fx,
}

/// The kinds of landform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandformKind {
    /// A bench across the hill that ends in a sheer drop.
    Cliff,
    /// Lifts the bold way, and falls away on both sides of it.
    Spine,
    /// Sheer walls on both sides of the bold way. The roof is only drawn, since nothing can reach it.
    Cave,
    /// A slot across the hill, from which a rider must be rescued.
    Crevasse,
    /// A sheer cut across the hill, and level ground from its foot out to the slope again.
    Road,
    /// A rounded mound that ends in a drop.
    Pillow,
    /// A built take-off.
    Ramp,
}

/// Where a point lies, for a landform.
#[derive(Clone, Copy)]
pub(super) struct LandformPoint {
    pub depth: Fx,
    /// Metres to the right of the bold way's middle.
    pub across: Fx,
    /// Metres outside the bold way's floor; negative on it.
    pub off_bold: Fx,
    /// The same for the safe way.
    pub off_safe: Fx,
}

/// What landforms make of a point.
#[derive(Clone, Copy, Default)]
pub(in crate::mountain) struct LandformSample {
    pub height: Fx,
    /// Air taken from here is a jump.
    pub launches: bool,
    /// It is down in a crevasse.
    pub is_chasm: bool,
    /// It is on a road.
    pub is_road: bool,
    /// From 0 to 1: how much of the run's walls and the mountain's bumps a road has levelled.
    pub levelled: Fx,
}

/// A sheer face is this many metres from top to foot, as seen from above: more than a tick's travel.
const FACE: Fx = fx!(1.5);
/// What crosses the hill fades out between these distances from the bold way.
const BAND_END: Interval = Interval { from: fx!(75), to: fx!(110) };
/// A take-off begins this many metres before a lip.
const RUN_UP: Fx = fx!(8);
/// A rider who is less than this far below a crevasse's far rim gets over it.
const RIM: Fx = fx!(0.5);

impl Landform {
    /// Its run-up, its face and its ragged edges all lie within this many metres of the depths that it covers.
    pub(super) const SLACK: Fx = RUN_UP;

    /// Adds its part to `raised`.
    #[inline]
    pub(super) fn raise(&self, point: LandformPoint, raised: &mut LandformSample) {
        let Interval { from, to } = self.along;
        let aside = (point.across - self.offset).abs();
        let clear_of_safe_way = |metres: Fx| point.off_safe.ease(Fx::ONE, Fx::ONE + metres);
        let band = || Fx::ONE - BAND_END.ease(aside);
        let before_drop = |depth: Fx| Fx::ONE - (depth - to).ramp(Fx::ZERO, FACE);
        match self.kind {
            LandformKind::Cliff => {
                let depth = point.depth + ragged(point);
                let height = self.height * band() * clear_of_safe_way(fx!(9));
                raised.height += height * bench(self.along.ramp(depth)) * before_drop(depth);
                raised.launches |= height > Fx::ONE && depth > to - RUN_UP && depth < to + FACE;
            }
            LandformKind::Spine => {
                let rise = point.depth.ease(from, from + fx!(50)) * (Fx::ONE - point.depth.ease(to - fx!(56), to));
                let crest = Fx::ONE - point.off_bold.ease(Fx::ZERO, fx!(11)) * 2;
                let apron = Fx::ONE - point.off_bold.ease(fx!(11), fx!(36));
                raised.height += self.height * rise * crest * apron * clear_of_safe_way(fx!(12));
            }
            LandformKind::Cave => {
                let ends = point.depth.ease(from - fx!(4), from + fx!(4)) * before_drop(point.depth);
                let wall = point.off_bold.ramp(Fx::ZERO, FACE) * (Fx::ONE - point.off_bold.ease(fx!(4), fx!(20)));
                raised.height += self.height * ends * wall * clear_of_safe_way(fx!(8));
            }
            LandformKind::Crevasse => {
                let depth = point.depth + ragged(point);
                let slot = (depth - from).min(to - depth).ramp(Fx::ZERO, FACE);
                let sunk = self.height * slot * band() * point.off_safe.ramp(fx!(3), fx!(3) + FACE);
                raised.height -= sunk;
                raised.is_chasm |= sunk > RIM;
                raised.launches |= point.off_bold < Fx::ONE && depth > from - RUN_UP && depth < from + FACE;
            }
            LandformKind::Road => {
                let cut = (point.depth - from).ramp(Fx::ZERO, FACE) * (Fx::ONE - self.along.ramp(point.depth));
                let open = band() * point.off_safe.ramp(fx!(3), fx!(3) + FACE);
                raised.height -= self.height * cut * open;
                let verges = point.depth.ease(from - RUN_UP, from) * (Fx::ONE - point.depth.ease(to, to + RUN_UP));
                raised.levelled = verges * band() * point.off_safe.ease(fx!(3), fx!(10));
                raised.is_road |= open > Fx::HALF && self.along.contains(point.depth);
            }
            LandformKind::Pillow => {
                let height = self.height * (Fx::ONE - aside.ease(fx!(2.5), fx!(6.5))) * clear_of_safe_way(fx!(3));
                let rise = self.along.ramp(point.depth);
                let height = height * rise * (fx!(2) - rise) * before_drop(point.depth);
                raised.height += height;
                raised.launches |= height > Fx::HALF;
            }
            LandformKind::Ramp => {
                let width = Fx::ONE - aside.ease(fx!(4.5), fx!(7.5));
                let rise = self.along.ramp(point.depth);
                raised.height += self.height * width * rise * rise.mix(fx!(0.35), Fx::ONE) * before_drop(point.depth);
                raised.launches |= width > fx!(0.3) && point.depth > from && point.depth < to + FACE;
            }
        }
    }
}

/// From 0 to 1 as `share` is: it curves up for the first third, and then rises evenly to the lip.
fn bench(share: Fx) -> Fx {
    const CURVED: Fx = fx!(0.33);
    let risen = if share < CURVED { share.squared() / (CURVED * 2) } else { share - CURVED / 2 };
    risen / (Fx::ONE - CURVED / 2)
}

/// How far a natural edge wanders up or down the hill. It is straight across the bold way, so that a jump is fair.
fn ragged(point: LandformPoint) -> Fx {
    let waves = (point.across / 37).sin() * 2 + (point.across / 13).sin();
    waves * point.off_bold.ramp(Fx::ZERO, fx!(8))
}
