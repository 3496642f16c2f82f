//! How high the snow stands in each direction from the eye, so that what lies behind it need not be drawn.
//!
//! Hills and the valley's sides hide much of what lies beyond them, and a small triangle costs nearly as much hidden
//! as seen. Directions are columns of an upright picture, and each keeps its skyline at a number of depths.

use super::camera::Camera;
use glam::{Mat3A, Vec3, Vec3A, Vec3Swizzles};

const COLUMNS: usize = 192;
/// There are four rings to each doubling of the depth, from [`NEAREST`] metres.
const RINGS: usize = 36;
const NEAREST: f32 = 4.0;
/// How far the skyline may dip between two columns, as a rise.
const DIP: f32 = 0.0015;
/// The columns reach at most this far to either side, for each metre of depth.
const WIDEST: f32 = 2.0;

pub(super) struct Horizon {
    /// Times a point, these give its column, its rise and its depth, the first two still to be divided by the last.
    axes: Mat3A,
    /// For each ring and each edge of a column, the rise of the highest snow in that ring or nearer.
    skylines: Vec<[f32; COLUMNS + 1]>,
    /// Whether the view is wider than the columns, so that what lies beyond them may still show.
    cropped: bool,
}

/// Where a point lies in the upright picture: its column, its rise and its depth. The rise is how steeply the sight line
/// to it climbs from the mean slope. Measured so, the run is level all round.
pub(super) type Spot = Vec3A;

/// A float's exponent and the two bits after it are a logarithm.
fn ring(depth: f32) -> usize {
    (((depth / NEAREST).to_bits().saturating_sub(1.0_f32.to_bits()) >> 21) as usize).min(RINGS - 1)
}

impl Default for Horizon {
    fn default() -> Self {
        Self { axes: Mat3A::IDENTITY, skylines: vec![[f32::MIN; COLUMNS + 1]; RINGS], cropped: false }
    }
}

impl Horizon {
    /// Starts again, and has `trace` add the snow. `level` is the normal of the mean slope.
    pub fn survey(&mut self, camera: &Camera, level: Vec3, trace: impl FnOnce(&mut Self)) {
        let ahead = camera.forward.with_y(0.0).normalize_or(Vec3::Z);
        let right = Vec3::new(ahead.z, 0.0, -ahead.x);
        // The picture's lower corners swing much further round than its middle, but nothing distant is there.
        let half_width = camera.corners().map(|ray| ray.dot(right).abs() / ray.xz().dot(ahead.xz()).max(0.0));
        let half_width = half_width.into_iter().fold(0.0, f32::max);
        self.cropped = half_width > WIDEST;
        let across = (right / half_width.min(WIDEST) + ahead) * COLUMNS as f32 / 2.0;
        self.axes = Mat3A::from_cols(across.into(), level.into(), ahead.into()).transpose();
        self.skylines.fill([f32::MIN; COLUMNS + 1]);
        trace(self);
        for ring in 1..RINGS {
            let nearer = self.skylines[ring - 1];
            self.skylines[ring].iter_mut().zip(nearer).for_each(|(rise, nearer)| *rise = rise.max(nearer));
        }
    }

    /// A point, given off the eye.
    #[inline(always)]
    pub fn spot(&self, point: Vec3) -> Spot {
        let along = self.axes * Vec3A::from(point);
        along / Vec3A::new(along.z, along.z, 1.0)
    }

    /// Adds a line that lies on the drawn snow, or under it.
    #[inline(always)]
    pub fn add(&mut self, a: Spot, b: Spot) {
        if a.z.min(b.z) < NEAREST {
            return;
        }
        let (left, right) = if a.x < b.x { (a, b) } else { (b, a) };
        let (first, end) = ((left.x + 1.0) as usize, ((right.x + 1.0) as usize).min(COLUMNS + 1));
        let (skyline, slope) = (&mut self.skylines[ring(a.z.max(b.z))], (right.y - left.y) / (right.x - left.x));
        for (rise, edge) in skyline[first.min(end)..end].iter_mut().zip(first..) {
            *rise = rise.max(left.y + slope * (edge as f32 - left.x) - DIP);
        }
    }

    /// Whether nearer snow hides all that lies between these corners, and beneath them.
    #[inline(always)]
    pub fn hides<const CORNERS: usize>(&self, corners: [Spot; CORNERS]) -> bool {
        let (least, most) =
            corners.iter().fold((Spot::MAX, Spot::MIN), |(least, most), &at| (least.min(at), most.max(at)));
        let Some(ring) = ring(least.z.max(0.0)).checked_sub(1) else { return false };
        if self.cropped && (least.x < 0.0 || most.x > COLUMNS as f32) {
            return false;
        }
        let edges = (least.x as usize).min(COLUMNS)..=((most.x + 1.0) as usize).min(COLUMNS);
        self.skylines[ring][edges].iter().all(|&rise| most.y < rise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::{Framing, Subject};
    use crate::math::Whim;
    use powderline_fixtures::Strip;
    use powderline_sim::fx;

    /// Whether the sight line to `point` passes under the line from `a` to `b`.
    fn passes_under([a, b]: [Vec3; 2], point: Vec3) -> bool {
        let [first, second] = [a, b].map(|end| point.xz().perp_dot(end.xz()));
        let crossing = a.lerp(b, first / (first - second));
        let share = crossing.xz().dot(point.xz()) / point.xz().length_squared();
        first * second <= 0.0 && (0.0..1.0).contains(&share) && point.y * share < crossing.y
    }

    #[test]
    fn it_hides_most_of_what_lies_behind_a_ridge_and_nothing_else() {
        let (mut whim, mut hidden, mut behind) = (Whim::new(1), 0, 0);
        for _ in 0..100 {
            let (mut camera, mut horizon) = (Camera::default(), Horizon::default());
            let subject = Subject { course: whim.around(0.8), ..Subject::default() };
            camera.follow(subject, &Strip::new(fx!(0.4)), Framing::Chase, whim.between(0.45, 4.0), false, 1.0);
            let slope = |x: f32, z: f32, above: f32| Vec3::new(x, above - 0.4 * z, z);
            let (range, slant) = (whim.between(40.0, 300.0), whim.around(0.3));
            let ridge: Vec<Vec3> = (-20..=20)
                .map(|step| step as f32 * range / 12.0)
                .map(|x| slope(x, range + x * slant, whim.between(0.0, range / 100.0)))
                .collect();
            horizon.survey(&camera, Vec3::new(0.0, 1.0, 0.4).normalize(), |horizon| {
                ridge.windows(2).for_each(|ends| horizon.add(horizon.spot(ends[0]), horizon.spot(ends[1])));
            });
            let points = (0..300).map(|_| slope(whim.around(600.0), whim.between(0.0, 900.0), whim.around(15.0)));
            for point in points.filter(|&point| camera.sees(point, 0.0)) {
                let truly = ridge.windows(2).any(|ends| passes_under([ends[0], ends[1]], point));
                let said = horizon.hides([horizon.spot(point)]);
                assert!(truly || !said, "{point} shows over the ridge at {range} m");
                (hidden, behind) = (hidden + u32::from(said), behind + u32::from(truly));
            }
        }
        assert!(behind > 1000 && hidden > behind * 3 / 4, "{hidden} of {behind}");
    }
}
