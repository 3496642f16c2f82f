//! Where a file or a link leads once it has been read.

use super::error::ErrorScreen;
use super::linked_course::LinkedCourseScreen;
use super::question::QuestionScreen;
use super::replay_details::ReplayDetailsScreen;
use crate::context::Context;
use crate::document::Document;
use crate::links::course_link;
use crate::screen::Next;
use crate::selection::Selection;
use crate::store::{Export, import};
use powderline_ports::isolated;
use powderline_sim::CourseLink;
use powderline_sim::course::CourseDesign;
use std::sync::Arc;

pub fn open_document(document: Document, context: &mut Context) -> Next {
    match document {
        Document::Run { replay, site } => {
            if let Some(site) = site {
                context.remember_link_site(&site);
            }
            Next::open(ReplayDetailsScreen::opened(*replay, context))
        }
        Document::Course { design, text } => open_course(design, text, None, context),
        Document::LinkedCourse { link, site } => {
            if let Some(site) = site {
                context.remember_link_site(&site);
            }
            open_course(link.design.clone(), course_link(None, &link.design, None), Some(*link), context)
        }
        Document::Export(export) => ask_to_import(export),
    }
}

/// Says why a file could not be opened. A message would be gone before somebody who has just followed a link had read
/// it, so it gets a screen of its own unless the player `is_busy` with a room, a race or a replay.
pub fn refuse_document(error: &anyhow::Error, is_busy: bool, context: &mut Context) -> Next {
    let message = format!("Could not open it: {error:#}.");
    if is_busy {
        context.say(message);
        return Next::Stay;
    }
    Next::open(ErrorScreen::new(&message, None))
}

/// Keeps a course as `text`. One that came by a `link` is then shown on a page of its own.
fn open_course(design: Arc<CourseDesign>, text: String, link: Option<CourseLink>, context: &mut Context) -> Next {
    context.load_courses();
    let namesakes = context.store.courses.namesakes(&design);
    let is_listed = context.store.courses.get(design.id()).is_some();
    let explanation =
        format!("You have another course called {}. If it is replaced, it is gone.", isolated(&design.name));
    let keep = move |context: &mut Context, replaced: Option<u64>| {
        let store = &mut context.store;
        // The earlier course goes only once the new one is safe.
        let kept = store.courses.keep(&store.files, design.clone(), &text);
        let done = kept.and_then(|()| replaced.map_or(Ok(()), |id| store.courses.forget(&store.files, id)));
        if let Err(error) = done {
            context.say(format!("The course was not kept: {error:#}."));
        }
        if let Some(link) = &link {
            return Next::open(LinkedCourseScreen::new(link.clone(), context));
        }
        if let Some(trouble) = design.trouble() {
            context.say(format!("Beware: {trouble}."));
        }
        Next::ChooseCourse(design.id())
    };
    // With several of one name there is no telling which is meant, so all are kept.
    if is_listed || namesakes.len() != 1 {
        return keep(context, None);
    }
    let keep_both = keep.clone();
    let question = QuestionScreen::new("Replace it?", explanation)
        .answer("Replace", move |context| Ok(keep(context, Some(namesakes[0]))))
        .answer("Keep both", move |context| Ok(keep_both(context, None)));
    Next::open(question)
}

fn ask_to_import(export: Export) -> Next {
    let explanation = "Its records, medals, replays, ghosts, looks, courses, drafts, coins and stars are added to \
                       yours. Its settings take the place of yours, of which a copy is kept.";
    Next::open(QuestionScreen::new("Import?", explanation).answer("Import", move |context| {
        let imported = import(&context.store.files, &export)?;
        context.store.reload();
        context.selection = Selection::from_settings(&context.store.settings, context.selection.race.seed.clone());
        context.say(imported.to_string());
        Ok(Next::Stay)
    }))
}
