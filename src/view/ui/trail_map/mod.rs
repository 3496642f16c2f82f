//! A ground as a ski resort's piste map shows it: a painted mountain, with the run's real bends and forks on it and
//! its places named.

mod labels;
mod pistes;
mod projection;
mod ride_log;
mod scenery;
mod survey;
#[cfg(test)]
mod tests;

use super::painter::Painter;
use super::{Canvas, Rect};
use crate::RaceView;
use crate::math::CosmeticRng;
use crate::palette::PAPER;
use powderline_sim::{GroundSpec, Seed};
use projection::Projection;
use ride_log::RideLog;
use survey::Survey;

/// The white edge of the sheet.
const BORDER: f32 = 3.0;

/// Which map to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrailMap {
    pub seed: Seed,
    pub ground: GroundSpec,
    /// The seat whose line and wipeouts are drawn on it, from the race that was last shown on that ground.
    pub ride_of: Option<usize>,
}

/// Draws trail maps, and remembers what that takes.
#[derive(Default)]
pub struct Cartographer {
    /// The last map that was drawn, and its ground's facts.
    surveyed: Option<(TrailMap, Survey)>,
    rides: RideLog,
}

impl Cartographer {
    /// Notes where every rider is. Call it for each frame of a race.
    pub fn follow(&mut self, view: &RaceView) {
        self.rides.follow(view);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, sheet: Rect, map: &TrailMap) {
        let ride = self.rides.ride_on(map);
        let ridden_metres = ride.last().map_or(0.0, |step| step.progress);
        self.surveyed.take_if(|(last, survey)| last != map || survey.is_outridden(ridden_metres));
        let (_, survey) = self.surveyed.get_or_insert_with(|| (map.clone(), Survey::of(map, ridden_metres)));

        canvas.fill(sheet, PAPER.extend(1.0));
        let frame = sheet.inset(BORDER);
        let projection = Projection::new(survey, frame.width() / frame.height());
        let mut painter = Painter { canvas, frame, rng: CosmeticRng::new(survey.scenery_seed.0) };
        scenery::paint(&mut painter, survey, &projection);
        pistes::paint(&mut painter, survey, &projection, &ride);
        labels::paint(&mut painter, survey, &projection, ride.iter().any(|step| step.wiped_out));
    }
}
