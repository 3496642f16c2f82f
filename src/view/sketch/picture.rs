//! What is drawn over the 3D course.

use super::pointing::{PIN_RISE, SEEN_WITHIN};
use super::{Sketch, TracePoint, along};
use crate::camera::Projection;
use crate::math::{real, vector};
use crate::palette::{BAD, DYE, GOLD, NIGHT, PAPER, SIGNAL, WARNING};
use crate::ui::{Canvas, Icon, KMH_PER_METRE_A_SECOND, Rect, TextStyle, speed_in_unit};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use powderline_sim::course::{Station, Thing};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::{COURSE_LEAD_IN, TICK_RATE};
use std::ops::Range;

/// Metres between the points of an outline.
const OUTLINE_STEP: f32 = 6.0;
/// The bot's speed is written at every so many points of its trace.
const POINTS_PER_SPEED: usize = 30;
/// A flight of fewer points than this is only a bump.
const SHORTEST_FLIGHT: usize = 4;

const KNOB_RADIUS: f32 = 9.0;
const PIN_RADIUS: f32 = 13.0;
const DOT_RADIUS: f32 = 3.0;
const TAG_STYLE: TextStyle = TextStyle::bold(12.5).centred();
const TAG_HEIGHT: f32 = 17.0;

pub fn draw(canvas: &mut Canvas, sketch: &Sketch) {
    let bench = sketch.bench();
    canvas.reserve(bench.map);
    let mut pen = Pen { canvas, sketch, projection: sketch.projection(), frame: bench.picture, near: near(sketch) };
    pen.outline(&(0.0..sketch.length()), NIGHT.extend(0.3), 1.0);
    let built = sketch.inspection.rideable.as_ref().map_or(0, |design| design.sections.len());
    if built < sketch.draft.sections.len() {
        // What is built may be out of sight from here, and the rules count the track beyond each end too.
        pen.ribbon(&(-real(COURSE_LEAD_IN)..sketch.span(built).start), DYE, 0.1);
        pen.ribbon(&(sketch.span(built).start..sketch.length()), DYE, 0.4);
        let run_out = sketch.run_out();
        pen.ribbon(&run_out, NIGHT, 0.2);
        if let Some(at) = pen.see(run_out.start.midpoint(run_out.end), 0.0, 0.0) {
            pen.tag("Run-out", at, NIGHT);
        }
    }
    let chosen = sketch.span(sketch.chosen.section);
    pen.ribbon(&chosen, SIGNAL, if sketch.chosen.thing.is_none() { 0.12 } else { 0.0 });
    for span in sketch.faulty_spans() {
        pen.ribbon(&span, WARNING, 0.55);
    }
    for (start, _) in sketch.draft.placed() {
        pen.cross_line(real(start));
    }
    pen.trace();
    pen.things();
    for (grip, at) in sketch.knobs() {
        draw_knob(pen.canvas, at);
        pen.tag(grip.label(), at - Vec2::Y * (KNOB_RADIUS + TAG_HEIGHT * 0.8), SIGNAL);
        pen.canvas.reserve(Rect::from_centre(at, Vec2::splat(2.0 * KNOB_RADIUS)));
    }
    for span in sketch.faulty_spans() {
        if let Some(at) = pen.see(span.start.midpoint(span.end), 0.0, 0.0) {
            pen.tag("Breaks a rule", at, WARNING);
        }
    }
    pen.flights();
    pen.speeds();
}

pub fn draw_knob(canvas: &mut Canvas, at: Vec2) {
    for (radius, colour) in [(KNOB_RADIUS + 1.5, NIGHT), (KNOB_RADIUS, PAPER), (KNOB_RADIUS - 3.0, SIGNAL)] {
        canvas.disc(at, radius, colour.extend(1.0));
    }
}

/// The progress outside which none of the track is near enough to be seen.
fn near(sketch: &Sketch) -> Range<f32> {
    let eye = sketch.orbit.eye().xz();
    let stations = sketch.inspection.stations();
    let is_near = |station: &&Station| vector(station.centre).xz().distance(eye) < SEEN_WITHIN;
    let [first, last] = [stations.iter().find(is_near), stations.iter().rfind(is_near)]
        .map(|station| station.map_or(0.0, |station| real(station.progress)));
    first..last
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    sketch: &'a Sketch<'a>,
    projection: Projection,
    frame: Rect,
    near: Range<f32>,
}

