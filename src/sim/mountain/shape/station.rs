//! The run at one depth, and the ground that it gives across the hill.

use super::landform::{Landform, LandformPoint, LandformSample};
use super::plan::RunSection;
use crate::mountain::pipe;
use crate::{Fx, Interval, fx};

/// Beyond its walls, the ground returns to the mountain's own over this many metres.
const WALL_FADE: Fx = fx!(44);
/// The floor's tilt reaches at most this far from its middle.
const TILT_REACH: Fx = fx!(13);
/// Then it fades over this many metres.
const TILT_FADE: Fx = fx!(30);
/// The bold way cuts through the safe way's walls and tilt within this many metres of its floor.
const BOLD_CUT: Fx = fx!(7);
/// Metres beside the bold way that are still packed.
const BOLD_VERGE: Fx = fx!(0.8);
/// The run's line and profile fade out of the valley's sides between these distances from its middle.
const FAR_SIDES: Interval = Interval { from: fx!(150), to: fx!(460) };

/// The run at one depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub safe: Way,
    pub bold: Way,
    /// 1 where there is a bold way, and 0 elsewhere.
    pub fork: Fx,
    pub bold_half_width: Fx,
    pub bold_ice: Fx,
    pub section: RunSection,
    /// Metres above the mean plane.
    pub lift: Fx,
    /// The floor's rise per metre to the right.
    pub tilt: Fx,
    /// From -1 in a tight left bend to 1 in a tight right one.
    pub bend: Fx,
}

/// The middle of one way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub x: Fx,
    /// The cosine of its angle from the fall line, which turns a distance along `x` into one square to it.
    pub cosine: Fx,
}

/// What the shape makes of one point.
#[derive(Clone, Copy)]
pub(in crate::mountain) struct ShapeSample {
    /// Metres above the mean plane, without the valley's sides or the landforms.
    pub height: Fx,
    pub raised: LandformSample,
    /// Metres to the right of the valley's middle, which follows the run.
    pub in_valley: Fx,
    /// Metres outside the floor of the nearer way; negative on it.
    pub off_run: Fx,
    /// Metres into deep snow; negative on packed snow.
    pub off_packed: Fx,
    /// Whether the bold way is the nearer.
    pub is_bold: bool,
    /// As [`RunSection::wild`], there.
    pub wild: Fx,
    /// As [`RunSection::ice`], there.
    pub ice: Fx,
    /// It is near the lip of a halfpipe.
    pub is_vert: bool,
}

impl Station {
    /// The station that is `share` of the way to `next`.
    #[inline(always)]
    pub fn towards(&self, next: &Self, share: Fx) -> Self {
        let way = |from: Way, to: Way| Way { x: share.mix(from.x, to.x), cosine: share.mix(from.cosine, to.cosine) };
        Self {
            safe: way(self.safe, next.safe),
            bold: way(self.bold, next.bold),
            fork: share.mix(self.fork, next.fork),
            bold_half_width: share.mix(self.bold_half_width, next.bold_half_width),
            bold_ice: share.mix(self.bold_ice, next.bold_ice),
            section: self.section.towards(next.section, share),
            lift: share.mix(self.lift, next.lift),
            tilt: share.mix(self.tilt, next.tilt),
            bend: share.mix(self.bend, next.bend),
        }
    }

    /// Metres outside the safe way's floor; negative on it.
    #[inline(always)]
    pub fn off_safe(&self, x: Fx) -> Fx {
        (x - self.safe.x).abs() * self.safe.cosine - self.section.half_width
    }

    /// The same for the bold way.
    #[inline(always)]
    pub fn off_bold(&self, x: Fx) -> Fx {
        (x - self.bold.x).abs() * self.bold.cosine - self.bold_half_width
    }

    /// The ground at `x`, given the station's depth and the landforms that may reach it.
    #[inline(always)]
    pub fn sculpt(&self, x: Fx, depth: Fx, landforms: &[Landform]) -> ShapeSample {
        let section = &self.section;
        let off_safe = self.off_safe(x);
        let nearness = if x.abs() > FAR_SIDES.from { Fx::ONE - FAR_SIDES.ease(x.abs()) } else { Fx::ONE };
        let mut sculpted = ShapeSample {
            height: self.lift * nearness,
            raised: LandformSample::default(),
            in_valley: x - (self.safe.x + self.bold.x) / 2 * nearness,
            off_run: off_safe,
            off_packed: off_safe - section.verge,
            is_bold: false,
            wild: section.wild,
            ice: section.ice,
            is_vert: false,
        };
        let mut walls = Fx::ZERO;
        let mut tilt = self.tilt * (x - self.safe.x).within(TILT_REACH);
        if off_safe > Fx::ZERO {
            let climbed = (off_safe / section.wall_width).unit();
            walls = self.wall(x, climbed) * (Fx::ONE - (off_safe - section.wall_width).ease(Fx::ZERO, WALL_FADE));
            tilt *= Fx::ONE - off_safe.ease(Fx::ZERO, TILT_FADE);
            sculpted.is_vert = pipe::is_vert(section.vert, climbed);
        }

        let off_bold = self.off_bold(x);
        if self.fork > Fx::ZERO {
            let cut = self.fork * (Fx::ONE - off_bold.ease(Fx::ZERO, BOLD_CUT));
            walls *= Fx::ONE - cut;
            tilt *= Fx::ONE - cut * off_safe.ease(Fx::ZERO, BOLD_CUT * 2);
            sculpted.off_run = off_safe.min(off_bold);
            sculpted.off_packed = sculpted.off_packed.min(off_bold - BOLD_VERGE);
            sculpted.is_bold = off_bold < off_safe;
            if sculpted.is_bold {
                sculpted.ice = self.bold_ice;
            }
        }
        for landform in landforms {
            landform.raise(LandformPoint { depth, across: x - self.bold.x, off_bold, off_safe }, &mut sculpted.raised);
        }
        sculpted.height += (walls + tilt) * (Fx::ONE - sculpted.raised.levelled);
        sculpted
    }

    /// The height of the wall on the side that `x` is on, `climbed` of the way across it.
    #[inline(always)]
    fn wall(&self, x: Fx, climbed: Fx) -> Fx {
        let outside_of_bend = (self.bend * (self.safe.x - x).sign()).max(Fx::ZERO);
        let rounded = fx!(3) - climbed * 2;
        let height = self.section.wall + self.section.berm * outside_of_bend;
        pipe::rise(height, climbed) * self.section.vert.mix(rounded, Fx::ONE)
    }
}
