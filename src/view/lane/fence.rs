//! What marks the way: the fence with its banners, the dye on the lane's edges, and signs before corners.

use super::crowd;
use super::relief::Relief;
use super::transect::Transect;
use crate::math::{fixed, real, smoothstep};
use crate::models::Model;
use crate::palette::{DARK_STEEL, DYE, GOLD, NIGHT, PAPER, SIGNAL, WARNING};
use crate::prints::{Motif, Print};
use crate::scene::Frame;
use glam::{Affine3A, Vec2, Vec3, Vec4};
use powderline_sim::Fx;
use powderline_sim::course::Corner;
use powderline_sim::tuning::FENCE_HEIGHT;
use std::ops::Range;

/// Metres between posts.
pub(super) const PANEL: f32 = 4.0;
/// Each side of the track, and its colour.
const SIDES: [(f32, Vec3); 2] = [(-1.0, DYE), (1.0, SIGNAL)];
/// A tuck's top speed in m/s, over the root of the slope; and what eight crates add to it.
const TUCK: (f32, f32) = (68.0, 26.0);

/// The numbers of the posts that begin a panel in a range of progress.
pub(super) fn posts(relief: &Relief, along: Range<f32>) -> Range<i32> {
    let post = |progress: f32| (progress.clamp(relief.reach.start, relief.reach.end) / PANEL) as i32;
    post(along.start)..post(along.end)
}

/// What hangs on the panel after a post, if anything does.
pub(super) fn banner(relief: &Relief, post: i32, side: f32, line: &Transect) -> Option<Print> {
    let colour = SIDES[usize::from(side > 0.0)].1;
    match post.rem_euclid(if crowd::stands(relief, line.progress) { 4 } else { 8 }) {
        _ if real(line.station.curvature) * side < -0.009 => Some((Motif::Chevrons, colour, PAPER)),
        0 => Some((Motif::Name, PAPER, colour)),
        1 | 7 => Some((Motif::Blank, colour, colour)),
        2 if crowd::stands(relief, line.progress) => Some((Motif::Name, NIGHT, PAPER)),
        3 if crowd::stands(relief, line.progress) => Some((Motif::Blank, colour, colour)),
        _ => None,
    }
}

pub(super) fn put(frame: &mut Frame, relief: &Relief, along: Range<f32>) {
    let (height, posts) = (real(FENCE_HEIGHT), posts(relief, along));
    let line = |post: i32| Transect::new(relief, post as f32 * PANEL, frame.camera.eye);
    let lines: Vec<Transect> = (posts.start..=posts.end).map(line).collect();
    let (timbered, dyed) = (frame.quality.pine_detail().0 * 1.3, frame.quality.lane_shadows());
    for (post, pair) in posts.zip(lines.windows(2)) {
        for (side, colour) in SIDES {
            let [from, to] = [0, 1].map(|end| pair[end].at(side * pair[end].fence));
            let (middle, along, range) = (from.midpoint(to), (to - from) / 2.0, from.length());
            let hung = banner(relief, post, side, &pair[0]);
            // A tape runs along the top, where no banner does.
            let depth = if hung.is_some() { 0.55 } else { 0.09 + range * 0.0006 };
            let print = hung.unwrap_or((Motif::Blank, colour, colour));
            frame.prints.put(middle + Vec3::Y * (height - 0.08 - depth), along, Vec3::Y * depth, print);
            if range < timbered {
                let girth = smoothstep(range, timbered, timbered * 0.7).max(0.05);
                let (across, up) = (pair[0].right * girth, Vec3::Y * height);
                let foot = from + pair[0].right * side * 0.09;
                let shape = Affine3A::from_cols(across.into(), up.into(), (along * 2.0).into(), foot.into());
                frame.solids.put(if hung.is_some() { Model::Post } else { Model::Rails }, shape, Vec3::ONE);
            }
            if range < dyed {
                let edge = |end: usize, across: f32| {
                    let at =
                        pair[end].at(side * pair[end].half_width + across * (0.3 + pair[end].middle.length() * 0.003));
                    (at, Vec2::X * across, dye(frame, colour, smoothstep(at.length(), dyed, dyed * 0.6) * 0.7))
                };
                let corners = [edge(0, -1.0), edge(0, 1.0), edge(1, 1.0), edge(1, -1.0)];
                frame.soft.mark(corners, 2.2);
            }
        }
    }
}

