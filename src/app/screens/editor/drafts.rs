//! The way into the editor: a new course, one of the player's drafts, or a copy of any course that they have.

use super::state::EditorScreen;
use crate::backdrop::BackdropGround;
use crate::choices::step_index;
use crate::context::Context;
use crate::editor::{blank_draft, remix};
use crate::screen::{HasMenu, Next, Screen};
use crate::screens::open_file::ask_for_file;
use crate::screens::rows::{choice, heading, note, primary};
use crate::store::drafts::DraftFile;
use crate::text::{counted, is_mangled};
use anyhow::Result;
use powderline_ports::OpenedFile;
use powderline_sim::course::CourseDraft;
use powderline_sim::{GroundSpec, Seed};
use powderline_view::palette::{MIST, SIGNAL};
use powderline_view::ui::{Anchor, Menu, MenuRow, Person};

const DRAFTS_PER_PAGE: usize = 3;
/// The height in rows of its fullest page.
const FRAME_ROWS: u8 = 11;

#[derive(Default)]
pub struct DraftsScreen {
    drafts: Vec<(DraftFile, CourseDraft)>,
    page: usize,
    /// The index of the course that would be copied.
    course: usize,
    ground: Option<BackdropGround>,
}

#[derive(Clone, Copy)]
pub enum DraftsAction {
    New,
    Continue(usize),
    Page(i8),
    Course(i8),
    Copy,
    OpenFile,
    Back,
}

impl HasMenu for DraftsScreen {
    type Action = DraftsAction;

    fn menu(&self, context: &Context) -> Option<Menu<DraftsAction>> {
        let courses = &context.store.courses;
        let mut rows = vec![
            heading("Course editor"),
            primary("New course", DraftsAction::New),
            choice("Or copy", courses.title(courses.all().get(self.course)?), DraftsAction::Course),
            MenuRow::pair(("Edit a copy", DraftsAction::Copy), ("Open a file", DraftsAction::OpenFile)),
        ];
        if self.page_count() > 1 {
            rows.push(choice("Drafts", format!("{} of {}", self.page + 1, self.page_count()), DraftsAction::Page));
        } else if self.drafts.is_empty() {
            rows.push(note(
                "Build a course, finish it, and send it to a friend as a link. Drafts are saved here as you go.",
            ));
        } else {
            rows.push(note("Your drafts"));
        }
        for (index, (_, draft)) in
            self.drafts.iter().enumerate().skip(self.page * DRAFTS_PER_PAGE).take(DRAFTS_PER_PAGE)
        {
            let line = Person {
                badge: (self.drafts.len() - index).to_string(),
                colour: SIGNAL,
                name: draft.name.clone(),
                detail: counted(draft.sections.len(), "section"),
                status: format!("{} m", draft.metres()),
                status_colour: MIST,
                own: false,
            };
            rows.push(MenuRow::Item(line, DraftsAction::Continue(index)));
        }
        rows.push(MenuRow::button("Back", DraftsAction::Back));
        Some(Menu { columns: vec![rows], anchor: Anchor::Steady { rows: FRAME_ROWS }, back: Some(DraftsAction::Back) })
    }

    fn act(&mut self, action: DraftsAction, context: &mut Context) -> Result<Next> {
        let author = context.store.settings.name.to_string();
        match action {
            DraftsAction::New => return Ok(begin(self.new_draft(author), context)),
            DraftsAction::Copy => {
                return Ok(begin(remix(&context.store.courses.all()[self.course].design, &author), context));
            }
            DraftsAction::Continue(index) => {
                let (file, draft) = self.drafts[index].clone();
                return Ok(Next::open(EditorScreen::new(file, draft, context)));
            }
            DraftsAction::Page(way) => self.page = step_index(self.page, way, self.page_count()),
            DraftsAction::Course(way) => {
                self.choose(step_index(self.course, way, context.store.courses.all().len()), context)
            }
            DraftsAction::OpenFile => return Ok(ask_for_file(context)),
            DraftsAction::Back => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for DraftsScreen {
    fn come_to_top(&mut self, context: &mut Context) -> Next {
        context.load_courses();
        self.drafts = DraftFile::all(&context.store.files);
        self.page = self.page.min(self.page_count().saturating_sub(1));
        self.choose(self.course.min(context.store.courses.all().len() - 1), context);
        Next::Stay
    }

    /// A course file becomes a new draft, whatever rules it breaks.
    fn take_file(&mut self, file: &OpenedFile, context: &mut Context) -> Option<Next> {
        let draft = CourseDraft::from_json(&file.text).ok().filter(|_| !is_mangled(&file.text, &file.bytes))?;
        Some(begin(draft, context))
    }

    fn take_course(&mut self, id: u64, context: &mut Context) -> bool {
        let index = context.store.courses.all().iter().position(|course| course.id == id);
        self.course = index.unwrap_or(self.course);
        index.is_some()
    }

    fn backdrop_ground(&self) -> Option<BackdropGround> {
        self.ground.clone()
    }
}

impl DraftsScreen {
    fn page_count(&self) -> usize {
        self.drafts.len().div_ceil(DRAFTS_PER_PAGE)
    }

    fn choose(&mut self, course: usize, context: &Context) {
        self.course = course;
        let ground = GroundSpec::Course(context.store.courses.all()[course].design.clone());
        self.ground = Some(BackdropGround::new(Seed(0), &ground));
    }

    /// It has a name that no other draft has.
    fn new_draft(&self, author: String) -> CourseDraft {
        let mut draft = CourseDraft { author, ..blank_draft() };
        let first_name = draft.name.clone();
        let mut number = 1;
        while self.drafts.iter().any(|(_, other)| other.name == draft.name) {
            number += 1;
            draft.name = format!("{first_name} {number}");
        }
        draft
    }
}

/// Medal times are left behind, since the ground is about to change.
fn begin(mut draft: CourseDraft, context: &mut Context) -> Next {
    if draft.medals.take().is_some() {
        context.say("This is a copy. Its medals will come from your own finish.");
    }
    let file = DraftFile::new(context.environment.unix_time, (context.random)());
    Next::open(EditorScreen::new(file, draft, context))
}
