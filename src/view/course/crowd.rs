//! The crowd behind the fences, and its placards. Nobody is remembered: each is worked out from where they stand.

use super::cross_section::CrossSection;
use crate::RaceView;
use crate::batches::{Banner, Motif};
use crate::math::{CosmeticRng, Ramp, SIDES, real, smoothstep};
use crate::models::Model;
use crate::palette::{BRIGHT_CLOTHS, CLOTHS, GOLD, NIGHT, PAPER, TIMBER, WARNING};
use crate::scene::DrawList;
use glam::{Affine3A, Mat3, Vec3};
use powderline_sim::{Course, Ground, StartKind};
use std::f32::consts::PI;
use std::ops::Range;

const ROWS: u64 = 4;
const ONE_PLACARD_IN: u64 = 19;
/// What the two faces of a placard say.
const PLACARD_FACES: [Banner; 2] = [
    Banner { motif: Motif::Faster, background: GOLD, foreground: NIGHT },
    Banner { motif: Motif::SlowDown, background: PAPER, foreground: WARNING },
];

/// How the crowd feels.
pub(super) struct CrowdMood {
    /// From 0 to 1.
    hype: f32,
    /// The progress of the rider whom it watches.
    rider_progress: f32,
    seconds: f32,
}

/// One of the crowd, before they are posed.
struct Spectator<'a> {
    section: &'a CrossSection,
    /// Unique along the course. All else about them comes from it.
    number: u64,
    /// Metres to the right of the lane's middle.
    offset: f32,
    /// How far they have come up out of the snow, from 0 to 1.
    grown: f32,
}

/// How a spectator stands in this frame.
struct SpectatorPose {
    transform: Affine3A,
    up: Vec3,
    scale: f32,
}

impl CrowdMood {
    pub fn new(view: &RaceView, seconds: f32) -> Self {
        /// The hype of a crowd that takes no part in the race, or whose rider has finished.
        const STEADY_HYPE: f32 = 0.7;

        let race = view.race();
        let judging = race.rules().crowd && race.runs()[view.focus].finish().is_none();
        let hype = if judging { real(race.hype(view.focus).level) } else { STEADY_HYPE };
        let [before, now] = view.frames.each_ref().map(|race| real(race.runs()[view.focus].progress));
        Self { hype, rider_progress: before + (now - before) * view.between, seconds }
    }
}

/// Whether people stand at this progress: all along a course that starts from gates, and round any other's finish.
pub(super) fn stands_at(course: &Course, progress: f32) -> bool {
    // In metres.
    const BEHIND_GATES: f32 = -16.0;
    const DOWN_RUN_OUT: f32 = 160.0;
    const ROUND_FINISH: Range<f32> = -40.0..64.0;

    let past_finish = progress - real(course.length());
    match course.start() {
        StartKind::Gate => progress >= BEHIND_GATES && past_finish < DOWN_RUN_OUT,
        StartKind::Sling => ROUND_FINISH.contains(&past_finish),
    }
}

/// Queues the people who stand in a span of progress. A *file* is those who stand one behind another.
pub(super) fn queue(list: &mut DrawList, course: &Course, span: &Range<f32>, mood: &CrowdMood) {
    /// They come up out of the snow, so that nobody pops in, and are whole by this share of the draw distance.
    const GROWN_BY: f32 = 0.75;

    let detail = list.quality.detail();
    let spacing = detail.crowd_spacing;
    for file in (span.start / spacing).ceil() as i64..(span.end / spacing).ceil() as i64 {
        let section = CrossSection::new(course, file as f32 * spacing, list.camera.eye);
        let grown = smoothstep(section.middle.length(), detail.crowd_distance, detail.crowd_distance * GROWN_BY);
        if grown > 0.0 && stands_at(course, section.progress) {
            for side in SIDES {
                queue_file(list, &section, file, side, grown, mood);
            }
        }
    }
}

fn queue_file(list: &mut DrawList, section: &CrossSection, file: i64, side: f32, grown: f32, mood: &CrowdMood) {
    /// Keeps the numbers of those behind the start positive.
    const FILES_BEFORE_START: i64 = 1000;
    // In metres.
    const FIRST_ROW_OUTSIDE_FENCE: f32 = 1.0;
    const ROW_SPACING: f32 = 1.15;
    const MIDDLE_OUTSIDE_FENCE: f32 = 2.5;
    const CULLING_RADIUS: f32 = 6.0;

    if !list.camera.sees_sphere(section.at(side * (section.fence + MIDDLE_OUTSIDE_FENCE)), CULLING_RADIUS) {
        return;
    }
    let first_number = ((file + FILES_BEFORE_START) as u64 * 2 + u64::from(side > 0.0)) * ROWS;
    for row in 0..ROWS {
        let offset = side * (section.fence + FIRST_ROW_OUTSIDE_FENCE + row as f32 * ROW_SPACING);
        Spectator { section, number: first_number + row, offset, grown }.queue(list, mood);
    }
}

