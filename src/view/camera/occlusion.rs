//! Occlusion culling against the snow, by an occlusion horizon: how high the snow stands in each direction.
//!
//! Hills and the valley's sides hide much of what lies beyond them, and a small triangle costs nearly as much hidden
//! as seen. Directions are columns of an upright picture, and each keeps its skyline for a number of depth slices.

use super::Camera;
use glam::{Mat3A, Vec3, Vec3A, Vec3Swizzles};

const COLUMNS: usize = 192;
/// There are four slices to each doubling of the depth, from [`NEAREST`] metres.
const SLICES: usize = 36;
const NEAREST: f32 = 4.0;
/// How far the skyline may dip between two columns, as a rise.
const DIP: f32 = 0.0015;
/// The columns reach at most this far to either side, for each metre of depth.
const WIDEST: f32 = 2.0;
const EMPTY_SKYLINE: Skyline = [f32::MIN; COLUMNS + 1];

/// The rise of the highest snow at each edge of a column.
type Skyline = [f32; COLUMNS + 1];

pub(crate) struct OcclusionCuller {
    /// Times a point, this gives its column, its rise and its depth, the first two still to be divided by the last.
    projection: Mat3A,
    /// For each depth slice, the skyline of the snow in that slice or nearer.
    skylines: Vec<Skyline>,
    /// Whether the view is wider than the columns, so that what lies beyond them may still show.
    cropped: bool,
}

/// Where a point lies in the upright picture. It is one vector, so that bounds are taken in one instruction.
#[derive(Clone, Copy)]
pub(crate) struct Projected(Vec3A);

impl Projected {
    #[inline(always)]
    fn column(self) -> f32 {
        self.0.x
    }

    /// How steeply the sight line climbs from the mean slope. Measured so, the run is level all round.
    #[inline(always)]
    fn rise(self) -> f32 {
        self.0.y
    }

    #[inline(always)]
    fn depth(self) -> f32 {
        self.0.z
    }
}

impl Default for OcclusionCuller {
    fn default() -> Self {
        Self { projection: Mat3A::IDENTITY, skylines: vec![EMPTY_SKYLINE; SLICES], cropped: false }
    }
}

impl OcclusionCuller {
    /// Starts a frame, and has `add_occluders` add its snow. `slope_normal` is that of the mean slope.
    pub fn rebuild(&mut self, camera: &Camera, slope_normal: Vec3, add_occluders: impl FnOnce(&mut Self)) {
        let ahead = camera.forward.with_y(0.0).normalize_or(Vec3::Z);
        let right = Vec3::new(ahead.z, 0.0, -ahead.x);
        // The picture's lower corners swing much further round than its middle, but nothing distant is there.
        let spreads = camera.corner_rays().map(|ray| ray.dot(right).abs() / ray.xz().dot(ahead.xz()).max(0.0));
        let half_width = spreads.into_iter().fold(0.0, f32::max);
        self.cropped = half_width > WIDEST;
        let across = (right / half_width.min(WIDEST) + ahead) * COLUMNS as f32 / 2.0;
        self.projection = Mat3A::from_cols(across.into(), slope_normal.into(), ahead.into()).transpose();

        self.skylines.fill(EMPTY_SKYLINE);
        add_occluders(self);
        for slice in 1..SLICES {
            let nearer = self.skylines[slice - 1];
            for (rise, nearer_rise) in self.skylines[slice].iter_mut().zip(nearer) {
                *rise = rise.max(nearer_rise);
            }
        }
    }

    #[inline(always)]
    pub fn project(&self, point: Vec3) -> Projected {
        let undivided = self.projection * Vec3A::from(point);
        Projected(undivided / Vec3A::new(undivided.z, undivided.z, 1.0))
    }

    /// Adds a line that lies on the drawn snow, or under it.
    #[inline(always)]
    pub fn add_occluder(&mut self, a: Projected, b: Projected) {
        if a.depth().min(b.depth()) < NEAREST {
            return;
        }
        let [left, right] = if a.column() < b.column() { [a, b] } else { [b, a] };
        let first = (left.column() + 1.0) as usize;
        let end = ((right.column() + 1.0) as usize).min(COLUMNS + 1);
        let gradient = (right.rise() - left.rise()) / (right.column() - left.column());
        let skyline = &mut self.skylines[depth_slice(a.depth().max(b.depth()))];
        for (rise, edge) in skyline[first.min(end)..end].iter_mut().zip(first..) {
            *rise = rise.max(left.rise() + gradient * (edge as f32 - left.column()) - DIP);
        }
    }

