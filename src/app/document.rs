//! What a player can open in the game: a replay, a challenge link, a course or its link, or an export.

use crate::links;
use crate::store::Export;
use crate::text::{is_mangled, not_unicode};
use anyhow::{Context, Result, bail, ensure};
use powderline_ports::{OpenedFile, Site};
use powderline_sim::CourseLink;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;
use std::sync::Arc;

/// The largest thing that can be opened.
pub const MAX_BYTES: usize = Export::MAX_BYTES;

/// A file or a link that has been read.
#[derive(Debug)]
pub enum Document {
    /// Its claims have still to be checked. `site` is the one that its link names.
    Run {
        replay: Box<Replay>,
        site: Option<Site>,
    },
    /// With the text that it was read from.
    Course {
        design: Arc<CourseDesign>,
        text: String,
    },
    /// Its run has still to be checked.
    LinkedCourse {
        link: Box<CourseLink>,
        site: Option<Site>,
    },
    Export(Export),
}

impl Document {
    /// Tells what a file or a link is, and reads it. `decode` turns a stored file's bytes into text.
    pub fn read(file: &OpenedFile, decode: &dyn Fn(&[u8]) -> String) -> Result<Self> {
        if Replay::is_meant_by(&file.bytes) {
            return Ok(Self::Run { replay: read_replay(file)?.into(), site: None });
        }
        if Export::is_meant_by(&file.text) {
            return Export::parse(&file.text, decode).map(Self::Export).context("that export cannot be read");
        }
        if is_meant_as_course(&file.text) {
            let design = read_course(file).context("that course cannot be ridden")?;
            return Ok(Self::Course { design: design.into(), text: file.text.clone() });
        }
        let text = links::rejoined(&file.text);
        let site = links::site_in(&text);
        if links::is_course_link(&text) {
            return Ok(Self::LinkedCourse { link: links::read_course_link(&text)?.into(), site });
        }
        ensure!(links::is_link(&text), "that is not a replay, a challenge link, a course or an export");
        Ok(Self::Run { replay: links::read_challenge(&text)?.into(), site })
    }
}

/// The replay in a file or a link, not yet checked. In a course's link, that is its author's run.
pub fn read_replay(file: &OpenedFile) -> Result<Replay> {
    if Replay::is_meant_by(&file.bytes) || !links::is_link(&file.text) {
        return Replay::from_bytes(&file.bytes).context("that replay cannot be read");
    }
    if !links::is_course_link(&file.text) {
        return links::read_challenge(&file.text);
    }
    let run = links::read_course_link(&file.text)?.run.context("that course's link holds no run")?;
    run.context("the run in that course's link cannot be read")
}

/// The course in a file or a link.
pub fn read_course(file: &OpenedFile) -> Result<CourseDesign> {
    if links::is_course_link(&file.text) && !is_meant_as_course(&file.text) {
        return Ok(Arc::unwrap_or_clone(links::read_course_link(&file.text)?.design));
    }
    if is_mangled(&file.text, &file.bytes) {
        ensure!(is_meant_as_course(&file.text), "it is not a course file, nor any other text");
        bail!(not_unicode(&file.text));
    }
    Ok(CourseDesign::from_json(&file.text)?)
}

/// A brace alone does not make a course: pictures and web pages have them too.
fn is_meant_as_course(text: &str) -> bool {
    let Some((before, inside)) = text.split_once('{') else { return false };
    let names_sections = || inside.as_bytes().windows(8).any(|word| word.eq_ignore_ascii_case(b"sections"));
    before.trim().is_empty() || (!before.contains('\0') && names_sections())
}
