//! What the editor does with each press and each key, and in each frame.

use super::finish::FinishScreen;
use super::menu::{ZOOM_STEP, menu};
use super::state::{Action, EditorScreen, TEXTS, Tab};
use super::test_ride::TestRideScreen;
use crate::choices::step_index;
use crate::context::Context;
use crate::editor::{Edit, Setting, THINGS, is_given_name, tidied};
use crate::menu_input::target_at;
use crate::screen::{AnyMenu, Frame, HasMenu, Next, Scene, Screen, TextField};
use crate::screens::question::QuestionScreen;
use crate::session::TickClock;
use anyhow::{Result, bail};
use glam::Vec2;
use powderline_ports::{KeyCode, UiInput};
use powderline_sim::Fx;
use powderline_sim::course::CourseDesign;
use powderline_view::sketch::{Chosen, Grip, Sketch};
use powderline_view::ui::Menu;
use powderline_view::{Framing, Smoothing};
use std::sync::Arc;

/// Each adds one of the pieces.
const PIECE_KEYS: [KeyCode; 10] = {
    use KeyCode::*;
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0]
};

impl HasMenu for EditorScreen {
    type Action = Action;

    fn menu(&self, context: &Context) -> Option<Menu<Action>> {
        Some(menu(self, context))
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Result<Next> {
        self.end_drag(context);
        let chosen = self.work.chosen;
        match action {
            Action::Edit(Edit::Delete) if self.work.draft.sections.len() == 1 && chosen.thing.is_none() => {
                bail!("a course needs one section at least");
            }
            Action::Edit(edit) => {
                self.tool.take_if(|_| matches!(edit, Edit::Add(_)));
                self.edit(edit, context)?;
            }
            Action::Step(setting, way) => {
                self.edit(Edit::Set(setting, setting.stepped(self.work.value(setting), way)), context)?;
            }
            Action::Section(way) => {
                let count = self.work.draft.sections.len();
                self.work.chosen = Chosen { section: step_index(chosen.section, way, count), thing: None };
            }
            Action::Thing(way) => self.work.step_through_things(way),
            Action::Tool(tool) => self.tool = tool,
            Action::Place => {
                let middle = self.work.start() + self.work.section().length / 2;
                self.edit(Edit::Place(THINGS[self.tool.unwrap_or_default()].moved_to(middle, Fx::ZERO)), context)?;
            }
            Action::Tab(tab) => self.open_tab(tab),
            Action::Undo | Action::Redo => self.go_through_history(matches!(action, Action::Undo), context),
            Action::Zoom(factor) => self.camera.zoom(factor),
            Action::Overhead => self.camera.is_overhead = !self.camera.is_overhead,
            Action::Test => return self.test(context),
            Action::Ride => return self.ride(context),
            Action::Share => return self.share(),
            Action::Type(index) => {
                let (label, question) = TEXTS[index];
                // The name that a new draft is given is not one to correct.
                let text = Some(self.text(index)).filter(|text| !is_given_name(text)).unwrap_or_default();
                return Ok(Next::Edit(TextField { label, question, text: text.into() }));
            }
            Action::SaveFile => self.save_file(context),
            Action::DeleteDraft => return Ok(self.ask_to_delete()),
            Action::AskToLeave if !self.history.is_empty() => {
                let question =
                    QuestionScreen::new("Leave the editor?", "The draft is saved, but its undo steps are not.");
                return Ok(Next::open(question.answer("Leave", |_| Ok(Next::Close))));
            }
            Action::Leave | Action::AskToLeave => return Ok(Next::Close),
        }
        // Deleting a thing leaves the view where it is, since others may stand near.
        let is_thing_gone = chosen.thing.is_some() && matches!(action, Action::Edit(Edit::Delete));
        if (self.work.chosen != chosen && !is_thing_gone) || matches!(action, Action::Undo | Action::Redo) {
            self.look_at_chosen();
        }
        Ok(Next::Stay)
    }
}

impl Screen for EditorScreen {
    fn advance(&mut self, frame: &mut Frame, context: &mut Context) -> Next {
        let now = context.environment.seconds;
        let seconds = (now - std::mem::replace(&mut self.seconds, now)) as f32;
        let is_calm = context.reduces_motion();
        let ticks = self.clock.advance(now, if is_calm { 0 } else { TickClock::FULL_PACE });
        if !frame.is_top || context.environment.hidden {
            return Next::Stay;
        }
        self.camera.progress = self.camera.progress.clamp(0.0, self.work.draft.metres() as f32);
        // A knob stays under the pointer only if the camera stays still.
        if self.hold.as_ref().is_none_or(|hold| matches!(hold.grip, Grip::Land | Grip::Chart)) {
            self.camera.glide(&self.preview.inspection, Smoothing { seconds, snap: is_calm });
        }
        let preview = &mut self.preview;
        preview.bot_run.advance(preview.session.ground(), &context.stopwatch);
        let start = self.work.start();
        for _ in 0..ticks {
            preview.tick(start..start + self.work.section().length);
        }
        Next::Stay
    }

