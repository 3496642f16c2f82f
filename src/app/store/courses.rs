//! The courses that can be chosen: the stages, and those that a player has opened.

use super::authors;
use super::files::Files;
use crate::cup_mix::stages;
use crate::links::{is_bare_course_link, read_course_link};
use crate::scoring::lone_setup;
use anyhow::Result;
use powderline_assets::STAGES;
use powderline_ports::isolated;
use powderline_sim::course::CourseDesign;
use powderline_sim::{GroundSpec, SharedSort};
use std::sync::Arc;

pub(super) const PREFIX: &str = "course-";

/// The stages first, and then the player's own by name. It is empty until it is first [`load`](Self::load)ed.
#[derive(Default)]
pub struct CourseList {
    courses: Vec<ListedCourse>,
}

pub struct ListedCourse {
    pub id: u64,
    pub design: Arc<CourseDesign>,
    origin: Origin,
}

#[derive(PartialEq)]
enum Origin {
    Stage,
    Stored {
        name: String,
    },
    /// It came from the command line, or could not be stored, and lasts until the game is closed.
    Unstored,
}

impl ListedCourse {
    pub fn is_stage(&self) -> bool {
        self.origin == Origin::Stage
    }

    fn new(design: Arc<CourseDesign>, origin: Origin) -> Self {
        Self { id: design.id(), design, origin }
    }
}

impl CourseList {
    /// Brings the list up to date with what is stored. Only new files are read.
    pub fn load(&mut self, files: &Files) {
        if self.courses.is_empty() {
            for design in stages() {
                self.courses.push(ListedCourse::new(design.into(), Origin::Stage));
            }
        }
        let names = files.names(PREFIX);
        self.courses.retain(|course| !matches!(&course.origin, Origin::Stored { name } if !names.contains(name)));
        for name in names {
            let origin = Origin::Stored { name: name.clone() };
            if self.courses.iter().any(|course| course.origin == origin) {
                continue;
            }
            if let Some(design) = files.read_text(&name, parse) {
                self.insert(ListedCourse::new(design.into(), origin));
            }
        }
    }

    pub fn all(&self) -> &[ListedCourse] {
        &self.courses
    }

    pub fn get(&self, id: u64) -> Option<&ListedCourse> {
        self.courses.iter().find(|course| course.id == id)
    }

    /// Whether coins that are taken on `ground` are banked. Anybody could pave a course of their own with them.
    pub fn banks_coins(&self, ground: &GroundSpec) -> bool {
        let GroundSpec::Course(design) = ground else { return true };
        self.courses.iter().any(|course| course.is_stage() && course.design == *design)
    }

    /// What a course is called in a menu: a stage with its number, and each later namesake with a count.
    pub fn title(&self, course: &ListedCourse) -> String {
        let earlier: Vec<&ListedCourse> = self.courses.iter().take_while(|other| other.id != course.id).collect();
        let name = isolated(&course.design.name);
        match earlier.iter().filter(|other| other.design.name == course.design.name).count() {
            _ if course.is_stage() => format!("{}. {name}", earlier.len() + 1),
            0 => name,
            namesakes => format!("{name} ({})", namesakes + 1),
        }
    }

    /// The player's other courses that have the name and the author of `design`.
    pub fn namesakes(&self, design: &CourseDesign) -> Vec<u64> {
        let id = design.id();
        let is_namesake = |course: &&ListedCourse| {
            let same_title = course.design.name == design.name && course.design.author == design.author;
            same_title && !course.is_stage() && course.id != id
        };
        self.courses.iter().filter(is_namesake).map(|course| course.id).collect()
    }

    /// Lists a course until the game is closed.
    pub fn add(&mut self, files: &Files, design: Arc<CourseDesign>) {
        self.load(files);
        self.insert(ListedCourse::new(design, Origin::Unstored));
    }

    /// Lists a course, and stores the text that it was read from. If that fails it is listed all the same.
    pub fn keep(&mut self, files: &Files, design: Arc<CourseDesign>, text: &str) -> Result<()> {
        let id = design.id();
        self.add(files, design);
        if self.get(id).is_some_and(|course| course.origin == Origin::Unstored) {
            let name = if is_bare_course_link(text) { format!("{PREFIX}{id:016x}.txt") } else { file_name(id) };
            files.storage.save(&name, text.as_bytes())?;
            self.load(files);
        }
        Ok(())
    }

    /// Removes one of the player's own courses, from the list and from storage, with its author's run.
    pub fn forget(&mut self, files: &Files, id: u64) -> Result<()> {
        // A player may have copied its file under other names.
        for name in files.names(PREFIX) {
            if files.read_text(&name, parse).is_some_and(|design| design.id() == id) {
                files.storage.remove(&name)?;
            }
        }
        if let Some(course) = self.get(id) {
            authors::forget(files, lone_setup(&course.design).record_id())?;
        }
        self.courses.retain(|course| course.id != id || course.is_stage());
        Ok(())
    }

    /// Each course is listed once, and a stored copy takes the place of an unstored one.
    fn insert(&mut self, course: ListedCourse) {
        self.courses.retain(|other| other.id != course.id || other.origin != Origin::Unstored);
        if self.get(course.id).is_none() {
            self.courses.push(course);
            self.courses[STAGES.len()..].order_by(|a, b| (&a.design.name, a.id).cmp(&(&b.design.name, b.id)));
        }
    }
}

/// A course is stored as the file or the link that it came in.
pub(super) fn parse(text: &str) -> Result<CourseDesign> {
    if is_bare_course_link(text) {
        return Ok(Arc::unwrap_or_clone(read_course_link(text)?.design));
    }
    Ok(CourseDesign::from_stored_json(text)?)
}

pub(super) fn file_name(id: u64) -> String {
    format!("{PREFIX}{id:016x}.json")
}
