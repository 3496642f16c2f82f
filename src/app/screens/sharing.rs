//! Sends a run or a course on, as a link or as a file.

use super::question::QuestionScreen;
use crate::context::Context;
use crate::links::{MAX_LINK_CHARACTERS, challenge_link, course_link};
use crate::scoring::{lone_setup, table_id};
use crate::screen::Next;
use crate::solo_setup::EarlierRun;
use crate::store::{authors, own_runs};
use anyhow::{Context as _, Result, ensure};
use powderline_ports::Site;
use powderline_sim::GroundSpec;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;
use std::sync::Arc;

/// Copies the link to a course, and keeps the course. `run` is the player's own. It becomes the author's run, which
/// goes in the link, unless the course has a better one or somebody else's.
pub fn share_course(design: &Arc<CourseDesign>, run: Option<&Replay>, context: &mut Context) -> Result<Next> {
    let run = run.map(|run| checked_on(design, run)).transpose()?;
    if let Err(error) = keep_shared(design, run.as_ref(), context) {
        context.say(format!("The course was not kept: {error:#}."));
    }
    let run = authors::run(&context.store.files, table_id(&lone_setup(design))).or(run);
    let site = link_site(context);
    let link = course_link(site.as_ref(), design, run.as_ref());
    if link.len() <= MAX_LINK_CHARACTERS {
        copy_course_link(link, run.is_some(), context);
        return Ok(Next::Stay);
    }
    let explanation = format!(
        "It has {} characters, and chat programs cut a link at about {MAX_LINK_CHARACTERS}. A file holds all of it.",
        link.len()
    );
    let name = format!("powderline-course-{:08x}.txt", design.id() as u32);
    let mut question = QuestionScreen::new("Too long a link", explanation).answer("Save a file", move |context| {
        context.outbox.save_file(name.clone(), link.clone().into(), "A friend drops the file on their game. It is in");
        Ok(Next::Stay)
    });
    let bare = course_link(site.as_ref(), design, None);
    if bare.len() <= MAX_LINK_CHARACTERS {
        question = question.answer("No ghost", move |context| {
            copy_course_link(bare.clone(), false, context);
            Ok(Next::Stay)
        });
    }
    Ok(Next::open(question))
}

pub fn challenge(run: &EarlierRun, context: &mut Context) {
    let site = link_site(context);
    // Under other rules its inputs would give the friend no ghost, and its poses are only in a file.
    let Some(link) = challenge_link(site.as_ref(), &run.replay).filter(|_| run.replay.is_current()) else {
        return save_as(run, "This run does not fit a link, so send it as a file. That is in", context);
    };
    remember_if_own(run, context);
    if site.is_some() {
        context.outbox.share(link, "The link is copied. Whoever opens it races this ghost.");
    } else {
        context.outbox.copy(link, "The challenge is copied. A friend pastes it under Replays, in any Powderline.");
    }
}

pub fn save_file(run: &EarlierRun, context: &mut Context) {
    save_as(run, "The replay is in", context);
}

/// Marks a run of the player's own, so that a copy of it is known for theirs when it comes back.
pub fn remember_if_own(run: &EarlierRun, context: &Context) {
    if run.is_own {
        // Without the mark the copy is only taken for somebody else's, which is no reason to withhold it.
        let _ = own_runs::mark(&context.store.files, &run.replay);
    }
}

fn save_as(run: &EarlierRun, message: &str, context: &mut Context) {
    remember_if_own(run, context);
    let name = format!("powderline-{:08x}.powder", run.replay.hash as u32);
    context.outbox.save_file(name, run.replay.to_bytes(), message);
}

/// The site on which a link opens. A desktop has none until it has been sent a link.
pub fn link_site(context: &Context) -> Option<Site> {
    let last_linked = context.store.settings.site.as_deref().map(|page| Site::new(page, None));
    if context.capabilities.is_bound_to_site { context.site.clone() } else { last_linked }
}

/// `run` as a run on `design`, if it holds there. It does after a change of name, but not after one of the ground.
fn checked_on(design: &Arc<CourseDesign>, run: &Replay) -> Result<Replay> {
    ensure!(run.own_result().finish().is_some(), "that run does not reach the finish");
    let mut moved = run.clone();
    moved.setup.ground = GroundSpec::Course(design.clone());
    Ok(moved.check().ok().context("the course has changed since that run, so ride it again")?.0)
}

fn keep_shared(design: &Arc<CourseDesign>, run: Option<&Replay>, context: &mut Context) -> Result<()> {
    let store = &mut context.store;
    store.courses.keep(&store.files, design.clone(), &course_link(None, design, None))?;
    if let Some(run) = run {
        own_runs::mark(&store.files, run)?;
        authors::offer(&store.files, run, context.environment.unix_time)?;
    }
    Ok(())
}

fn copy_course_link(link: String, has_ghost: bool, context: &mut Context) {
    if link_site(context).is_none() {
        context.outbox.copy(link, "The course is copied. A friend pastes it under Replays, in any Powderline.");
    } else if has_ghost {
        context.outbox.share(link, "The link is copied. Whoever opens it races the author's ghost.");
    } else {
        context.outbox.share(link, "The link is copied, with no ghost and no author's time.");
    }
}
