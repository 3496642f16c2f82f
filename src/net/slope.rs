//! What a room races on, and the fetching of a course that only its host has.

use crate::parcels::Parcels;
use crate::{RoomNotice, RoomSettings};
use powderline_sim::GroundSpec;
use powderline_sim::course::CourseDesign;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The kind of ground in a [`RoomSettings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GroundId {
    /// The seed's mountain.
    #[default]
    Mountain,
    /// The seed's derby.
    Derby,
    /// A designed course, by the hash of its bytes.
    Course(u64),
}

/// The course that was last needed: its name, and itself unless it failed its checks.
#[derive(Default)]
pub(crate) struct Courses(Option<(u64, Option<Arc<CourseDesign>>)>);

pub(crate) fn pack(design: &CourseDesign) -> Vec<u8> {
    design.pack()
}

fn unpack(bytes: &[u8]) -> Result<CourseDesign, String> {
    CourseDesign::unpack(bytes).map_err(|error| error.to_string())
}

impl GroundId {
    /// The ground that stands for `design`.
    pub fn of(design: &CourseDesign) -> Self {
        Self::Course(Parcels::name(&pack(design)))
    }

    /// Whether the seed shapes the ground.
    pub fn is_seeded(self) -> bool {
        !matches!(self, Self::Course(_))
    }
}

impl RoomSettings {
    /// What it is run on. `course` is asked for the design, if it has one.
    pub fn ground_spec(&self, course: impl FnOnce(u64) -> Option<Arc<CourseDesign>>) -> Option<GroundSpec> {
        match self.ground {
            GroundId::Mountain => Some(GroundSpec::Mountain(self.length)),
            GroundId::Derby => Some(GroundSpec::Derby),
            GroundId::Course(name) => course(name).map(GroundSpec::Course),
        }
    }
}

impl Courses {
    pub fn get(&self, name: u64) -> Option<Arc<CourseDesign>> {
        self.0.as_ref().filter(|(held, _)| *held == name)?.1.clone()
    }

    /// Opens the course of `ground` if its parcel has come, and otherwise gives the name to fetch.
    pub fn need(&mut self, ground: GroundId, parcels: &Parcels, notices: &mut Vec<RoomNotice>) -> Option<u64> {
        let GroundId::Course(name) = ground else { return None };
        if self.0.as_ref().is_none_or(|(held, _)| *held != name) {
            let Some(bytes) = parcels.get(name) else { return Some(name) };
            let design = unpack(bytes).map_err(|cause| notices.push(RoomNotice::BadCourse(cause)));
            self.0 = Some((name, design.ok().map(Arc::new)));
        }
        None
    }
}
