//! The trench that a board cuts in the snow, as strips of decals: a shaded groove between two raised lips.
//!
//! In close racing a rival's trench is quicker snow, and shines.

use super::airborne_snow_colour;
use super::contact::BoardContact;
use crate::batches::{Billboard, DecalCorner, PUFF_SHAPES, Puff};
use crate::camera::Camera;
use crate::math::{CosmeticRng, Ramp, SIDES};
use crate::palette::SPECTRE;
use crate::scene::DrawList;
use glam::{DVec3, FloatExt, Vec3, Vec4};
use std::collections::VecDeque;
use std::ops::Range;

/// Enough for all of a track that is still quick.
const MAX_POINTS: usize = 640;
/// The least metres between points.
const SPACING: f64 = 0.8;
/// A rider who moves this many metres at once has been put somewhere else, and their trail breaks.
const TELEPORT: f64 = 12.0;
/// The trail fades over its oldest points.
const FADE_WITH_AGE: Ramp = Ramp { zero_at: 0.0, one_at: 60.0 };
/// By metres from the eye.
const FADE_WITH_DISTANCE: Ramp = Ramp { zero_at: 130.0, one_at: 100.0 };
const LIPS_WITH_DISTANCE: Ramp = Ramp { zero_at: 24.0, one_at: 12.0 };
const CULLING_RADIUS: f32 = 3.0;

#[derive(Default)]
pub(super) struct Trail {
    /// Oldest first.
    points: VecDeque<TrailPoint>,
    /// How many have ever been fixed.
    laid: u32,
}

/// How a trail shows.
#[derive(Clone, Copy)]
pub(super) enum Sheen {
    Matt,
    /// It is quick snow for the followed rider. Light runs down it by this clock, in seconds.
    Slick(f32),
}

struct TrailPoint {
    position: DVec3,
    /// Unit vectors.
    right: Vec3,
    normal: Vec3,
    half_width: f32,
    /// Zero where the board was in the air.
    opacity: f32,
    /// The heights of the left lip and the right, in metres.
    lips: [f32; 2],
    /// About 1. No two lengths of a track are quite alike.
    unevenness: f32,
    /// Counted along the trail.
    number: u32,
}

/// The trail between two points, and how much of it shows, from 0 to 1.
struct Length<'a> {
    ends: [&'a TrailPoint; 2],
    fade: f32,
}

/// One end of a length of a strip, from its left edge to its right.
struct StripEnd {
    middle: Vec3,
    across: Vec3,
    colours: [Vec4; 2],
}

impl Trail {
    pub fn extend(&mut self, contact: &BoardContact) {
        let last_fixed = self.points.iter().rev().nth(1);
        let distance = last_fixed.map_or(SPACING, |point| point.position.distance(contact.position));
        if distance < SPACING {
            // The newest point moves with the board until it is far enough from the one before.
            self.points.pop_back();
        } else {
            self.laid += 1;
        }
        self.points.push_back(TrailPoint::new(contact, self.laid));
        if self.points.len() > MAX_POINTS {
            self.points.pop_front();
        }
    }

    pub fn queue_groove(&self, list: &mut DrawList, sheen: Sheen) {
        for Length { ends, fade } in self.lengths_in_view(list.camera, FADE_WITH_DISTANCE) {
            match sheen {
                Sheen::Matt => queue_strip(list, ends, |point, list| point.groove(list, fade)),
                Sheen::Slick(seconds) => {
                    queue_strip(list, ends, |point, list| point.slick(list, fade, seconds));
                    ends[0].queue_glint(list, fade, seconds);
                }
            }
        }
    }

    pub fn queue_lips(&self, list: &mut DrawList) {
        for Length { ends, fade } in self.lengths_in_view(list.camera, LIPS_WITH_DISTANCE) {
            for side in 0..SIDES.len() {
                queue_strip(list, ends, |point, list| point.lip(list, side, fade));
                ends[0].queue_crumbs(list, ends[1], side);
            }
        }
    }

    fn lengths_in_view(&self, camera: &Camera, with_distance: Ramp) -> impl Iterator<Item = Length<'_>> {
        let unused_points = MAX_POINTS - self.points.len();
        let pairs = self.points.iter().zip(self.points.iter().skip(1));
        pairs.enumerate().filter_map(move |(index, (older, newer))| {
            let from = camera.relative(older.position);
            if from.length_squared() > with_distance.zero_at.powi(2)
                || older.opacity + newer.opacity == 0.0
                || !camera.sees_sphere(from, CULLING_RADIUS)
                || older.position.distance(newer.position) > TELEPORT
            {
                return None;
            }
            let fade = FADE_WITH_AGE.at((unused_points + index) as f32) * with_distance.at(from.length());
            Some(Length { ends: [older, newer], fade })
        })
    }
}