fn dye(frame: &Frame, colour: Vec3, strength: f32) -> Vec4 {
    (colour * frame.daylight.sunlit).extend(strength)
}

/// A band of dye across part of the lane, `depth` metres to either side of `progress`.
pub(super) fn put_band(
    frame: &mut Frame,
    relief: &Relief,
    progress: f32,
    across: Range<f32>,
    depth: f32,
    colour: Vec3,
) {
    let lines = [-depth, depth].map(|along| Transect::new(relief, progress + along, frame.camera.eye));
    let colour = dye(frame, colour, smoothstep(lines[0].middle.length(), 260.0, 150.0) * 0.65);
    let corner = |end: usize, offset: f32| (lines[end].at(offset), Vec2::X * (end as f32 * 2.0 - 1.0), colour);
    frame
        .soft
        .mark([corner(0, across.start), corner(0, across.end), corner(1, across.end), corner(1, across.start)], 2.5);
}

/// Puts the signs that stand in a range of progress, and the dye on its crests. With `crated`, riders have thrust.
pub(super) fn put_warnings(frame: &mut Frame, relief: &Relief, along: Range<f32>, crated: bool) {
    for lip in relief.course.crests().iter().map(|&lip| real(lip)).filter(|lip| along.contains(lip)) {
        let half_width = Transect::new(relief, lip, frame.camera.eye).half_width;
        for before in [3.0, 8.0, 13.0] {
            put_band(frame, relief, lip - before, -half_width..half_width, 1.2 - before * 0.05, DYE);
        }
    }
    // Sections that follow each other and turn the same way are one corner to a rider.
    let onward = |a: &Corner, b: &Corner| a.to == b.from && (a.turn > Fx::ZERO) == (b.turn > Fx::ZERO);
    let corners = relief.course.corners().chunk_by(onward);
    for parts in corners.filter(|parts| (along.start..along.end + 100.0).contains(&real(parts[0].from))) {
        let corner = &parts[0];
        let approach = real(relief.course.station(corner.from - fixed(40.0)).slope);
        let arrival = TUCK.0 * approach.sqrt() + TUCK.1 * f32::from(crated);
        let braked = parts.iter().any(|part| real(part.hold_speed) < arrival);
        if !braked && parts.iter().map(|part| real(part.turn).abs()).sum::<f32>() < 20.0 {
            continue;
        }
        let befores: &[f32] = if braked { &[75.0, 25.0] } else { &[25.0] };
        for progress in befores.iter().map(|before| real(corner.from) - before) {
            if along.contains(&progress) && progress > 25.0 {
                put_sign(frame, &Transect::new(relief, progress, frame.camera.eye), corner, braked);
            }
        }
    }
}

/// Chevrons on the outside of the turn. One that needs the brake has them in red on both sides, and says so.
fn put_sign(frame: &mut Frame, line: &Transect, corner: &Corner, braked: bool) {
    let way = real(corner.turn).signum();
    let (half, print) =
        if braked { (2.3, (Motif::Chevrons, WARNING, PAPER)) } else { (1.7, (Motif::Chevrons, GOLD, NIGHT)) };
    for side in [-way, way].into_iter().take(1 + usize::from(braked)) {
        let foot = line.at(side * (line.fence + half * 0.6));
        let (middle, up) = (foot + Vec3::Y * (3.6 + half * if braked { 1.3 } else { 0.2 }), Vec3::Y * half / 2.0);
        frame.prints.put(middle, line.right * way * half, up, print);
        if braked {
            frame.prints.put(middle - up * 1.8, line.right * half, up * 0.8, (Motif::Brake, PAPER, WARNING));
        }
        for leg in [-0.55, 0.55] {
            let aside = line.right * leg * half + line.forward * 0.2;
            frame.solids.put_between(Model::Rod, foot + aside - Vec3::Y, middle + aside, 0.09, DARK_STEEL);
        }
    }
}
