//! Which of a gamepad's buttons and axes do what.
//!
//! Pads that the system maps all have the numbers of the W3C's standard gamepad, and share their bindings. Any other
//! pad is unknown: its own numbers come after those, and it has bindings of its own, under its name.

use crate::{Control, insert_all};
use anyhow::{Context, Result};
use std::collections::BTreeMap;

/// A button, or one direction of an axis. An axis is positive to the right and downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadInput {
    Button(u16),
    Axis { index: u16, positive: bool },
}

/// What the pad in use did in one frame, whatever that is bound to.
#[derive(Clone, Debug, Default)]
pub struct PadReport {
    /// Its name, if it is an unknown pad.
    pub unknown: Option<String>,
    /// Each press, with `true`, and each release, in order.
    pub changes: Vec<(PadInput, bool)>,
}

/// The inputs that the player has chosen. Each replaces that control's first usual one.
///
/// Its methods take a pad as the name of an unknown one, or `None` for all the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PadBindings {
    chosen: Vec<Choice>,
    /// The pad that was last used. It is not stored.
    pub in_use: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Choice {
    pad: Option<String>,
    control: Control,
    input: PadInput,
}

/// What the settings file calls the pads that the system maps.
const STANDARD_PAD: &str = "standard";
const BUTTON_NAMES: [&str; 17] = [
    "A",
    "B",
    "X",
    "Y",
    "Left bumper",
    "Right bumper",
    "Left trigger",
    "Right trigger",
    "Select",
    "Start",
    "Left stick press",
    "Right stick press",
    "D-pad up",
    "D-pad down",
    "D-pad left",
    "D-pad right",
    "Home",
];
/// Each axis in turn, the negative way first.
const AXIS_NAMES: [&str; 8] = [
    "Stick left",
    "Stick right",
    "Stick up",
    "Stick down",
    "Right stick left",
    "Right stick right",
    "Right stick up",
    "Right stick down",
];

impl PadInput {
    pub const A: Self = Self::Button(0);
    pub const B: Self = Self::Button(1);
    pub const X: Self = Self::Button(2);
    pub const Y: Self = Self::Button(3);
    pub const LEFT_BUMPER: Self = Self::Button(4);
    pub const RIGHT_BUMPER: Self = Self::Button(5);
    pub const LEFT_TRIGGER: Self = Self::Button(6);
    pub const RIGHT_TRIGGER: Self = Self::Button(7);
    pub const SELECT: Self = Self::Button(8);
    pub const START: Self = Self::Button(9);
    pub const UP: Self = Self::Button(12);
    pub const DOWN: Self = Self::Button(13);
    pub const LEFT: Self = Self::Button(14);
    pub const RIGHT: Self = Self::Button(15);
    pub const STICK_LEFT: Self = Self::Axis { index: 0, positive: false };
    pub const STICK_RIGHT: Self = Self::Axis { index: 0, positive: true };
    /// An unknown pad's buttons are counted from here.
    pub const FIRST_RAW_BUTTON: u16 = 32;
    /// The same for its axes, but for the first two. Those are the left stick on nearly every pad.
    pub const FIRST_RAW_AXIS: u16 = 4;

    /// Whether it is the left stick or the D-pad, which step through menus on any pad.
    pub fn is_direction(self) -> bool {
        matches!(self, Self::Axis { index: 0 | 1, .. } | Self::Button(12..=15))
    }

    /// What it is called on screen and in the settings file.
    pub fn name(self) -> String {
        match self {
            Self::Button(number) => match BUTTON_NAMES.get(usize::from(number)) {
                Some(&name) => name.into(),
                None => format!("Button {}", number.saturating_sub(Self::FIRST_RAW_BUTTON - 1)),
            },
            Self::Axis { index, positive } => match AXIS_NAMES.get(2 * usize::from(index) + usize::from(positive)) {
                Some(&name) => name.into(),
                None => format!("Axis {}{}", index - Self::FIRST_RAW_AXIS + 1, if positive { '+' } else { '-' }),
            },
        }
    }

    fn named(name: &str) -> Option<Self> {
        let number: Option<u16> = name.trim_matches(|character: char| !character.is_ascii_digit()).parse().ok();
        let raw = |first: u16| number?.checked_sub(1)?.checked_add(first);
        let buttons = (0..BUTTON_NAMES.len() as u16).chain(raw(Self::FIRST_RAW_BUTTON)).map(Self::Button);
        let axes = (0..Self::FIRST_RAW_AXIS).chain(raw(Self::FIRST_RAW_AXIS));
        let directions = axes.flat_map(|index| [false, true].map(|positive| Self::Axis { index, positive }));
        buttons.chain(directions).find(|input| input.name().eq_ignore_ascii_case(name.trim()))
    }
}

impl PadBindings {
    /// The controls that a pad has.
    pub const CONTROLS: &[Control] = Control::ALL.split_at(10).0;

    /// From the words of a settings file: each pad's name, with a list such as `jump: X, grab: A`.
    pub fn from_words(words: &BTreeMap<String, String>) -> Result<Self> {
        let mut bindings = Self::default();
        for (pad, list) in words {
            let pad = Some(pad.as_str()).filter(|pad| !pad.trim().eq_ignore_ascii_case(STANDARD_PAD));
            for entry in list.split(',').filter(|entry| !entry.trim().is_empty()) {
                let (control, input) = entry.split_once(':').unwrap_or((entry, ""));
                let control = Control::named(control, Self::CONTROLS)?;
                let input = PadInput::named(input).with_context(|| format!("{entry:?} names no button or axis"))?;
                bindings.choose(pad, control, input);
            }
        }
        Ok(bindings)
    }