    fn come_to_top(&mut self, context: &mut Context) -> Next {
        let Some(run) = self.new_finish.take() else { return Next::Stay };
        let time = run.own_result().finish();
        if self.proof().is_none_or(|best| time < best.own_result().finish()) {
            self.save(context);
            if let Err(error) = self.file.keep_finish(&context.store.files, &run) {
                context.say(format!("This run was not kept: {error:#}."));
            }
            self.finish = Some(run);
        }
        self.finish_screen(time).unwrap_or(Next::Stay)
    }

    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        self.take_input(ui_input, context).unwrap_or_else(|error| {
            context.say(format!("That did not work: {error:#}."));
            Some(Next::Stay)
        })
    }

    fn take_text(&mut self, field: &TextField, context: &mut Context) -> Result<Next> {
        let mut work = self.work.clone();
        let draft = &mut work.draft;
        let index = TEXTS.iter().position(|(label, _)| *label == field.label).unwrap_or_default();
        *[&mut draft.name, &mut draft.author, &mut draft.description][index] = tidied(&field.text);
        self.change_to(work, context).map(|()| Next::Stay)
    }

    fn scene(&self, _: bool) -> Option<Scene<'_>> {
        Some(Scene {
            view: self.preview.session.view(self.clock.between()),
            speed: 1.0,
            is_audible: false,
            result: None,
        })
    }

    fn sketch(&self, context: &Context) -> Option<Sketch<'_>> {
        Some(self.sketched(context))
    }

    fn framing(&self) -> Option<Framing> {
        Some(Framing::Orbit(self.camera.orbit))
    }
}

impl EditorScreen {
    /// Gives `None` for what the menu is to have.
    fn take_input(&mut self, ui_input: &UiInput, context: &mut Context) -> Result<Option<Next>> {
        let is_pointing = self.follow_pointer(ui_input, &Self::grip_at, context)?;
        let mut actions: Vec<Action> = ui_input.keys.iter().filter_map(|&key| self.action_of(key, context)).collect();
        actions.extend(context.wants_restart(ui_input).then_some(Action::Test));
        // A shortcut goes by what is written on its key, and not by where that is.
        for &(key, is_shifted) in &ui_input.shortcuts {
            match (context.store.settings.keys.label(key).as_str(), is_shifted) {
                ("Z", false) => actions.push(Action::Undo),
                ("Z", true) | ("Y", _) => actions.push(Action::Redo),
                _ => {}
            }
        }
        for &action in &actions {
            match self.act(action, context)? {
                Next::Stay => {}
                next => return Ok(Some(next)),
            }
        }
        Ok((is_pointing || !actions.is_empty()).then_some(Next::Stay))
    }

    /// The buttons that stand on the picture come first.
    fn grip_at(&self, point: Vec2, context: &Context) -> Option<Grip> {
        let targets = self.any_menu(context)?.targets(&context.environment.viewport);
        self.sketched(context).grip_at(point).filter(|_| target_at(&targets, point).is_none())
    }

