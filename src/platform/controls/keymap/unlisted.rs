//! A system that is not asked about its keyboard.

use super::Levels;

pub enum Listing {}

impl Listing {
    pub fn open() -> Option<Self> {
        None
    }

    pub fn levels(&self, _count: u8) -> Option<Vec<Levels>> {
        match *self {}
    }

    pub fn is_down(&self, _scan_code: u8) -> bool {
        match *self {}
    }
}
