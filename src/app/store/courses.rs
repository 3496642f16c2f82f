//! The five stages, and the courses that a player has opened.

use super::read;
use crate::platform::files;
use anyhow::Result;
use powderline_net::GroundId;
use powderline_sim::course::CourseDesign;
use std::sync::Arc;

const PREFIX: &str = "course-";
const STAGES: [&str; 5] = [
    include_str!("../../../assets/courses/1-first-tracks.json"),
    include_str!("../../../assets/courses/2-rock-garden.json"),
    include_str!("../../../assets/courses/3-glacier.json"),
    include_str!("../../../assets/courses/4-giants-stairs.json"),
    include_str!("../../../assets/courses/5-the-serpent.json"),
];

/// The courses that can be chosen. They are read when one is first asked for.
#[derive(Default)]
pub struct Courses(Vec<(GroundId, Arc<CourseDesign>)>);

pub(super) fn is_course(name: &str) -> bool {
    name.starts_with(PREFIX)
}

pub(super) fn parse_course(bytes: &[u8]) -> Result<CourseDesign> {
    Ok(CourseDesign::from_json(&files::decode(bytes))?)
}

/// A course that is opened again after an edit takes the place of its earlier self.
fn file_name(design: &CourseDesign) -> String {
    format!(
        "{PREFIX}{:016x}.json",
        xxhash_rust::xxh64::xxh64(format!("{}\n{}", design.name, design.author).as_bytes(), 0)
    )
}

impl Courses {
    pub const STAGES: usize = STAGES.len();

    pub fn load(&mut self, troubles: &mut Vec<String>) {
        if self.0.is_empty() {
            let stages = STAGES.map(|text| CourseDesign::from_json(text).expect("the stages are tested"));
            let names = files::list().unwrap_or_default().into_iter().filter(|name| is_course(name));
            let mut own: Vec<CourseDesign> = names.filter_map(|name| read(&name, parse_course, troubles)).collect();
            own.sort_by(|a, b| a.name.cmp(&b.name));
            self.0 = stages.into_iter().chain(own).map(|design| (GroundId::of(&design), design.into())).collect();
        }
    }

    /// Adds those that have been stored since.
    pub fn reload(&mut self, troubles: &mut Vec<String>) {
        let before = std::mem::take(&mut self.0);
        self.load(troubles);
        let stored: Vec<String> = self.0.iter().map(|(_, design)| file_name(design)).collect();
        self.0.extend(before.into_iter().filter(|(_, design)| !stored.contains(&file_name(design))));
    }

    pub fn slopes(&self) -> Vec<GroundId> {
        self.0.iter().map(|(slope, _)| *slope).collect()
    }

    /// A course, and its place among them.
    pub fn get(&self, slope: GroundId) -> Option<(usize, &Arc<CourseDesign>)> {
        self.0.iter().enumerate().find(|(_, (held, _))| *held == slope).map(|(index, (_, design))| (index, design))
    }

    /// Makes a course one of those that can be chosen, until the game is closed.
    pub fn add(&mut self, design: Arc<CourseDesign>, troubles: &mut Vec<String>) -> GroundId {
        self.load(troubles);
        let slope = GroundId::of(&design);
        if self.get(slope).is_none() {
            let own = self.0.split_off(Self::STAGES);
            self.0.extend(own.into_iter().filter(|(_, other)| file_name(other) != file_name(&design)));
            self.0.push((slope, design));
        }
        slope
    }

    /// Stores the text that a course was read from, unless it is one of the stages.
    pub fn keep(&self, slope: GroundId, text: &str) -> Result<()> {
        let own = self.get(slope).filter(|&(index, _)| index >= Self::STAGES);
        own.map_or(Ok(()), |(_, design)| files::save(&file_name(design), text.as_bytes()).map(drop))
    }

    pub fn forget(&mut self, slope: GroundId) -> Result<()> {
        let Some((index, design)) = self.get(slope).filter(|&(index, _)| index >= Self::STAGES) else { return Ok(()) };
        // One that came from the command line is not stored, though another of its name may be.
        if read(&file_name(design), parse_course, &mut Vec::new()).as_ref() == Some(design) {
            files::remove(&file_name(design))?;
        }
        self.0.remove(index);
        Ok(())
    }
}
