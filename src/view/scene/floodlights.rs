//! The lamp posts that stand along the run after dark, and the pools of light that they throw on it.

use super::DrawList;
use crate::batches::Billboard;
use crate::math::{Ramp, fixed, map_position, radians, transform};
use crate::models::Model;
use crate::palette::{DARK_STEEL, LAMPLIGHT, PAPER};
use crate::run_shape::{WAYS, line_offset, outer_edge, snow_at};
use glam::{DVec3, Mat4, Quat, Vec3, Vec4};
use powderline_sim::{Ground, SnowFlag};

/// Metres along the run from one lamp to the next. They stand on its two sides by turns.
const SPACING: f64 = 32.0;
/// How many lamps light the snow at once: `lighting.glsl` has room for two sets of four.
const POOLS: usize = 8;
/// The posts that are drawn to either side of the middle of the view.
const POSTS_EACH_WAY: i32 = 10;
const POST_HEIGHT: f32 = 9.5;

/// The lamps near the eye. Each is worked out once, when it comes into reach.
#[derive(Default)]
pub(super) struct Floodlights {
    lamps: Vec<Lamp>,
}

#[derive(Clone, Copy)]
struct Lamp {
    /// Counted from the start line.
    number: i32,
    /// `None` where the post would stand on a face or in a crevasse.
    post: Option<Post>,
}

#[derive(Clone, Copy)]
struct Post {
    foot: DVec3,
    /// The middle of its pool.
    aim: DVec3,
    pool_radius: f32,
}

/// Four pools to a matrix, whose columns are their eye-relative `x`, their `z`, one over their squared radii, and their
/// strengths.
pub(super) type PoolUniforms = [Mat4; POOLS / 4];

impl Floodlights {
    /// Queues the posts, and gives the pools that the shaders should light.
    pub fn queue(&mut self, list: &mut DrawList) -> PoolUniforms {
        /// By how many lamps one is from the middle of the view.
        const POOL_STRENGTH: Ramp = Ramp { zero_at: POOLS as f32 / 2.0, one_at: POOLS as f32 / 2.0 - 1.6 };
        /// Light past 1 is cut off, so this gives each pool an even middle and a clearer edge.
        const OVEREXPOSURE: f32 = 1.5;
        const POST_GROWTH: Ramp = Ramp { zero_at: POSTS_EACH_WAY as f32, one_at: POSTS_EACH_WAY as f32 - 2.0 };

        let mut pools = [Vec4::ZERO; POOLS];
        if list.daylight.darkness > 0.0 {
            let middle = middle_of_view(list) / SPACING;
            self.stream(list.ground, middle.round() as i32);
            for lamp in &self.lamps {
                let Some(post) = lamp.post else { continue };
                let from_middle = (f64::from(lamp.number) - middle).abs() as f32;
                post.queue(list, POST_GROWTH.at(from_middle));
                let strength = POOL_STRENGTH.at(from_middle);
                if strength > 0.0 {
                    let aim = list.camera.relative(post.aim);
                    let slot = lamp.number.rem_euclid(POOLS as i32) as usize;
                    pools[slot] = Vec4::new(aim.x, aim.z, post.pool_radius.powi(-2), strength * OVEREXPOSURE);
                }
            }
        }
        [0, 4].map(|first| {
            Mat4::from_cols(pools[first], pools[first + 1], pools[first + 2], pools[first + 3]).transpose()
        })
    }

    fn stream(&mut self, ground: &dyn Ground, middle: i32) {
        let wanted = middle - POSTS_EACH_WAY..=middle + POSTS_EACH_WAY;
        self.lamps.retain(|lamp| wanted.contains(&lamp.number));
        for number in wanted.filter(|&number| number >= 0) {
            if self.lamps.iter().all(|lamp| lamp.number != number) {
                self.lamps.push(Lamp { number, post: Post::place(ground, number) });
            }
        }
    }
}

/// The progress round which the pools are lit: some way ahead of an eye that looks down the run, and behind one that
/// looks back.
fn middle_of_view(list: &DrawList) -> f64 {
    const METRES_AHEAD: f32 = 72.0;
    let along = radians(list.ground.track(map_position(list.camera.eye)).forward);
    let facing = list.camera.forward.with_y(0.0).normalize_or_zero().dot(Vec3::new(along.sin(), 0.0, along.cos()));
    list.eye_progress() + f64::from(facing * METRES_AHEAD)
}

