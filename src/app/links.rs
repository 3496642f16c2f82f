//! The links that hold a run or a course: how they are written, and how they are found in what a friend has sent.

use anyhow::{Context, Result, anyhow};
use powderline_ports::Site;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::{Replay, ReplayError};
use powderline_sim::{CourseLink, CourseLinkError};
use std::borrow::Cow;

/// A longer link is given as a file, because chat programs would cut it.
pub const MAX_LINK_CHARACTERS: usize = 4000;
/// A code follows one of these, and an equals sign. A fragment is never sent to a server.
const CHALLENGE_FRAGMENT: &str = "#run";
const COURSE_FRAGMENT: &str = "#course";
/// Stands for the site in a link that can be pasted into any Powderline.
const NO_SITE: &str = "powderline";
/// A chat program may show a link cut short, and give it whole further on. This many mentions are tried.
const MAX_MENTIONS: usize = 4;

/// The link to a run on `site`, unless it is too long.
pub fn challenge_link(site: Option<&Site>, replay: &Replay) -> Option<String> {
    Some(link(site, CHALLENGE_FRAGMENT, &replay.to_code())).filter(|link| link.len() <= MAX_LINK_CHARACTERS)
}

/// The link to a course on `site`, with its author's run, however long that makes it.
pub fn course_link(site: Option<&Site>, design: &CourseDesign, run: Option<&Replay>) -> String {
    link(site, COURSE_FRAGMENT, &CourseLink::code(design, run))
}

/// Whether `text` is meant as a link to a run or to a course, whole or not.
pub fn is_link(text: &str) -> bool {
    text.contains(CHALLENGE_FRAGMENT) || is_course_link(text)
}

/// A challenge that comes with a mention of a chat's channel called `#course` is still a challenge.
pub fn is_course_link(text: &str) -> bool {
    let has_code = |fragment| codes(text, fragment).next().is_some();
    text.contains(COURSE_FRAGMENT) && (has_code(COURSE_FRAGMENT) || !has_code(CHALLENGE_FRAGMENT))
}

/// `text` with its lines joined, if a link in it may have been broken inside the name of its fragment.
pub fn rejoined(text: &str) -> Cow<'_, str> {
    if is_link(text) || text.len() > CourseLink::MAX_BYTES { text.into() } else { text.split_whitespace().collect() }
}

/// Whether `text` is just what [`course_link`] gives with no site, which is how a linked course is stored.
pub fn is_bare_course_link(text: &str) -> bool {
    text.trim_start().strip_prefix(NO_SITE).is_some_and(|rest| rest.starts_with(COURSE_FRAGMENT))
}

/// The site that the link in `text` names.
pub fn site_in(text: &str) -> Option<Site> {
    let fragment = if is_course_link(text) { COURSE_FRAGMENT } else { CHALLENGE_FRAGMENT };
    let address = text.split_once(fragment)?.0.split_whitespace().next_back()?;
    Some(Site::new(&address[address.rfind("http")?..], None))
}

/// The run of the challenge link in `text`, not yet checked.
pub fn read_challenge(text: &str) -> Result<Replay> {
    let mut read = Err(ReplayError::CutShort);
    for code in codes(text, CHALLENGE_FRAGMENT) {
        read = read.or_else(|_| Replay::from_code(code));
    }
    let read = read.map_err(|error| match error {
        ReplayError::CutShort => anyhow!("{error}: ask for it again, or for the run as a file"),
        _ => error.into(),
    });
    read.context("that challenge link cannot be read")
}

/// What the course's link in `text` holds.
pub fn read_course_link(text: &str) -> Result<CourseLink> {
    let mut read: Result<CourseLink, _> = Err(CourseLinkError::CutShort);
    for code in codes(text, COURSE_FRAGMENT) {
        match &read {
            Err(_) => read = CourseLink::from_code(code),
            Ok(link) if matches!(link.run, Some(Err(_))) => read = CourseLink::from_code(code).or(read),
            Ok(_) => break,
        }
    }
    let read = read.map_err(|error| match error {
        CourseLinkError::CutShort | CourseLinkError::Damaged => anyhow!("{error}: ask for it again, or as a file"),
        _ => error.into(),
    });
    read.context("that course's link cannot be read")
}

fn link(site: Option<&Site>, fragment: &str, code: &str) -> String {
    format!("{}{fragment}={code}", site.map_or(NO_SITE, Site::page))
}

/// The text from the start of each code that follows `fragment`. Some programs write its equals sign as `%3D`.
fn codes<'a>(text: &'a str, fragment: &'a str) -> impl Iterator<Item = &'a str> {
    let after_fragments = text.match_indices(fragment).map(|(start, _)| text[start + fragment.len()..].trim_start());
    after_fragments
        .filter_map(|rest| ["=", "\\=", "%3D", "%3d"].into_iter().find_map(|equals| rest.strip_prefix(equals)))
        .take(MAX_MENTIONS)
}