    /// As [`from_words`](Self::from_words) reads them.
    pub fn to_words(&self) -> BTreeMap<String, String> {
        insert_all(self.chosen.iter().map(|Choice { pad, .. }| {
            let entry = |choice: &Choice| format!("{}: {}", choice.control.word(), choice.input.name());
            let entries: Vec<String> = self.choices(pad.as_deref()).map(entry).collect();
            (pad.as_deref().unwrap_or(STANDARD_PAD).into(), entries.join(", "))
        }))
    }

    /// A control's inputs, the main one first. On an unknown pad there may be none.
    pub fn inputs(&self, pad: Option<&str>, control: Control) -> Vec<PadInput> {
        let chosen = self.choices(pad).find(|choice| choice.control == control).map(|choice| choice.input);
        let mut inputs = Vec::from_iter(chosen);
        for &input in usual(control).iter().skip(inputs.len()) {
            if (pad.is_none() || input.is_direction()) && self.choices(pad).all(|choice| choice.input != input) {
                inputs.push(input);
            }
        }
        inputs
    }

    pub fn control(&self, pad: Option<&str>, input: PadInput) -> Option<Control> {
        Self::CONTROLS.iter().copied().find(|&control| self.inputs(pad, control).contains(&input))
    }

    /// Makes `input` the control's main one. A control that this leaves with no main input gets the old one in exchange.
    pub fn bind(&mut self, pad: Option<&str>, control: Control, input: PadInput) {
        let is_robbed = |&other: &Control| other != control && self.inputs(pad, other).first() == Some(&input);
        if let Some(other) = self.control(pad, input).filter(is_robbed)
            && let Some(&old) = self.inputs(pad, control).first()
        {
            self.choose(pad, other, old);
        }
        self.choose(pad, control, input);
    }

    /// Whether the player has chosen anything for this pad.
    pub fn has_choices(&self, pad: Option<&str>) -> bool {
        self.choices(pad).next().is_some()
    }

    pub fn forget(&mut self, pad: Option<&str>) {
        self.chosen.retain(|choice| choice.pad.as_deref() != pad);
    }

    fn choices(&self, pad: Option<&str>) -> impl Iterator<Item = &Choice> {
        self.chosen.iter().filter(move |choice| choice.pad.as_deref() == pad)
    }

    fn choose(&mut self, pad: Option<&str>, control: Control, input: PadInput) {
        self.chosen.retain(|old| old.pad.as_deref() != pad || (old.control != control && old.input != input));
        self.chosen.push(Choice { pad: pad.map(String::from), control, input });
    }
}

fn usual(control: Control) -> &'static [PadInput] {
    match control {
        Control::Left => &[PadInput::STICK_LEFT, PadInput::LEFT],
        Control::Right => &[PadInput::STICK_RIGHT, PadInput::RIGHT],
        Control::Tuck => &[PadInput::RIGHT_TRIGGER, PadInput::UP],
        Control::Brake => &[PadInput::LEFT_TRIGGER, PadInput::DOWN],
        Control::Jump => &[PadInput::A],
        Control::Grab => &[PadInput::X],
        Control::Boost => &[PadInput::B, PadInput::RIGHT_BUMPER],
        Control::Reset => &[PadInput::Y],
        Control::Restart => &[PadInput::SELECT],
        Control::Pause => &[PadInput::START],
        Control::Help | Control::Mute => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn however_pads_are_rebound_no_input_does_two_things_and_the_file_gives_the_same_back() {
        let mut bindings = PadBindings::default();
        let mut rng = powderline_sim::Rng::new(1);
        for _ in 0..400 {
            let pad = [None, Some("Twin USB, 2: left")][rng.below(2) as usize];
            let first_button = if pad.is_some() { PadInput::FIRST_RAW_BUTTON } else { 0 };
            let input = match rng.below(3) {
                0 => PadInput::Axis { index: rng.below(8) as u16, positive: rng.below(2) == 0 },
                _ => PadInput::Button(first_button + rng.below(17) as u16),
            };
            let control = PadBindings::CONTROLS[rng.below(10) as usize];
            bindings.bind(pad, control, input);
            assert_eq!(bindings.inputs(pad, control)[0], input);
            let reread = PadBindings::from_words(&bindings.to_words()).unwrap();
            for &control in PadBindings::CONTROLS {
                let inputs = bindings.inputs(pad, control);
                assert!(pad.is_some() || !inputs.is_empty(), "{bindings:?}");
                assert!(inputs.iter().all(|&input| bindings.control(pad, input) == Some(control)), "{bindings:?}");
                assert_eq!(reread.inputs(pad, control), inputs);
            }
        }
    }

    #[test]
    fn a_list_is_read_as_people_type_it_and_a_wrong_word_is_named() {
        let read = |list: &str| PadBindings::from_words(&insert_all([("Standard".into(), list.into())]));
        assert_eq!(read(" JUMP:left bumper ,").unwrap().inputs(None, Control::Jump), [PadInput::LEFT_BUMPER]);
        for (list, cause) in [("jump: Button 0", "Button 0"), ("jump: Axis 99999+", "99999"), ("mute: A", "\"mute\"")] {
            assert!(read(list).unwrap_err().to_string().contains(cause));
        }
    }
}
