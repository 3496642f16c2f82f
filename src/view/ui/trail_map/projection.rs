//! Fits a run onto its map. The mountain is seen from below, so the rider's right is the reader's left.

use super::survey::Survey;
use crate::ui::Rect;
use glam::Vec2;

/// Where the run lies, in shares of the picture. The sides are left for names, and the top for the summit.
const RUN_AREA: Rect = Rect { min: Vec2::new(0.31, 0.19), max: Vec2::new(0.69, 0.95) };
/// A course winds further across, and has fewer and shorter names.
const COURSE_AREA: Rect = Rect { min: Vec2::new(0.24, 0.24), max: Vec2::new(0.76, 0.94) };
/// A run is long and thin, so its bends are drawn wider than they are, by up to this factor on a square map.
/// More would turn them into spikes. A lower map needs more, for them to be seen at all.
const MOST_STRETCH: f32 = 4.4;

pub struct Projection {
    /// The middle of the run's bounds, on the ground and on the map.
    centre: Vec2,
    centre_on_map: Vec2,
    /// Shares of the picture to the metre.
    scale: Vec2,
}

impl Projection {
    /// `aspect` is the picture's width over its height.
    pub fn new(survey: &Survey, aspect: f32) -> Self {
        let area = if survey.is_course { COURSE_AREA } else { RUN_AREA };
        let points = || survey.run.iter().chain(survey.bold_ways.iter().flatten()).copied();
        let bounds = Rect { min: points().fold(Vec2::MAX, Vec2::min), max: points().fold(Vec2::MIN, Vec2::max) };
        let fitted = area.size() / bounds.size().max(Vec2::ONE);
        let across = fitted.x.min(fitted.y / aspect.powf(0.25) * MOST_STRETCH);
        Self { centre: bounds.centre(), centre_on_map: area.centre(), scale: Vec2::new(-across, fitted.y) }
    }

    /// In shares of the picture.
    pub fn point(&self, position: Vec2) -> Vec2 {
        self.centre_on_map + (position - self.centre) * self.scale
    }

    pub fn line(&self, positions: &[Vec2]) -> Vec<Vec2> {
        positions.iter().map(|&position| self.point(position)).collect()
    }
}
