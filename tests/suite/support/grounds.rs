//! What the tests ride on.

use super::{at, fixed};
use powderline_fixtures::Strip;
use powderline_sim::course::CourseDesign;
use powderline_sim::mountain::{GRADE, Terrain};
use powderline_sim::*;
use std::sync::Arc;

/// Even snow at the mountain's pitch.
pub fn slope() -> Strip {
    Strip::new(GRADE)
}

/// The open slope with nothing on it.
pub fn open_terrain(seed: u64) -> Terrain {
    Mountain::open(Seed(seed)).terrain().clone()
}

/// Something standing on `strip`.
pub fn stand(strip: &mut Strip, kind: ObstacleKind, x: f64, z: f64, radius: f64, height: f64) {
    let foot = at(x, z).at_height(strip.patch(at(x, z)).height);
    strip.obstacles.push(Obstacle {
        foot,
        radius: fixed(radius),
        height: fixed(height),
        span: Vec2::ZERO,
        kind,
        look: 0,
    });
}

/// The files of the stages.
pub const STAGES: [&str; 10] = [
    include_str!("../../../assets/courses/1-first-tracks.json"),
    include_str!("../../../assets/courses/2-rock-garden.json"),
    include_str!("../../../assets/courses/3-glacier.json"),
    include_str!("../../../assets/courses/4-giants-stairs.json"),
    include_str!("../../../assets/courses/5-the-serpent.json"),
    include_str!("../../../assets/courses/6-air-mail.json"),
    include_str!("../../../assets/courses/7-pipe-dream.json"),
    include_str!("../../../assets/courses/8-timberline.json"),
    include_str!("../../../assets/courses/9-razorback.json"),
    include_str!("../../../assets/courses/10-big-dipper.json"),
];

pub fn stage(index: usize) -> Arc<CourseDesign> {
    CourseDesign::from_json(STAGES[index]).unwrap().into()
}

/// A course file that has these sections.
pub fn course_file(sections: &str) -> String {
    format!(r#"{{ "name": "Test", "sections": [{sections}] }}"#)
}

#[track_caller]
pub fn course(sections: &str) -> Course {
    Course::new(CourseDesign::from_json(&course_file(sections)).unwrap().into())
}

/// A ground with nothing standing on it, and the snow that the function gives.
pub struct BareGround<G, F>(pub G, pub F);

impl<G: Ground, F: Fn(&G, Vec2) -> SnowSample> Ground for BareGround<G, F> {
    fn patch(&self, at: Vec2) -> SnowSample {
        self.1(&self.0, at)
    }
    fn track(&self, at: Vec2) -> TrackPosition {
        self.0.track(at)
    }
    fn point(&self, progress: Fx, offset: Fx) -> Vec2 {
        self.0.point(progress, offset)
    }
    fn half_width(&self) -> Fx {
        self.0.half_width()
    }
    fn obstacles(&self, _: Area, _: u32, _: &mut dyn FnMut(&Obstacle)) {}
    fn features(&self, _: Area, _: &mut dyn FnMut(&Feature)) {}
}