#[inline(always)]
fn queue_strip(list: &mut DrawList, points: [&TrailPoint; 2], end: impl Fn(&TrailPoint, &DrawList) -> StripEnd) {
    const HARDNESS: f32 = 1.4;
    let [from, to] = [end(points[0], list), end(points[1], list)];
    let corner = |end: &StripEnd, side: usize| {
        DecalCorner::of_strip(end.middle + end.across * SIDES[side], SIDES[side], end.colours[side])
    };
    list.blended.queue_decal([corner(&from, 0), corner(&from, 1), corner(&to, 1), corner(&to, 0)], HARDNESS);
}

impl TrailPoint {
    /// A carve leaves a thin, deep line with its snow heaped to the outside, and a skid a wide, faint one.
    fn new(contact: &BoardContact, number: u32) -> Self {
        // Its half-width, in metres.
        const FLAT: f32 = 0.16;
        const ADDED_BY_SKID: f32 = 0.55;
        const ADDED_BY_LOOSENESS: f32 = 0.04;
        const TAKEN_BY_EDGE: f32 = 0.08;
        const OPACITY_LOST_TO_SKID: f32 = 0.45;
        // A lip's height, in metres.
        const LIP: f32 = 0.035;
        const LIP_ADDED_OUTSIDE: f32 = 0.06;
        const LIP_ADDED_BY_DEPTH: f32 = 0.07;
        const LIP_RAGGEDNESS: f32 = 0.5;
        const UNEVENNESS: f32 = 0.2;

        let &BoardContact { position, right, normal, sideways, edge, ref surface, .. } = contact;
        let half_width =
            FLAT + ADDED_BY_SKID * sideways + ADDED_BY_LOOSENESS * surface.looseness - TAKEN_BY_EDGE * edge;
        let opacity =
            if contact.on_snow { surface.trail_opacity * (1.0 - OPACITY_LOST_TO_SKID * sideways) } else { 0.0 };
        let mut rng = CosmeticRng::new(number.into());
        let lips = SIDES.map(|side| {
            let outside = contact.outside.dot(right * side).max(0.0);
            let height = LIP + LIP_ADDED_OUTSIDE * edge * outside + LIP_ADDED_BY_DEPTH * contact.deep;
            height * surface.looseness.min(1.0) * (1.0 + rng.jitter(LIP_RAGGEDNESS))
        });
        let unevenness = 1.0 + rng.jitter(UNEVENNESS);
        Self { position, right, normal, half_width, opacity, lips, unevenness, number }
    }

    /// The wall on the sun's side is in shade, and the other catches some light.
    fn groove(&self, list: &DrawList, fade: f32) -> StripEnd {
        const LIGHT_ON_FAR_WALL: f32 = 0.45;
        const DEPTH_OF_SHADE: f32 = 0.96;
        let daylight = list.daylight;
        let colour = |side: f32| {
            let light = (-side * self.right.dot(daylight.sun)).max(0.0) * LIGHT_ON_FAR_WALL;
            (daylight.shade * DEPTH_OF_SHADE).lerp(daylight.sunlit, light).extend(self.opacity * fade * self.unevenness)
        };
        let middle = list.camera.relative(self.position);
        StripEnd {
            middle,
            across: self.right * self.half_width * self.unevenness,
            colours: [colour(-1.0), colour(1.0)],
        }
    }

    /// A ridge beside the groove, which is bright on its sunny side.
    fn lip(&self, list: &DrawList, side: usize, fade: f32) -> StripEnd {
        const HALF_WIDTH_PER_HEIGHT: f32 = 1.1;
        const OPACITY_OVER_GROOVES: f32 = 0.65;
        const LIGHT_ON_SHADED_SIDE: f32 = 0.6;

        let height = self.lips[side];
        let half_width = height * HALF_WIDTH_PER_HEIGHT;
        let aside = self.right * SIDES[side] * (self.half_width + half_width / 2.0);
        let middle = list.camera.relative(self.position) + aside + self.normal * height / 2.0;
        let opacity = self.opacity * OPACITY_OVER_GROOVES * fade;
        let colour = |edge: f32| {
            let sunny = 0.5 + 0.5 * edge * self.right.dot(list.daylight.sun);
            let light = LIGHT_ON_SHADED_SIDE.lerp(1.0, sunny);
            list.daylight.shade.lerp(airborne_snow_colour(list.daylight), light).extend(opacity)
        };
        StripEnd { middle, across: self.right * half_width, colours: [colour(-1.0), colour(1.0)] }
    }

