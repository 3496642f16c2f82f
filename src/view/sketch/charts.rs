//! The map and the side profile.

use super::picture::draw_knob;
use super::pointing::{CAPTION_HEIGHT, CHART_MARGIN};
use super::{Sketch, along};
use crate::math::{real, vector};
use crate::palette::{DYE, GOLD, GOOD, MIST, NIGHT, PAPER, SIGNAL, WARNING};
use crate::ui::{Align, Canvas, Rect, TextStyle};
use glam::{Vec2, Vec3, Vec3Swizzles};
use powderline_sim::rider::RiderMode;
use std::ops::Range;

/// A line of the whole course has this many pieces.
const PIECES: f32 = 160.0;
/// The top of the profile stands for this speed, in m/s.
const FASTEST: f32 = 46.0;
const CAPTION_STYLE: TextStyle = TextStyle::plain(12.5).colour(MIST).align(Align::Right);
const NUMBER_STYLE: TextStyle = TextStyle::plain(11.0).colour(MIST);
const NUMBER_OFFSET: Vec2 = Vec2::new(3.0, -6.0);
const KNOB_LABEL_STYLE: TextStyle = TextStyle::bold(12.5).centred().outlined();
const KNOB_LABEL_OFFSET: f32 = 29.0;

pub fn draw_map(canvas: &mut Canvas, sketch: &Sketch) {
    let frame = sketch.bench().map;
    canvas.fill(frame, NIGHT.extend(0.95));
    let scale = sketch.map_scale();
    let place = |progress: f32| scale.place(vector(sketch.station(progress).centre).xz());
    canvas.stroke(&[place(sketch.length()), place(sketch.run_out().end)], 2.0, MIST.extend(0.45));
    draw_track(canvas, sketch, &(0.0..sketch.length()), &place);
    canvas.disc(place(0.0), 3.5, GOOD.extend(1.0));
    canvas.fill(Rect::from_centre(place(sketch.length()), Vec2::splat(6.0)), PAPER.extend(1.0));
    let forward = Vec2::new(sketch.orbit.yaw.sin(), -sketch.orbit.yaw.cos());
    canvas.arrowhead(place(sketch.looking_at), forward * 6.0, GOLD.extend(1.0));
}

pub fn draw_profile(canvas: &mut Canvas, sketch: &Sketch) {
    let frame = sketch.bench().profile;
    let (shown, scale) = sketch.profile_scale();
    let place = |progress: f32| scale.place(Vec2::new(progress, real(sketch.station(progress).centre.y)));
    let foot = |point: Vec2| point.with_y(frame.max.y);
    let mut last = place(shown.start);
    for point in along(&shown, (shown.end - shown.start) / PIECES).map(place) {
        canvas.gradient([last, point], [foot(last), foot(point)], [NIGHT.lerp(DYE, 0.4), NIGHT.lerp(DYE, 0.08)]);
        last = point;
    }
    for ((start, section), number) in sketch.draft.placed().zip(1..) {
        if shown.contains(&real(start)) {
            let top = place(real(start));
            canvas.stroke(&[top, foot(top)], 1.0, MIST.extend(0.25));
            let number = format!("{number}");
            if place(real(start + section.length)).x - top.x > canvas.text_width(&number, NUMBER_STYLE) + CHART_MARGIN {
                canvas.text(&number, foot(top) + NUMBER_OFFSET, NUMBER_STYLE);
            }
        }
    }

    // The bot's speed is a line of its own, and its flights are marked over the snow.
    let under_caption = frame.height() - 2.0 * CAPTION_HEIGHT;
    let mut last: Option<Vec2> = None;
    for point in sketch.trace.iter().filter(|point| shown.contains(&point.progress)) {
        let snow = place(point.progress);
        let at = snow.with_y(frame.max.y - under_caption * (point.speed / FASTEST).min(1.0));
        if last.is_none_or(|last| at.x - last.x > 2.0) {
            canvas.stroke(&[last.unwrap_or(at), at], 1.5, point.colour().extend(0.9));
            last = Some(at);
        }
        if point.mode == RiderMode::Air {
            canvas.fill(Rect::from_centre(snow - Vec2::Y * (3.0 + point.lift), Vec2::splat(2.0)), GOLD.extend(1.0));
        }
    }
    draw_track(canvas, sketch, &shown, &place);
    if shown.contains(&sketch.looking_at) {
        canvas.arrowhead(foot(place(sketch.looking_at)) - Vec2::Y * 4.0, Vec2::NEG_Y * 6.0, GOLD.extend(1.0));
    }
    let caption = CAPTION_STYLE.max_width(frame.width() - 2.0 * CHART_MARGIN);
    canvas.text(&sketch.caption, frame.at(1.0, 0.0) + Vec2::new(-CHART_MARGIN, CAPTION_HEIGHT), caption);
    let knob = sketch.grade_knob();
    canvas.stroke(&[knob.with_y(frame.min.y + CAPTION_HEIGHT * 2.0), foot(knob)], 1.5, SIGNAL.extend(0.7));
    draw_knob(canvas, knob);
    let inwards = (frame.centre().x - knob.x).signum();
    canvas.text("Grade", knob + Vec2::X * inwards * KNOB_LABEL_OFFSET, KNOB_LABEL_STYLE);
}

/// The stretch that is `shown`, with the chosen section and the faults picked out.
fn draw_track(canvas: &mut Canvas, sketch: &Sketch, shown: &Range<f32>, place: &dyn Fn(f32) -> Vec2) {
    let mut draw = |span: Range<f32>, width: f32, colour: Vec3| {
        let span = span.start.max(shown.start)..span.end.min(shown.end);
        if !span.is_empty() {
            let points: Vec<Vec2> = along(&span, (shown.end - shown.start) / PIECES).map(place).collect();
            canvas.stroke(&points, width, colour.extend(1.0));
        }
    };
    draw(shown.clone(), 2.0, PAPER);
    draw(sketch.span(sketch.chosen.section), 4.0, SIGNAL);
    for span in sketch.faulty_spans() {
        draw(span, 4.0, WARNING);
    }
    for fault in &sketch.inspection.faults {
        let progress = sketch.span(fault.section).start + fault.thing.map_or(0.0, |thing| real(thing.place().0));
        if shown.contains(&progress) {
            canvas.disc(place(progress), 5.5, PAPER.extend(1.0));
            canvas.disc(place(progress), 4.0, WARNING.extend(1.0));
        }
    }
}
