//! An even test slope, on which one mechanic can be measured at a time.

use crate::{Area, Feature, FeatureKind, Fx, Ground, Obstacle, SnowSample, Surface, TrackPosition, Vec2, fx};
use alloc::vec::Vec;

/// A plane, or a banked curve, with whatever a test stands on it.
#[derive(Clone, Debug)]
pub struct Strip {
    /// The drop per metre of progress.
    pub grade: Fx,
    /// The rise per metre towards the outside of the curve (the left, on a straight).
    pub bank: Fx,
    /// The radius of a right-hand curve, good for its first half turn; `None` is straight.
    pub radius: Option<Fx>,
    /// What all of it is made of.
    pub surface: Surface,
    /// As [`SnowSample::difficulty`].
    pub difficulty: Fx,
    /// What stands on it.
    pub obstacles: Vec<Obstacle>,
    /// Its rails and kickers. Kickers point down `z`.
    pub features: Vec<Feature>,
}

impl Strip {
    /// Straight, empty snow that drops `grade` per metre.
    pub fn new(grade: Fx) -> Self {
        Self {
            grade,
            bank: Fx::ZERO,
            radius: None,
            surface: Surface::Snow,
            difficulty: Fx::ZERO,
            obstacles: Vec::new(),
            features: Vec::new(),
        }
    }
}

impl Ground for Strip {
    fn patch(&self, at: Vec2) -> SnowSample {
        let track = self.track(at);
        let forward = track.forward.direction();
        // The inside of a curve makes the same progress in fewer metres.
        let stretch = self.radius.map_or(Fx::ONE, |radius| radius / (radius - track.offset).max(Fx::ONE));
        let height = -(self.grade * track.progress + self.bank * track.offset);
        let lie = -(forward * (self.grade * stretch) + forward.right() * self.bank);
        let mut patch = SnowSample::new(height, lie, self.surface);
        patch.difficulty = self.difficulty;
        let kickers = self.features.iter().filter(|feature| feature.kind == FeatureKind::Kicker);
        kickers.fold(patch, |patch, kicker| crate::mountain::kicker::shape(kicker, at, patch))
    }

    fn track(&self, at: Vec2) -> TrackPosition {
        let Some(radius) = self.radius else {
            return TrackPosition { progress: at.z, offset: at.x, forward: Fx::ZERO };
        };
        let spoke = Vec2::new(at.z, radius - at.x);
        let forward = spoke.angle();
        TrackPosition { progress: forward * (Fx::TAU * radius), offset: radius - spoke.length(), forward }
    }

    fn point(&self, progress: Fx, offset: Fx) -> Vec2 {
        let Some(radius) = self.radius else {
            return Vec2::new(offset, progress);
        };
        let inward = (progress / (Fx::TAU * radius)).direction().right();
        Vec2::new(radius, Fx::ZERO) - inward * (radius - offset)
    }

    fn half_width(&self) -> Fx {
        fx!(30)
    }

    fn obstacles(&self, _: Area, _: u32, visit: &mut dyn FnMut(&Obstacle)) {
        self.obstacles.iter().for_each(visit);
    }

    fn features(&self, _: Area, visit: &mut dyn FnMut(&Feature)) {
        self.features.iter().for_each(visit);
    }
}