impl Spectator<'_> {
    fn queue(&self, list: &mut DrawList, mood: &CrowdMood) {
        const KINDS: [Model; 4] =
            [Model::Spectator, Model::CheeringSpectator, Model::WavingSpectator, Model::PunchingSpectator];
        const COAT_DARKENING: Range<f32> = 0.0..0.2;

        let mut rng = CosmeticRng::new(self.number);
        let ahead_of_rider = self.section.progress - mood.rider_progress;
        let pose = self.pose(&mut rng, mood, ahead_of_rider);
        let has_placard = self.number.is_multiple_of(ONE_PLACARD_IN);
        let kind = KINDS[rng.within(0.0..KINDS.len() as f32) as usize % KINDS.len()];
        let model = if has_placard { Model::CheeringSpectator } else { kind };
        let (_name, cloth) = CLOTHS[rng.within(0.0..BRIGHT_CLOTHS) as usize];
        list.models.queue(model, pose.transform, cloth.lerp(NIGHT, rng.within(COAT_DARKENING)));
        if has_placard {
            self.queue_placard(list, &mut rng, &pose, ahead_of_rider);
        }
    }

    /// They face the eye, and hop and sway to a beat of their own.
    fn pose(&self, rng: &mut CosmeticRng, mood: &CrowdMood, ahead_of_rider: f32) -> SpectatorPose {
        // In metres.
        const STRAY_ALONG: f32 = 0.55;
        const STRAY_ACROSS: f32 = 0.25;
        const HOP: Range<f32> = 0.2..0.75;
        const RAISED: f32 = 0.25;
        // In radians.
        const BEAT_PER_SECOND: Range<f32> = 5.0..8.0;
        const BEAT_PHASE: Range<f32> = 0.0..6.0;
        const TURN_TO_LANE: Range<f32> = 0.0..0.6;
        const SCALE: Range<f32> = 0.88..1.14;
        // As shares of their height.
        const STRETCH: f32 = 0.08;
        const SWAY: f32 = 0.13;

        let along = self.section.along_snow() * rng.jitter(STRAY_ALONG);
        let foot = self.section.at(self.offset + rng.jitter(STRAY_ACROSS)) + along;
        let liveliness = liveliness(mood.hype, ahead_of_rider);
        let (beat, sway) = (mood.seconds * rng.within(BEAT_PER_SECOND) + rng.within(BEAT_PHASE)).sin_cos();
        let hop = beat.max(0.0) * liveliness * rng.within(HOP);

        let to_eye = -foot.with_y(0.0).normalize_or_zero();
        let facing = (self.towards_lane() * rng.within(TURN_TO_LANE) + to_eye).normalize_or(Vec3::X);
        let across = Vec3::Y.cross(facing);
        let up = Vec3::Y * (1.0 + STRETCH * beat * liveliness) + across * sway * SWAY * liveliness;
        let scale = rng.within(SCALE) * self.grown;
        let position = foot + Vec3::Y * (hop + RAISED * self.grown);
        SpectatorPose {
            transform: Affine3A::from_mat3_translation(Mat3::from_cols(across, up, facing) * scale, position),
            up,
            scale,
        }
    }

    /// It turns over as the rider comes by, and the back says the other thing.
    fn queue_placard(&self, list: &mut DrawList, rng: &mut CosmeticRng, pose: &SpectatorPose, ahead_of_rider: f32) {
        const TURN_TO_LANE: f32 = 0.5;
        // In metres.
        const TURNING: Ramp = Ramp { zero_at: 30.0, one_at: 12.0 };
        const TURNING_JITTER: f32 = 6.0;
        const HEIGHT: Range<f32> = 2.7..3.3;
        const HALF_WIDTH: f32 = 1.15;
        const HALF_HEIGHT: f32 = 0.6;
        const STICK_BOTTOM: f32 = 1.9;
        const STICK_TOP: f32 = 0.58;
        const STICK_RADIUS: f32 = 0.035;
        const STICK_DISTANCE: f32 = 50.0;

        let turned = TURNING.at(ahead_of_rider + rng.jitter(TURNING_JITTER));
        let face = (self.number / ONE_PLACARD_IN + u64::from(turned > 0.5)) % 2;
        let facing = (self.towards_lane() * TURN_TO_LANE - self.section.forward).normalize();
        let up = pose.up.normalize();
        let (sin, cos) = (turned * PI).sin_cos();
        let across = up.cross(facing) * cos + facing * sin;
        let centre = pose.transform.transform_point3(Vec3::Y * rng.within(HEIGHT));
        let banner = PLACARD_FACES[face as usize];
        list.banners.queue(centre, across * HALF_WIDTH * self.grown, up * HALF_HEIGHT * self.grown, banner);
        if centre.length() < STICK_DISTANCE {
            let bottom = centre - up * STICK_BOTTOM * pose.scale;
            list.models.queue_rod(bottom, centre - up * STICK_TOP * self.grown, STICK_RADIUS, TIMBER);
        }
    }

    fn towards_lane(&self) -> Vec3 {
        self.section.right * -self.offset.signum()
    }
}

/// How much somebody moves, from 0 to 1. A wave of it runs along with the rider.
fn liveliness(hype: f32, ahead_of_rider: f32) -> f32 {
    const WITHOUT_HYPE: f32 = 0.15;
    const ADDED_BY_HYPE: f32 = 0.85;
    const OUTSIDE_WAVE: f32 = 0.45;
    const ADDED_BY_WAVE: f32 = 0.55;
    const WAVE_BY_METRES: Ramp = Ramp { zero_at: 70.0, one_at: 15.0 };
    (WITHOUT_HYPE + ADDED_BY_HYPE * hype) * (OUTSIDE_WAVE + ADDED_BY_WAVE * WAVE_BY_METRES.at(ahead_of_rider.abs()))
}