impl Pen<'_> {
    /// Where a place that is `lift` metres over the lane is drawn, unless it is out of sight.
    fn see(&self, progress: f32, offset: f32, lift: f32) -> Option<Vec2> {
        if !self.near.contains(&progress) {
            return None;
        }
        let position = self.sketch.position(progress, offset, lift);
        let is_near = position.xz().distance(self.projection.eye.xz()) < SEEN_WITHIN;
        self.projection.project(position).filter(|_| is_near)
    }

    fn see_point(&self, point: &TracePoint) -> Option<Vec2> {
        self.see(point.progress, point.offset, point.lift)
    }

    fn edges(&self, progress: f32) -> Option<[Vec2; 2]> {
        let half_width = real(self.sketch.station(progress).half_width);
        Some([self.see(progress, -half_width, 0.0)?, self.see(progress, half_width, 0.0)?])
    }

    fn line(&mut self, from: Option<Vec2>, to: Option<Vec2>, width: f32, colour: Vec3, opacity: f32) {
        if let Some((from, to)) = from.zip(to) {
            self.canvas.stroke(&[from, to], width, colour.extend(opacity));
        }
    }

    /// The lane's two edges at each end of each short piece of a stretch, where those are in sight.
    fn pieces(&self, span: &Range<f32>) -> Vec<[[Vec2; 2]; 2]> {
        let span = span.start.max(self.near.start)..span.end.min(self.near.end);
        let edges: Vec<_> = along(&span, OUTLINE_STEP).map(|progress| self.edges(progress)).collect();
        edges.windows(2).filter_map(|pair| Some([pair[0]?, pair[1]?])).filter(|_| !span.is_empty()).collect()
    }

    fn outline(&mut self, span: &Range<f32>, colour: Vec4, width: f32) {
        for [near, far] in self.pieces(span) {
            for side in 0..2 {
                self.canvas.stroke(&[near[side], far[side]], width, colour);
            }
        }
    }

    /// Tints a stretch of the lane, and outlines it.
    fn ribbon(&mut self, span: &Range<f32>, colour: Vec3, opacity: f32) {
        for [near, far] in self.pieces(span) {
            self.canvas.faded(opacity, |canvas| canvas.gradient(far, near, [colour; 2]));
        }
        self.outline(span, colour.extend(1.0), 2.5);
    }

    /// Marks where one section meets the next.
    fn cross_line(&mut self, progress: f32) {
        if let Some(ends) = self.edges(progress) {
            self.canvas.stroke(&ends, 1.5, NIGHT.extend(0.45));
        }
    }

    /// Words on a plate, unless they would be cut off or cover others.
    fn tag(&mut self, text: &str, at: Vec2, colour: Vec3) {
        let size = Vec2::new(self.canvas.text_width(text, TAG_STYLE) + TAG_HEIGHT * 0.6, TAG_HEIGHT);
        let plate = Rect::from_centre(at, size);
        if self.frame.encloses(plate) && self.canvas.is_free(plate.inset(2.0)) {
            self.canvas.panel(plate, colour.extend(0.92));
            self.canvas.text(text, at, TAG_STYLE.colour(if colour == GOLD { NIGHT } else { PAPER }));
        }
    }

    fn trace(&mut self) {
        let mut last = None;
        for point in self.sketch.trace {
            let at = self.see_point(point);
            if point.mode == RiderMode::Air {
                self.line(at, self.see(point.progress, point.offset, 0.0), 1.0, NIGHT, 0.35);
            }
            self.line(last, at, 2.5, point.colour(), 0.95);
            last = at;
        }
    }

    /// Says how long and how high each flight is, and where the bot falls.
    fn flights(&mut self) {
        for spell in self.sketch.trace.chunk_by(|a, b| a.mode == b.mode) {
            let Some(at) = self.see_point(&spell[spell.len() / 2]) else { continue };
            if spell[0].mode == RiderMode::Tumble {
                self.tag("The bot falls", at, WARNING);
            } else if spell[0].mode == RiderMode::Air && spell.len() >= SHORTEST_FLIGHT {
                let tenths = spell.len() as u32 * TracePoint::TICKS * 10 / TICK_RATE as u32;
                let metres = spell.iter().map(|point| point.lift).fold(0.0, f32::max).round() as u32;
                self.tag(&format!("{}.{} s, {metres} m up", tenths / 10, tenths % 10), at + Vec2::X * 52.0, GOLD);
            }
        }
    }

    fn speeds(&mut self) {
        for point in self.sketch.trace.iter().step_by(POINTS_PER_SPEED).skip(1) {
            let beside = -real(self.sketch.station(point.progress).fence());
            if let Some(at) = self.see(point.progress, beside, 0.0) {
                let (speed, unit) = speed_in_unit(point.speed * KMH_PER_METRE_A_SECOND, self.sketch.miles);
                self.tag(&format!("{speed} {unit}"), at - Vec2::X * 22.0, NIGHT);
            }
        }
    }

    fn things(&mut self) {
        let sketch = self.sketch;
        let mut pins = Vec::new();
        for (chosen, thing, at) in sketch.things_in_view() {
            let stated = || chosen.thing.map(|index| sketch.draft.sections[chosen.section].things()[index]);
            let mut faults = sketch.inspection.faults.iter();
            if faults.any(|fault| fault.section == chosen.section && fault.thing == stated()) {
                pins.push((thing, WARNING));
            } else if chosen == sketch.chosen {
                pins.push((thing, SIGNAL));
            } else {
                self.canvas.disc(at, DOT_RADIUS + 1.5, PAPER.extend(1.0));
                self.canvas.disc(at, DOT_RADIUS, NIGHT.extend(1.0));
            }
        }
        pins.extend(sketch.preview.map(|thing| (thing, DYE)));
        for (thing, colour) in pins {
            self.pin(thing, colour);
        }
    }

    /// Marks a thing, and the stretch that it takes.
    fn pin(&mut self, thing: Thing, colour: Vec3) {
        let [from, to] = [thing.place(), thing.end()].map(|(at, offset)| Vec2::new(real(at), real(offset)));
        let Some(foot) = self.see(from.x, from.y, 0.0) else { return };
        let mut last = Some(foot);
        for share in along(&(0.0..1.0), 0.1) {
            let place = from.lerp(to, share);
            let at = self.see(place.x, place.y, 0.0);
            self.line(last, at, 4.0, colour, 0.6);
            last = at;
        }
        let head = foot + PIN_RISE;
        self.line(Some(foot), Some(head), 2.0, colour, 1.0);
        self.canvas.disc(foot, DOT_RADIUS + 1.0, colour.extend(1.0));
        self.canvas.disc(head, PIN_RADIUS + 1.5, if colour == WARNING { BAD } else { PAPER }.extend(1.0));
        self.canvas.disc(head, PIN_RADIUS, colour.extend(1.0));
        self.canvas.reserve(Rect::from_centre(head, Vec2::splat(PIN_RADIUS)));
        Icon::of(&thing).draw(self.canvas, head, PIN_RADIUS * 1.2, PAPER.extend(1.0));
    }
}
