//! The crowd behind the fences, and its placards. Nobody is remembered: each is worked out from where they stand.

use super::relief::Relief;
use super::transect::Transect;
use crate::math::{Whim, real, smoothstep};
use crate::models::Model;
use crate::palette::{CLOTHS, GOLD, NIGHT, PAPER, TIMBER, WARNING};
use crate::prints::{Motif, Print};
use crate::scene::Frame;
use glam::{Affine3A, Mat3, Vec3};
use powderline_sim::{Ground, StartKind};
use std::f32::consts::PI;
use std::ops::Range;

const ROWS: u64 = 4;
/// One in this many holds a placard.
const PLACARDS: u64 = 19;
const WORDS: [Print; 2] = [(Motif::Faster, GOLD, NIGHT), (Motif::SlowDown, PAPER, WARNING)];

/// How the crowd feels.
pub(super) struct Mood {
    /// From 0 to 1.
    pub hype: f32,
    /// The progress of the rider whom it watches.
    pub rider: f32,
    pub seconds: f32,
}

/// Whether people stand at this progress: all along a derby, and round a stage's finish.
pub(super) fn stands(relief: &Relief, progress: f32) -> bool {
    let past = progress - real(relief.course.length());
    if relief.course.start() == StartKind::Gate {
        progress >= -16.0 && past < 160.0
    } else {
        (-40.0..64.0).contains(&past)
    }
}

pub(super) fn put(frame: &mut Frame, relief: &Relief, along: Range<f32>, mood: &Mood) {
    let (reach, spacing) = frame.quality.crowd();
    for file in (along.start / spacing).ceil() as i64..(along.end / spacing).ceil() as i64 {
        let line = Transect::new(relief, file as f32 * spacing, frame.camera.eye);
        // They come up out of the snow at the far end of the window, so that nobody pops in.
        let grown = smoothstep(line.middle.length(), reach, reach * 0.75);
        if grown == 0.0 || !stands(relief, line.progress) {
            continue;
        }
        for (side, hand) in [(-1.0, 0), (1.0, 1)] {
            if frame.camera.sees(line.at(side * (line.fence + 2.5)), 6.0) {
                for row in 0..ROWS {
                    let number = ((file + 1000) as u64 * 2 + hand) * ROWS + row;
                    put_fan(frame, &line, number, side * (line.fence + 1.0 + row as f32 * 1.15), grown, mood);
                }
            }
        }
    }
}

fn put_fan(frame: &mut Frame, line: &Transect, number: u64, offset: f32, grown: f32, mood: &Mood) {
    let (mut whim, ahead) = (Whim::new(number), line.progress - mood.rider);
    let stray = whim.around(0.55);
    let foot = line.at(offset + whim.around(0.25)) + line.forward.with_y(-real(line.station.slope)) * stray;
    // A wave runs ahead of the rider.
    let lively = (0.15 + 0.85 * mood.hype) * (0.45 + 0.55 * smoothstep(ahead.abs(), 70.0, 15.0));
    let (beat, sway) = (mood.seconds * whim.between(5.0, 8.0) + whim.between(0.0, 6.0)).sin_cos();
    let hop = beat.max(0.0) * lively * whim.between(0.2, 0.75);
    let facing = (line.right * -offset.signum() * whim.between(0.0, 0.6) - foot.with_y(0.0).normalize_or_zero())
        .normalize_or(Vec3::X);
    let (across, size) = (Vec3::Y.cross(facing), whim.between(0.88, 1.14) * grown);
    let up = Vec3::Y * (1.0 + 0.08 * beat * lively) + across * sway * 0.13 * lively;
    let shape = Affine3A::from_mat3_translation(
        Mat3::from_cols(across, up, facing) * size,
        foot + Vec3::Y * (hop + 0.25 * grown),
    );
    let holding = number.is_multiple_of(PLACARDS);
    let model = if whim.chance(0.62) || holding { Model::FANS[1] } else { Model::FANS[0] };
    let coat = CLOTHS[whim.between(0.0, 22.0) as usize].1.lerp(NIGHT, whim.between(0.0, 0.2));
    frame.solids.put(model, shape, coat);
    if holding {
        // It turns over as the rider comes by, and the back says the other thing.
        let turned = smoothstep(ahead + whim.around(6.0), 30.0, 12.0);
        let word = WORDS[((number / PLACARDS + u64::from(turned > 0.5)) % 2) as usize];
        let towards = (line.right * -offset.signum() * 0.5 - line.forward).normalize();
        let (sin, cos) = (turned * PI).sin_cos();
        let (up, middle) = (up.normalize(), shape.transform_point3(Vec3::Y * whim.between(2.7, 3.3)));
        let across = up.cross(towards) * cos + towards * sin;
        frame.prints.put(middle, across * 1.15 * grown, up * 0.6 * grown, word);
        if middle.length() < 50.0 {
            let stick = [middle - up * 1.9 * size, middle - up * 0.58 * grown];
            frame.solids.put_between(Model::Rod, stick[0], stick[1], 0.035, TIMBER);
        }
    }
}
