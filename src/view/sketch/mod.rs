//! What the course editor draws over the world: the track's outline and its knobs, the things, the faults, the bot's
//! run, a map and a side profile. It needs no GPU, so the app asks the same code what a pointer is over.

mod charts;
mod picture;
mod pointing;

pub use pointing::Grip;

use crate::camera::{Orbit, Projection};
use crate::math::{Ramp, fixed, real, vector};
use crate::palette::{DYE, GOLD, WARNING, hex};
use crate::ui::{Canvas, Icon, LayoutSpace, Viewport, Workbench};
use glam::Vec3;
use powderline_sim::course::{CourseDraft, Inspection, Station, Thing};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::COURSE_RUN_OUT;
use std::ops::Range;

/// A course that is being edited, and how it is looked at.
pub struct Sketch<'a> {
    pub draft: &'a CourseDraft,
    pub inspection: &'a Inspection,
    pub chosen: Chosen,
    /// Where the hard bot has been, in order.
    pub trace: &'a [TracePoint],
    /// What a click would place, with its progress counted from the start line.
    pub preview: Option<Thing>,
    /// Whether a press on the lane places a thing, so that no knob must be in its way.
    pub is_placing: bool,
    pub orbit: Orbit,
    /// The progress that the camera is turned to.
    pub looking_at: f32,
    /// The line over the profile.
    pub caption: String,
    /// Whether speed is in miles an hour, rather than kilometres.
    pub miles: bool,
    pub viewport: Viewport,
}

/// What edits apply to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chosen {
    pub section: usize,
    /// An index into that section's things, unless the section itself is meant.
    pub thing: Option<usize>,
}

/// One moment of a run, in the track's own coordinates.
#[derive(Clone, Copy)]
pub struct TracePoint {
    pub progress: f32,
    pub offset: f32,
    /// Metres above the lane.
    pub lift: f32,
    /// In m/s.
    pub speed: f32,
    pub mode: RiderMode,
}

impl TracePoint {
    /// Those of a trace are this many ticks apart.
    pub const TICKS: u32 = 6;

    /// From blue when slow to pink when fast. Gold is air or a rail.
    fn colour(&self) -> Vec3 {
        /// In m/s.
        const PINK_BY_SPEED: Ramp = Ramp { zero_at: 16.0, one_at: 40.0 };
        const PINK: Vec3 = hex(0xff2f9e);
        let is_off_snow = matches!(self.mode, RiderMode::Air | RiderMode::Grind);
        if is_off_snow { GOLD } else { DYE.lerp(PINK, PINK_BY_SPEED.at(self.speed)) }
    }
}

impl Icon {
    /// The picture of a thing's kind.
    pub fn of(thing: &Thing) -> Self {
        match thing {
            Thing::Rock(_) => Self::ROCK,
            Thing::Coins(_) => Self::COINS,
            Thing::Kicker(_) => Self::KICKER,
            Thing::Rail(_) => Self::RAIL,
            Thing::Tree(_) => Self::TREE,
        }
    }
}

impl Sketch<'_> {
    /// The buttons that stand on the picture: nearer, further and overhead.
    const VIEW_TOOLS: usize = 3;

    /// Draws all of it, and the ground on which the menu is then drawn.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let bench = self.bench();
        picture::draw(canvas, self);
        bench.draw_sheets(canvas, Self::VIEW_TOOLS);
        if !self.inspection.faults.is_empty() {
            canvas.fill(bench.hint, WARNING.extend(0.45));
        }
        charts::draw_map(canvas, self);
        charts::draw_profile(canvas, self);
    }

    /// The progress over which a section lies.
    pub fn span(&self, section: usize) -> Range<f32> {
        let (start, section) = self.draft.placed().nth(section).expect("the section is one of the draft's");
        real(start)..real(start + section.length)
    }

    fn length(&self) -> f32 {
        self.draft.metres() as f32
    }

    fn run_out(&self) -> Range<f32> {
        self.length()..self.length() + real(COURSE_RUN_OUT)
    }

    fn bench(&self) -> Workbench {
        Workbench::new(LayoutSpace::of(&self.viewport))
    }

    /// It gives layout units.
    fn projection(&self) -> Projection {
        self.orbit.projection(self.bench().picture)
    }

    fn station(&self, progress: f32) -> Station {
        self.inspection.station(fixed(progress.into()))
    }

    /// The position that is `lift` metres above the lane.
    fn position(&self, progress: f32, offset: f32, lift: f32) -> Vec3 {
        vector(self.station(progress).above(fixed(offset.into()), fixed(lift.into())))
    }

    /// Each section that breaks a rule itself, rather than by a thing in it.
    fn faulty_spans(&self) -> impl Iterator<Item = Range<f32>> {
        self.inspection.faults.iter().filter(|fault| fault.thing.is_none()).map(|fault| self.span(fault.section))
    }
}

/// Evenly spaced values from one end of `span` to the other, about `step` apart.
fn along(span: &Range<f32>, step: f32) -> impl Iterator<Item = f32> + use<> {
    let Range { start, end } = *span;
    let count = ((end - start) / step).ceil().max(1.0);
    (0..=count as u32).map(move |index| start + (end - start) * index as f32 / count)
}
