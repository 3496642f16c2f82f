//! Asks before anything that a player made is given up.

use super::rows::{dialog, heading, note};
use crate::context::Context;
use crate::screen::{HasMenu, Next, Screen};
use anyhow::Result;
use powderline_view::ui::{Menu, MenuRow};

/// What an answer does. Its [`Next`] is taken from the screen that asked.
type Consequence = Box<dyn Fn(&mut Context) -> Result<Next>>;

/// It has no primary button, so that a stray Enter answers nothing. Its last answer is always "Back".
pub struct QuestionScreen {
    question: &'static str,
    explanation: String,
    answers: Vec<(&'static str, Consequence)>,
}

impl QuestionScreen {
    pub fn new(question: &'static str, explanation: impl Into<String>) -> Self {
        Self { question, explanation: explanation.into(), answers: Vec::new() }
    }

    pub fn answer(mut self, label: &'static str, then: impl Fn(&mut Context) -> Result<Next> + 'static) -> Self {
        self.answers.push((label, Box::new(then)));
        self
    }
}

impl HasMenu for QuestionScreen {
    /// The index of an answer, or `None` for "Back".
    type Action = Option<usize>;

    fn menu(&self, _: &Context) -> Option<Menu<Self::Action>> {
        let answers = self.answers.iter().enumerate().map(|(index, (label, _))| (label.to_string(), Some(index)));
        let buttons = MenuRow::Buttons(answers.chain([("Back".into(), None)]).collect());
        dialog(vec![heading(self.question), note(&self.explanation), buttons], None)
    }

    fn act(&mut self, answer: Self::Action, context: &mut Context) -> Result<Next> {
        let Some(index) = answer else { return Ok(Next::Close) };
        let (_, consequence) = &self.answers[index];
        Ok(Next::close_then(consequence(context)?))
    }
}

impl Screen for QuestionScreen {}
