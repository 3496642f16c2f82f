//! What a player can give the game as a file or a link, and the challenge links that it gives them.

use super::store::archive::{self, Archive};
use crate::platform::OpenedFile;
use anyhow::{Context, Result, bail};
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::{Replay, ReplayError};
use std::sync::Arc;

/// The largest thing that can be given.
pub const MAX_BYTES: usize = archive::MAX_BYTES;
/// A longer challenge is offered as a file: chat programs would cut it.
pub const MAX_LINK: usize = 4000;
/// A challenge's code follows this in its link. A fragment is never sent to a server.
const MARK: &str = "#run=";

#[derive(Clone, Debug)]
pub enum Offer {
    /// Checked, unless it is from other rules. The page is the one that its link names.
    Run {
        replay: Box<Replay>,
        page: Option<String>,
    },
    /// With the text that it was read from.
    Course(Arc<CourseDesign>, String),
    Archive(Archive),
}

/// The link to a run on `page`, unless it is too long. With no page, it can be pasted into any Powderline.
pub fn challenge_link(page: Option<&str>, replay: &Replay) -> Option<String> {
    Some(format!("{}{MARK}{}", page.unwrap_or("powderline"), replay.to_code())).filter(|link| link.len() <= MAX_LINK)
}

/// Whether `text` is meant as a challenge link, whole or not.
pub fn is_challenge(text: &str) -> bool {
    text.contains(&MARK[..MARK.len() - 1])
}

/// The replay in a file or a link, not yet checked.
pub fn replay_in(given: &OpenedFile) -> Result<Replay> {
    if Replay::is_meant_by(&given.bytes) || !is_challenge(&given.text) {
        return Replay::from_bytes(&given.bytes).context("that replay cannot be read");
    }
    let code = given.text.split_once(MARK).map_or("", |(_, code)| code);
    Replay::from_code(code)
        .map_err(|error| match error {
            ReplayError::CutShort => anyhow::anyhow!("{error}: ask for it again, or for the run as a file"),
            _ => error.into(),
        })
        .context("that challenge link cannot be read")
}

impl Offer {
    pub fn read(given: &OpenedFile) -> Result<Self> {
        let is_file = Replay::is_meant_by(&given.bytes);
        if !is_file && Archive::is_meant_by(&given.text) {
            return Archive::parse(&given.text).map(Self::Archive).context("that export cannot be read");
        }
        if !is_file && given.text.contains('{') {
            let design = CourseDesign::from_json(&given.text).context("that course cannot be ridden")?;
            return Ok(Self::Course(design.into(), given.text.clone()));
        }
        if !is_file && !is_challenge(&given.text) {
            bail!("that is not a replay, a challenge link, a course or an export");
        }
        let mut replay = replay_in(given)?;
        if replay.is_current() {
            replay = replay.check().context("that run does not hold")?.0;
        }
        let before = given.text.split_once(MARK).filter(|_| !is_file).map_or("", |(before, _)| before);
        let page = before.rfind("http").map(|start| before[start..].into());
        Ok(Self::Run { replay: Box::new(replay), page })
    }
}
