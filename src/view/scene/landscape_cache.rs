//! Keeps a landscape of each kind, and picks the one to show. Nothing else tells a mountain from a course.

use super::Landscape;
use crate::RaceView;
use crate::course::CourseLandscape;
use crate::gpu::Gpu;
use crate::mountain::MountainLandscape;
use glam::Vec3;
use powderline_sim::{BuiltGround, Fx};

/// Each kind keeps its buffers while the other is shown, so memory stays level.
pub(super) struct LandscapeCache {
    mountain: MountainLandscape,
    /// Made when a course is first shown.
    course: Option<CourseLandscape>,
    showing_course: bool,
    /// The direction of the sun that the mountain's shadows were baked for, and the course's.
    baked_suns: [Vec3; 2],
}

impl LandscapeCache {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self { mountain: MountainLandscape::new(gpu), course: None, showing_course: false, baked_suns: [Vec3::ZERO; 2] }
    }

    /// Turns to the ground of a race. If it is the one last shown, what has been built is kept. If it `is_edit`
    /// of that one, what has been built is replaced a little at a time.
    pub fn show(&mut self, gpu: &mut Gpu, view: &RaceView, is_edit: bool) {
        let ground = view.ground_spec.build(view.seed);
        self.showing_course = matches!(ground, BuiltGround::Course(_));
        match ground {
            BuiltGround::Mountain(mountain) => self.mountain.show(mountain, view.seed),
            BuiltGround::Course(course) => match &mut self.course {
                Some(landscape) => landscape.show(course, view.scenery_seed(), is_edit),
                None => self.course = Some(CourseLandscape::new(gpu, course, view.scenery_seed())),
            },
        }
        let sun = view.conditions.prevailing_light().sun;
        if std::mem::replace(&mut self.baked_suns[usize::from(self.showing_course)], sun) != sun {
            self.shown().forget_shadows();
        }
    }

    pub fn shown(&mut self) -> &mut dyn Landscape {
        match &mut self.course {
            Some(course) if self.showing_course => course,
            _ => &mut self.mountain,
        }
    }

    /// The name of the place or the region that is `depth` metres down, if there is one.
    pub fn name_at(&self, depth: Fx) -> Option<&'static str> {
        if self.showing_course { None } else { self.mountain.name_at(depth) }
    }
}
