//! The course that a room needs, unpacked and checked once.

use crate::blob_transfer::BlobTransfer;
use crate::{GroundId, RoomNotice};
use powderline_sim::course::CourseDesign;
use std::sync::Arc;

/// Holds the course that was last needed. A course's id is also the hash of its blob.
#[derive(Default)]
pub(crate) struct CourseCache {
    id: Option<u64>,
    /// `None` if that course failed its checks.
    design: Option<Arc<CourseDesign>>,
}

impl CourseCache {
    pub fn get(&self, id: u64) -> Option<Arc<CourseDesign>> {
        if self.id == Some(id) { self.design.clone() } else { None }
    }

    /// Unpacks the course that `ground` names, if its blob has come. Otherwise it gives the hash to fetch.
    pub fn load(&mut self, ground: GroundId, blobs: &BlobTransfer, notices: &mut Vec<RoomNotice>) -> Option<u64> {
        let GroundId::Course(id) = ground else { return None };
        if self.id == Some(id) {
            return None;
        }
        let Some(bytes) = blobs.get(id) else { return Some(id) };
        self.id = Some(id);
        self.design = match CourseDesign::unpack(bytes) {
            Ok(design) => Some(Arc::new(design)),
            Err(error) => {
                notices.push(RoomNotice::BadCourse(error.to_string()));
                None
            }
        };
        None
    }
}
