//! Choosing which of a gamepad's buttons and axes do what. This is also how an unknown pad is mapped.

use super::question::QuestionScreen;
use super::rows::{heading, primary};
use crate::context::Context;
use crate::hints::{control_name, what_to_press};
use crate::screen::{Frame, HasMenu, Next, Screen};
use crate::text::printable;
use anyhow::Result;
use powderline_ports::{Control, Device, PadBindings, PadInput, UiInput, isolated};
use powderline_view::ui::{Anchor, Menu, MenuRow};

/// Any button may be the answer, so a pad says "none" by waiting for this long.
const WAIT_SECONDS: f64 = 6.0;
/// No more of one frame counts as waiting, so that a stalled game skips no question unseen.
const LONGEST_FRAME_SECONDS: f64 = 0.2;
/// A trigger may be an axis that rests at its other end. Getting back there within this time is no answer.
const SPRING_BACK_SECONDS: f64 = 0.4;
const MAX_NAME_CHARACTERS: usize = 30;

#[derive(Default)]
pub struct PadScreen {
    asking: Option<Asking>,
    /// The input that was last taken, and when.
    last_answer: Option<(PadInput, f64)>,
}

struct Asking {
    /// The control that the next input is for, and then those that are asked about after it.
    controls: &'static [Control],
    /// How long it has been asked for, as of the frame at `seen_seconds`.
    waited_seconds: f64,
    seen_seconds: f64,
    /// What is held down. It is taken when it is let go, so that the press does not also do its new job.
    held: Option<PadInput>,
}

#[derive(Clone, Copy)]
pub enum PadAction {
    Ask(&'static [Control]),
    UsualButtons,
    Done,
}

impl HasMenu for PadScreen {
    type Action = PadAction;

    fn menu(&self, context: &Context) -> Option<Menu<PadAction>> {
        let asked = self.asking.as_ref().map(|asking| asking.controls[0]);
        let row = |control: &'static Control| {
            let editing = asked == Some(*control);
            let inputs = what_to_press(*control, Device::Pad, &context.store.settings.keys);
            let value = if editing { "Press or push".into() } else { inputs };
            let action = PadAction::Ask(std::slice::from_ref(control));
            MenuRow::Field { label: control_name(*control).into(), value, editing, action }
        };
        let mut left = vec![heading("Gamepad"), MenuRow::Status(advice(asked, context))];
        let (first_half, second_half) = PadBindings::CONTROLS.split_at(PadBindings::CONTROLS.len() / 2);
        left.extend(first_half.iter().map(row));
        let mut right: Vec<_> = second_half.iter().map(row).collect();
        let each = PadAction::Ask(PadBindings::CONTROLS);
        right.push(MenuRow::pair(("Set each in turn", each), ("The usual buttons", PadAction::UsualButtons)));
        right.push(primary("Done", PadAction::Done));
        Some(Menu { columns: vec![left, right], anchor: Anchor::Middle, back: Some(PadAction::Done) })
    }

    fn act(&mut self, action: PadAction, context: &mut Context) -> Result<Next> {
        let pads = &context.store.settings.keys.pads;
        match action {
            PadAction::Ask(controls) => self.ask(controls, context),
            PadAction::UsualButtons if !pads.has_choices(pads.in_use.as_deref()) => {
                context.say("These are the usual buttons.");
            }
            PadAction::UsualButtons => {
                let question = QuestionScreen::new("The usual buttons?", "What you chose for this pad is forgotten.");
                return Ok(Next::open(question.answer("Reset", |context| {
                    let pads = &mut context.store.settings.keys.pads;
                    pads.forget(pads.in_use.clone().as_deref());
                    Ok(Next::Stay)
                })));
            }
            PadAction::Done => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for PadScreen {
    fn advance(&mut self, _: &mut Frame, context: &mut Context) -> Next {
        let Some(asking) = &mut self.asking else { return Next::Stay };
        let now = context.environment.seconds;
        asking.waited_seconds += (now - std::mem::replace(&mut asking.seen_seconds, now)).min(LONGEST_FRAME_SECONDS);
        if asking.waited_seconds > WAIT_SECONDS {
            let rest = &asking.controls[1..];
            self.ask(rest, context);
        }
        Next::Stay
    }

    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        self.asking.as_ref()?;
        if ui_input.click.is_some() {
            self.asking = None;
            return None;
        }
        if ui_input.back && ui_input.pad.changes.is_empty() {
            self.asking = None;
        }
        for &(input, is_down) in &ui_input.pad.changes {
            self.take(input, is_down, context);
        }
        Some(Next::Stay)
    }
}

impl PadScreen {
    /// Asks about every control in turn, at once.
    pub fn mapping(context: &Context) -> Self {
        let mut screen = Self::default();
        screen.ask(PadBindings::CONTROLS, context);
        screen
    }

    fn ask(&mut self, controls: &'static [Control], context: &Context) {
        let seen_seconds = context.environment.seconds;
        self.asking =
            (!controls.is_empty()).then_some(Asking { controls, waited_seconds: 0.0, seen_seconds, held: None });
    }

    fn take(&mut self, input: PadInput, is_down: bool, context: &mut Context) {
        let Some(asking) = &mut self.asking else { return };
        let seconds = context.environment.seconds;
        let springs_back = match (input, self.last_answer) {
            (PadInput::Axis { index, .. }, Some((PadInput::Axis { index: last, .. }, when))) => {
                index == last && !input.is_direction() && seconds - when < SPRING_BACK_SECONDS
            }
            _ => false,
        };
        if is_down && !springs_back {
            asking.held = Some(input);
        } else if !is_down && asking.held == Some(input) {
            let controls = asking.controls;
            let pads = &mut context.store.settings.keys.pads;
            pads.bind(pads.in_use.clone().as_deref(), controls[0], input);
            self.last_answer = Some((input, seconds));
            self.ask(&controls[1..], context);
        }
    }
}

/// The start of a sentence about an unknown pad.
pub fn unknown_pad(name: &str) -> String {
    let name: String = name.chars().take(MAX_NAME_CHARACTERS).collect();
    format!("“{}” is an unknown pad", isolated(&printable(name.trim())))
}

fn advice(asked: Option<Control>, context: &Context) -> String {
    match (asked, &context.store.settings.keys.pads.in_use) {
        (Some(control), _) => {
            format!("Press or push what you want for {}, and let go. To skip it, wait.", control_name(control))
        }
        (None, Some(name)) => format!("{}. In menus, Jump presses and Boost goes back.", unknown_pad(name)),
        (None, None) => "Choose a control, then its button. In menus, A always presses and B goes back.".into(),
    }
}
