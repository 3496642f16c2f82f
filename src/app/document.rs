//! What a player can open in the game: a replay, a challenge link, a course or an export.

use crate::store::Export;
use crate::text::{is_mangled, not_unicode};
use anyhow::{Context, Result, anyhow, bail, ensure};
use powderline_ports::{OpenedFile, Site};
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::{Replay, ReplayError};
use std::sync::Arc;

/// The largest thing that can be opened.
pub const MAX_BYTES: usize = Export::MAX_BYTES;
/// A longer challenge is given as a file, because chat programs would cut it.
pub(crate) const MAX_LINK_CHARACTERS: usize = 4000;
/// A challenge's code follows this, and an equals sign, in its link. A fragment is never sent to a server.
const CHALLENGE_FRAGMENT: &str = "#run";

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
        let Some((before, _)) = file.text.split_once(CHALLENGE_FRAGMENT) else {
            bail!("that is not a replay, a challenge link, a course or an export");
        };
        let address = before.split_whitespace().next_back().unwrap_or_default();
        let site = address.rfind("http").map(|start| Site::new(&address[start..], None));
        Ok(Self::Run { replay: read_replay(file)?.into(), site })
    }
}

/// The replay in a file or a link, not yet checked.
pub fn read_replay(file: &OpenedFile) -> Result<Replay> {
    let link = file.text.split_once(CHALLENGE_FRAGMENT).filter(|_| !Replay::is_meant_by(&file.bytes));
    let Some((_, rest)) = link else {
        return Replay::from_bytes(&file.bytes).context("that replay cannot be read");
    };
    let replay = Replay::from_code(rest.strip_prefix('=').unwrap_or_default()).map_err(|error| match error {
        ReplayError::CutShort => anyhow!("{error}: ask for it again, or for the run as a file"),
        _ => error.into(),
    });
    replay.context("that challenge link cannot be read")
}

/// The course in a file.
pub fn read_course(file: &OpenedFile) -> Result<CourseDesign> {
    if is_mangled(&file.text, &file.bytes) {
        ensure!(is_meant_as_course(&file.text), "it is not a course file, nor any other text");
        bail!(not_unicode(&file.text));
    }
    Ok(CourseDesign::from_json(&file.text)?)
}

/// The link to a run on `site`, unless it is too long. With no site, it can be pasted into any Powderline.
pub(crate) fn challenge_link(site: Option<&Site>, replay: &Replay) -> Option<String> {
    let link = format!("{}{CHALLENGE_FRAGMENT}={}", site.map_or("powderline", Site::page), replay.to_code());
    (link.len() <= MAX_LINK_CHARACTERS).then_some(link)
}

/// Whether `text` is meant as a challenge link, whole or not.
pub(crate) fn is_challenge(text: &str) -> bool {
    text.contains(CHALLENGE_FRAGMENT)
}

/// A brace alone does not make a course: pictures and web pages have them too.
fn is_meant_as_course(text: &str) -> bool {
    let Some((before, inside)) = text.split_once('{') else { return false };
    let names_sections = || inside.as_bytes().windows(8).any(|word| word.eq_ignore_ascii_case(b"sections"));
    before.trim().is_empty() || (!before.contains('\0') && names_sections())
}