    /// Whether nearer snow hides all that lies between these corners, and beneath them.
    #[inline(always)]
    pub fn hides<const CORNERS: usize>(&self, corners: [Projected; CORNERS]) -> bool {
        let mut least = Projected(Vec3A::MAX);
        let mut most = Projected(Vec3A::MIN);
        for corner in &corners {
            least.0 = least.0.min(corner.0);
            most.0 = most.0.max(corner.0);
        }
        let Some(nearer_slice) = depth_slice(least.depth().max(0.0)).checked_sub(1) else { return false };
        if self.cropped && (least.column() < 0.0 || most.column() > COLUMNS as f32) {
            return false;
        }
        let edges = (least.column() as usize).min(COLUMNS)..=((most.column() + 1.0) as usize).min(COLUMNS);
        self.skylines[nearer_slice][edges].iter().all(|&rise| most.rise() < rise)
    }
}

/// A float's exponent and the two bits after it are a logarithm, in quarters of a doubling.
fn depth_slice(depth: f32) -> usize {
    const DROPPED_BITS: u32 = 21;
    let logarithm = (depth / NEAREST).to_bits().saturating_sub(1.0_f32.to_bits()) >> DROPPED_BITS;
    (logarithm as usize).min(SLICES - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::{FollowCamera, FollowSettings, Followed, Framing, Subject};
    use crate::math::CosmeticRng;
    use powderline_fixtures::Strip;
    use powderline_sim::fx;

    const GRADE: f32 = 0.4;

    fn over_slope(x: f32, z: f32, above: f32) -> Vec3 {
        Vec3::new(x, above - GRADE * z, z)
    }

    fn random_camera(rng: &mut CosmeticRng) -> Camera {
        let subject = Subject { heading: rng.jitter(0.8), ..Subject::default() };
        let settings = FollowSettings::plain(Framing::Chase, rng.within(0.45..4.0));
        let mut follower = FollowCamera::default();
        follower.follow(Followed { subject, ..Followed::default() }, &Strip::new(fx!(0.4)), settings, 1.0);
        follower.camera
    }

    /// Whether the sight line to `point` passes under the line from `a` to `b`.
    fn passes_under(a: Vec3, b: Vec3, point: Vec3) -> bool {
        let [side_of_a, side_of_b] = [a, b].map(|end| point.xz().perp_dot(end.xz()));
        let crossing = a.lerp(b, side_of_a / (side_of_a - side_of_b));
        let share = crossing.xz().dot(point.xz()) / point.xz().length_squared();
        side_of_a * side_of_b <= 0.0 && (0.0..1.0).contains(&share) && point.y * share < crossing.y
    }

    #[test]
    fn it_hides_most_of_what_lies_behind_a_ridge_and_nothing_else() {
        let mut rng = CosmeticRng::new(1);
        let mut culled = 0;
        let mut behind = 0;
        for _ in 0..100 {
            let camera = random_camera(&mut rng);
            let distance = rng.within(40.0..300.0);
            let slant = rng.jitter(0.3);
            let ridge: Vec<Vec3> = (-20..=20)
                .map(|step| step as f32 * distance / 12.0)
                .map(|x| over_slope(x, distance + x * slant, rng.within(0.0..distance / 100.0)))
                .collect();
            let mut culler = OcclusionCuller::default();
            culler.rebuild(&camera, Vec3::new(0.0, 1.0, GRADE).normalize(), |culler| {
                for ends in ridge.windows(2) {
                    culler.add_occluder(culler.project(ends[0]), culler.project(ends[1]));
                }
            });
            let points = (0..300).map(|_| over_slope(rng.jitter(600.0), rng.within(0.0..900.0), rng.jitter(15.0)));
            for point in points.filter(|&point| camera.sees_sphere(point, 0.0)) {
                let is_behind = ridge.windows(2).any(|ends| passes_under(ends[0], ends[1], point));
                let is_culled = culler.hides([culler.project(point)]);
                assert!(is_behind || !is_culled, "{point} shows over the ridge at {distance} m");
                culled += u32::from(is_culled);
                behind += u32::from(is_behind);
            }
        }
        assert!(behind > 1000 && culled > behind * 3 / 4, "{culled} of {behind}");
    }
}