    fn action_of(&self, key: KeyCode, context: &Context) -> Option<Action> {
        use KeyCode::*;
        use powderline_ports::Control::{Help, Mute, Restart};
        if matches!(context.store.settings.keys.control(key), Some(Help | Mute | Restart)) {
            return None;
        }
        let is_thing = self.work.chosen.thing.is_some();
        let [along, across] =
            if is_thing { [Setting::Along, Setting::Across] } else { [Setting::Length, Setting::Turn] };
        Some(match key {
            W => Action::Step(along, 1),
            S => Action::Step(along, -1),
            A => Action::Step(across, -1),
            D => Action::Step(across, 1),
            R => Action::Step(Setting::Grade, -1),
            F => Action::Step(Setting::Grade, 1),
            Q => Action::Section(-1),
            E => Action::Section(1),
            C => Action::Edit(Edit::Copy),
            Delete | Backspace => Action::Edit(Edit::Delete),
            G => Action::Ride,
            V => Action::Overhead,
            Equal | KpAdd => Action::Zoom(1.0 / ZOOM_STEP),
            Minus | KpSubtract => Action::Zoom(ZOOM_STEP),
            _ => Action::Edit(Edit::Add(PIECE_KEYS.iter().position(|&other| other == key)?)),
        })
    }

    fn open_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.tool = None;
        if tab == Tab::Track {
            self.work.chosen.thing = None;
        }
    }

    fn go_through_history(&mut self, is_undo: bool, context: &mut Context) {
        if if is_undo { self.history.undo(&mut self.work) } else { self.history.redo(&mut self.work) } {
            self.refresh(context);
            self.save(context);
        } else {
            context.say(if is_undo { "There is nothing to undo." } else { "There is nothing to redo." });
        }
    }

    /// A test of the first section is a ride from the start, which counts.
    fn test(&mut self, context: &mut Context) -> Result<Next> {
        let section = self.work.chosen.section;
        let rideable = self.preview.inspection.rideable.as_ref().filter(|design| section < design.sections.len());
        let from = if self.work.chosen.thing.is_some() { self.work.middle() } else { self.work.start() };
        let Some(design) = rideable.filter(|_| from > Fx::ZERO || self.preview.design().is_none()) else {
            return self.ride(context);
        };
        self.has_ridden = true;
        Ok(Next::open(TestRideScreen::new(
            design.clone(),
            Some(self.preview.run_up_to(from)),
            self.new_finish.clone(),
            context,
        )))
    }

    fn ride(&mut self, context: &mut Context) -> Result<Next> {
        let design = self.sound_design()?;
        self.has_ridden = true;
        Ok(Next::open(TestRideScreen::new(design, None, self.new_finish.clone(), context)))
    }

    fn share(&mut self) -> Result<Next> {
        let design = self.sound_design()?;
        if let Some(finish) = self.finish_screen(None) {
            return Ok(finish);
        }
        let since = if self.finish.is_some() { "The course has changed since you finished it. " } else { "" };
        let explanation = format!(
            "{since}Ride it from the start to the finish without a fall. Your time and your ghost go with the link."
        );
        let new_finish = self.new_finish.clone();
        Ok(Next::open(QuestionScreen::new("Finish it first", explanation).answer("Ride", move |context| {
            Ok(Next::open(TestRideScreen::new(design.clone(), None, new_finish.clone(), context)))
        })))
    }

    /// `latest` is the time of a ride that has just ended.
    fn finish_screen(&self, latest: Option<u32>) -> Option<Next> {
        Some(Next::open(FinishScreen::new(self.preview.design()?.clone(), self.proof()?.clone(), latest)))
    }

    /// The draft as a course. If it breaks a rule, the camera is turned to that.
    fn sound_design(&mut self) -> Result<Arc<CourseDesign>> {
        if let Some(design) = self.preview.design() {
            return Ok(design.clone());
        }
        let fault = &self.preview.inspection.faults[0];
        let things = self.work.draft.sections[fault.section].things();
        self.work.chosen =
            Chosen { section: fault.section, thing: things.iter().position(|&thing| Some(thing) == fault.thing) };
        self.look_at_chosen();
        bail!("the course breaks a rule, where it is marked in red");
    }

    fn save_file(&self, context: &mut Context) {
        let draft = &self.work.draft;
        let words: Vec<&str> =
            draft.name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name = if words.is_empty() { "course".into() } else { words.join("-").to_ascii_lowercase() };
        context.outbox.save_file(name + ".json", draft.to_json().into_bytes(), "The course is in");
    }

    fn ask_to_delete(&self) -> Next {
        let file = self.file.clone();
        let question = QuestionScreen::new("Delete the draft?", "It cannot be brought back, unless you have its file.");
        Next::open(question.answer("Delete it", move |context| file.remove(&context.store.files).map(|()| Next::Close)))
    }
}