    /// Lumps of broken snow along a lip, as far as the `next` point.
    fn queue_crumbs(&self, list: &mut DrawList, next: &Self, side: usize) {
        const CRUMBS: f32 = 9.0;
        const WITH_DISTANCE: Ramp = Ramp { zero_at: 11.0, one_at: 7.0 };
        // In heights of the lip.
        const RADIUS: Range<f32> = 0.5..1.3;
        const STRAY: f32 = 1.6;
        const WEAR: f32 = 0.15;
        const LIGHT_UNDERNEATH: f32 = 0.25;

        let [from, to] = [self, next].map(|point| list.camera.relative(point.position));
        let opacity = WITH_DISTANCE.at(from.length());
        if opacity * self.opacity * next.opacity == 0.0 {
            return;
        }
        let height = self.lips[side];
        let mut rng = CosmeticRng::new(u64::from(self.number) * SIDES.len() as u64 + side as u64);
        for crumb in 0..(CRUMBS * list.quality.detail().particle_density) as u32 {
            let aside = self.right * SIDES[side] * (self.half_width + height * STRAY * rng.unit().powi(2));
            let billboard = Billboard {
                centre: from.lerp(to, rng.unit()) + aside + self.normal * height,
                radius: height * rng.within(RADIUS),
                streak: (to - from).normalize_or_zero() * height,
                top_colour: list.daylight.sunlit.extend(opacity),
                bottom_colour: list.daylight.shade.lerp(list.daylight.sunlit, LIGHT_UNDERNEATH).extend(opacity),
                hardness: 1.0,
            };
            list.blended.queue_puff(list.camera, Puff { billboard, shape: crumb % PUFF_SHAPES, wear: WEAR });
        }
    }

    /// A ribbon of polished snow, with pulses of light that run down it.
    fn slick(&self, list: &DrawList, fade: f32, seconds: f32) -> StripEnd {
        const HALF_WIDTH: f32 = 0.34;
        const OPACITY: f32 = 0.8;
        const POINTS_PER_PULSE: f32 = 7.0;
        const PULSES_PER_SECOND: f32 = 8.0;
        /// How far it is from the shade's colour towards that of ice.
        const ICINESS: f32 = 0.45;

        let pulse = (self.number as f32 / POINTS_PER_PULSE - seconds * PULSES_PER_SECOND).rem_euclid(1.0).powi(2);
        // A floodlight would turn it green.
        let iciness = ICINESS * (1.0 - list.daylight.darkness);
        let light = airborne_snow_colour(list.daylight);
        let colour = list.daylight.shade.lerp(SPECTRE * light, iciness).lerp(light, pulse);
        let opacity = if self.opacity > 0.0 { OPACITY * fade * self.unevenness } else { 0.0 };
        let middle = list.camera.relative(self.position);
        StripEnd { middle, across: self.right * HALF_WIDTH * self.unevenness, colours: [colour.extend(opacity); 2] }
    }

    fn queue_glint(&self, list: &mut DrawList, fade: f32, seconds: f32) {
        const WITH_DISTANCE: Ramp = Ramp { zero_at: 30.0, one_at: 18.0 };
        const RADIANS_PER_SECOND: f32 = 9.0;
        /// By the sine of its phase: each is dark for most of the time.
        const FLASH: Ramp = Ramp { zero_at: 0.55, one_at: 1.0 };
        // In metres.
        const ASIDE: f32 = 0.35;
        const OVER_SNOW: f32 = 0.1;
        const HALF_LENGTH: f32 = 0.22;
        /// It is a speck at any distance.
        const RADIUS_PER_METRE: f32 = 0.0022;
        const BRIGHTNESS: f32 = 1.3;

        let middle = list.camera.relative(self.position);
        let mut rng = CosmeticRng::new(self.number.into());
        let flash = FLASH.at((seconds * RADIANS_PER_SECOND + rng.jitter(std::f32::consts::PI)).sin());
        let opacity = flash * fade * WITH_DISTANCE.at(middle.length());
        if opacity > 0.0 {
            let colour = Vec3::splat(BRIGHTNESS).extend(opacity);
            list.queue_billboard(Billboard {
                centre: middle + self.right * rng.jitter(ASIDE) + self.normal * OVER_SNOW,
                radius: RADIUS_PER_METRE * middle.length(),
                streak: self.right.cross(self.normal) * HALF_LENGTH * flash,
                top_colour: colour,
                bottom_colour: colour,
                hardness: 1.5,
            });
        }
    }
}