impl Post {
    fn place(ground: &dyn Ground, number: i32) -> Option<Self> {
        /// It stands this many metres outside the run.
        const SET_BACK: f64 = 2.0;
        /// Its pool lies this share of the way from its foot to the nearer racing line.
        const THROW: f64 = 0.7;
        const RADIUS_PER_METRE_THROWN: f32 = 1.15;
        // In metres. Where the run forks, each way has only every other lamp.
        const LEAST_RADIUS: f32 = 21.0;
        const LEAST_RADIUS_AT_A_FORK: f32 = 33.0;
        const FORKED_BEYOND: f64 = 18.0;

        let progress = f64::from(number) * SPACING;
        let side = if number % 2 == 0 { -1.0 } else { 1.0 };
        let foot = snow_at(ground, progress, outer_edge(ground, progress, side) + side * SET_BACK);
        if foot.sample.is(SnowFlag::Wall) || foot.sample.is(SnowFlag::Chasm) {
            return None;
        }
        // A course's line runs on past its end, where no snow is drawn.
        if ground.track(map_position(foot.position)).progress < fixed(progress - SPACING) {
            return None;
        }
        let [safe, bold] = WAYS.map(|way| side * line_offset(ground, progress, way));
        let aim = foot.position.lerp(snow_at(ground, progress, side * safe.max(bold)).position, THROW);
        let least_radius = if (safe - bold).abs() > FORKED_BEYOND { LEAST_RADIUS_AT_A_FORK } else { LEAST_RADIUS };
        let pool_radius = least_radius.max(aim.distance(foot.position) as f32 * RADIUS_PER_METRE_THROWN);
        Some(Self { foot: foot.position, aim, pool_radius })
    }

    /// A mast with a bar of lamps that leans over the run, and their glare. It is `grown` from 0 to 1.
    fn queue(&self, list: &mut DrawList, grown: f32) {
        // In metres.
        const MAST_RADIUS: f32 = 0.11;
        const SUNK: f32 = 1.5;
        const ARM: f32 = 1.3;
        const HOOD: Vec3 = Vec3::new(0.85, 0.13, 0.3);
        const CULLING_RADIUS: f32 = 12.0;
        /// The radius and the opacity of the lamp's core, and of the halo round it.
        const GLARE: [(f32, f32); 2] = [(0.62, 1.0), (3.0, 0.42)];
        /// The core never looks smaller than this many radians, so that a string of lamps shows far down the run.
        const LEAST_ANGLE: f32 = 0.006;
        /// About how strong its own pool is where it stands.
        const POOL_AT_THE_POST: f32 = 0.25;

        let foot = list.camera.relative(self.foot);
        if grown <= 0.0 || !list.camera.sees_sphere(foot, CULLING_RADIUS) {
            return;
        }
        let inwards = (self.aim - self.foot).as_vec3().with_y(0.0).normalize_or(Vec3::X);
        let top = foot + Vec3::Y * POST_HEIGHT * grown;
        let head = top + (inwards + Vec3::Y * 0.3) * ARM * grown;
        list.models.queue_rod(foot - Vec3::Y * SUNK, top, MAST_RADIUS, DARK_STEEL);
        list.models.queue_rod(top, head, MAST_RADIUS * 0.7, DARK_STEEL);
        let turn = Quat::from_rotation_y(inwards.x.atan2(inwards.z));
        list.models.queue(Model::Block, transform(HOOD * grown, turn, head), DARK_STEEL);

        let lamp = head - Vec3::Y * 0.3;
        let scale = (lamp.length() * LEAST_ANGLE / GLARE[0].0).max(1.0);
        // Billboards take the light of the pool that they are over, which this one must not.
        let own_light = Vec3::ONE.lerp(list.daylight.floodlight_gain(), POOL_AT_THE_POST).recip();
        for ((radius, opacity), colour) in GLARE.into_iter().zip([PAPER * 1.6, LAMPLIGHT.lerp(PAPER, 0.2) * 1.3]) {
            let colour = (colour * own_light).extend(opacity * grown * list.daylight.floodlights);
            list.queue_billboard(Billboard {
                centre: lamp - lamp.normalize_or_zero() * HOOD.x,
                radius: radius * scale,
                streak: Vec3::ZERO,
                top_colour: colour,
                bottom_colour: colour,
                hardness: 1.0,
            });
        }
    }
}
