//! The menu over a race.

use super::controls::ControlsScreen;
use super::rows::{buttons, dialog, heading, primary};
use super::settings::SettingsScreen;
use super::tour::TourScreen;
use crate::context::Context;
use crate::screen::{HasMenu, Next, Screen};
use crate::solo_setup::SoloSetup;
use crate::tour::STOPS;
use anyhow::Result;
use powderline_ports::UiInput;
use powderline_view::ui::{Menu, MenuRow};

pub struct PauseScreen {
    /// What Restart rides. An online race has none, and goes on beneath.
    pub again: Option<SoloSetup>,
}

#[derive(Clone, Copy)]
pub enum PauseAction {
    Resume,
    Restart,
    ResetRider,
    Controls,
    Settings,
    Leave,
}

impl PauseScreen {
    fn tour_stop(&self) -> Option<usize> {
        self.again.as_ref()?.tour_stop
    }
}

impl HasMenu for PauseScreen {
    type Action = PauseAction;

    fn menu(&self, _: &Context) -> Option<Menu<PauseAction>> {
        let restart = self.again.as_ref().map(|_| ("Restart", PauseAction::Restart));
        let is_lesson = self.tour_stop().is_some_and(|stop| STOPS[stop].is_lesson());
        let rows = vec![
            heading(if self.again.is_some() { "Paused" } else { "The race goes on" }),
            primary("Resume", PauseAction::Resume),
            buttons([restart, Some(("Reset rider", PauseAction::ResetRider))]),
            MenuRow::pair(("Controls", PauseAction::Controls), ("Settings", PauseAction::Settings)),
            MenuRow::button(if is_lesson { "Skip the lesson" } else { "Leave the race" }, PauseAction::Leave),
        ];
        dialog(rows, PauseAction::Resume)
    }

    fn act(&mut self, action: PauseAction, context: &mut Context) -> Result<Next> {
        Ok(match action {
            PauseAction::Resume => Next::Close,
            PauseAction::Restart => self.again.clone().map_or(Next::Stay, Next::ride),
            PauseAction::ResetRider => {
                context.reset_rider = true;
                Next::Close
            }
            PauseAction::Controls => Next::open(ControlsScreen),
            PauseAction::Settings => Next::open(SettingsScreen),
            PauseAction::Leave => match self.tour_stop() {
                Some(stop) => Next::start(TourScreen::at(stop + usize::from(STOPS[stop].is_lesson()), context)),
                None => Next::Title,
            },
        })
    }
}

impl Screen for PauseScreen {
    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        if context.wants_pause(ui_input) {
            return Some(Next::Close);
        }
        self.again.clone().filter(|_| context.wants_restart(ui_input)).map(Next::ride)
    }
}
