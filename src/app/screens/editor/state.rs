//! What the editor holds, and the one way in which its draft is changed and saved.

use crate::context::Context;
use crate::editor::{Edit, EditorCamera, History, Preview, Setting, Work};
use crate::session::TickClock;
use crate::store::drafts::DraftFile;
use anyhow::{Result, anyhow};
use glam::Vec2;
use powderline_sim::GroundSpec;
use powderline_sim::course::CourseDraft;
use powderline_sim::replay::Replay;
use powderline_view::real;
use powderline_view::sketch::{Chosen, Grip};
use std::cell::Cell;
use std::rc::Rc;

pub struct EditorScreen {
    pub work: Work,
    pub history: History,
    pub file: DraftFile,
    pub preview: Preview,
    pub camera: EditorCamera,
    pub clock: TickClock,
    /// When the camera last moved.
    pub seconds: f64,
    pub tab: Tab,
    /// Which of the things a press on the course places, if one does.
    pub tool: Option<usize>,
    /// The progress and the offset that the mouse is over while there is a tool.
    pub hover: Option<Vec2>,
    pub hold: Option<Hold>,
    /// The author's best finish from the start. The draft may have changed since.
    pub finish: Option<Replay>,
    /// Where a ride leaves its finish.
    pub new_finish: Rc<Cell<Option<Replay>>>,
    /// What the player has shown that they can do, and need not be told.
    pub has_dragged: bool,
    pub has_ridden: bool,
}

/// A roomy screen has all but the last on one page.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Track,
    Things,
    Adjust,
    Course,
}

/// A button or a finger that is down on the course, the map or the profile.
pub struct Hold {
    pub grip: Grip,
    /// In pixels: where it went down, and where it last was.
    pub from: Vec2,
    pub at: Vec2,
    /// From there to the knob or the thing that it holds.
    pub slip: Vec2,
    /// The work as it was, once it has moved too far to be a tap.
    pub before: Option<Work>,
    /// The pixels between two fingers, while there are two.
    pub pinch: Option<f32>,
}

#[derive(Clone, Copy)]
pub enum Action {
    Edit(Edit),
    Step(Setting, i8),
    /// Chooses the section, or the thing, that is so many on.
    Section(i8),
    Thing(i8),
    Tool(Option<usize>),
    /// Puts the tool's thing in the middle of the chosen section.
    Place,
    Tab(Tab),
    Undo,
    Redo,
    Zoom(f32),
    Overhead,
    Test,
    Ride,
    Share,
    /// Types one of the [`TEXTS`].
    Type(usize),
    SaveFile,
    DeleteDraft,
    Leave,
    /// Escape is also the way back from a ride, and one press too many must not cost the history.
    AskToLeave,
}

/// The label of each of a course's texts, and what it asks for.
pub const TEXTS: [(&str, &str); 3] =
    [("Name", "The course's name"), ("Author", "Who made it"), ("About", "A line about it")];

impl EditorScreen {
    pub fn new(file: DraftFile, draft: CourseDraft, context: &mut Context) -> Self {
        let work = Work { chosen: Chosen { section: draft.sections.len() - 1, thing: None }, draft };
        let preview = Preview::new((context.random)(), &work.draft, None);
        let seconds = context.environment.seconds;
        Self {
            camera: EditorCamera::new(real(work.middle()), &preview.inspection),
            finish: file.finish(&context.store.files),
            work,
            history: History::default(),
            file,
            preview,
            clock: TickClock::new(seconds),
            seconds,
            tab: Tab::Track,
            tool: None,
            hover: None,
            hold: None,
            new_finish: Rc::default(),
            has_dragged: false,
            has_ridden: false,
        }
    }

    /// Makes one edit as one step of the history.
    pub fn edit(&mut self, edit: Edit, context: &mut Context) -> Result<()> {
        let mut work = self.work.clone();
        work.apply(edit);
        self.change_to(work, context)
    }

    /// Goes on to `work` as one step of the history.
    pub fn change_to(&mut self, work: Work, context: &mut Context) -> Result<()> {
        let before = self.work.clone();
        self.show(work, context)?;
        self.commit(before, context);
        Ok(())
    }

    /// Shows `work`, whatever rule it breaks, unless it is past what a file can hold.
    pub fn show(&mut self, work: Work, context: &mut Context) -> Result<()> {
        work.draft.check_bounds().map_err(|error| anyhow!(error.cause))?;
        let is_changed = work.draft != self.work.draft;
        self.work = work;
        if is_changed {
            self.refresh(context);
        }
        Ok(())
    }

    /// Makes all that has been shown since `before` one step of the history, and saves it.
    pub fn commit(&mut self, before: Work, context: &mut Context) {
        if self.history.record(before, &self.work.draft) {
            self.save(context);
        }
    }

    pub fn refresh(&mut self, context: &mut Context) {
        self.preview = Preview::new((context.random)(), &self.work.draft, Some(&mut self.preview));
    }

    pub fn save(&mut self, context: &mut Context) {
        if self.file.is_changed_elsewhere(&context.store.files) {
            self.file = DraftFile::new(context.environment.unix_time, (context.random)());
            context.say("Another window has changed this draft, so this one goes on as a copy.");
        }
        if let Err(error) = self.file.save(&context.store.files, &self.work.draft) {
            context.say(format!("The draft was not saved: {error:#}. Under Course, save it as a file."));
        }
    }

    pub fn look_at_chosen(&mut self) {
        self.camera.progress = real(self.work.middle());
    }

    /// The author's finish, if it was on this very ground. The course's texts and its light may have changed since.
    pub fn proof(&self) -> Option<&Replay> {
        let draft = &self.work.draft;
        self.finish.as_ref().filter(|run| match &run.setup.ground {
            GroundSpec::Course(ridden) => {
                run.is_current() && ridden.sections == draft.sections && ridden.scenery == draft.scenery
            }
            _ => false,
        })
    }

    /// In the order of the [`TEXTS`].
    pub fn text(&self, index: usize) -> &str {
        let draft = &self.work.draft;
        [&draft.name, &draft.author, &draft.description][index]
    }
}
