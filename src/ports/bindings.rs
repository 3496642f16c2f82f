//! Which keys do what. A key is a position, whatever is written on it.

use crate::{KeyLayout, LayoutReport, LayoutSource, PadBindings, insert_all};
use anyhow::{Context, Result};
use miniquad::KeyCode::{self, *};
use powderline_sim::Button;
use std::collections::BTreeMap;

/// Something that a key or a pad's button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Left,
    Right,
    Tuck,
    Brake,
    Jump,
    Grab,
    Boost,
    Reset,
    Restart,
    Pause,
    Help,
    Mute,
}

/// What the player presses for each control, and what that is called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings {
    /// The keys that the player has chosen, by name. Each replaces that control's first usual key.
    chosen: BTreeMap<Control, String>,
    /// Whether those names are known to be of positions. On X11 the first release stored labels.
    pub is_by_position: bool,
    pub layout: KeyLayout,
    pub pads: PadBindings,
}

/// The keys that every platform reports, less those that work the menus or the browser.
const BINDABLE: [KeyCode; 55] = [
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Key0, Key1, Key2, Key3, Key4, Key5,
    Key6, Key7, Key8, Key9, Space, Left, Right, Up, Down, LeftShift, RightShift, Comma, Period, Slash, Semicolon,
    Minus, Equal, Kp0, Kp2, Kp4, Kp5, Kp6, Kp8,
];

/// What a key is called in the settings file, and on an American keyboard.
fn key_name(key: KeyCode) -> String {
    match key {
        LeftShift => "Shift".into(),
        RightShift => "Right Shift".into(),
        _ => format!("{key:?}").replace("Key", "").replace("Kp", "Pad "),
    }
}

fn key_named(name: &str) -> Option<KeyCode> {
    BINDABLE.into_iter().find(|&key| key_name(key).eq_ignore_ascii_case(name))
}

impl Control {
    pub const ALL: [Self; 12] = [
        Self::Left,
        Self::Right,
        Self::Tuck,
        Self::Brake,
        Self::Jump,
        Self::Grab,
        Self::Boost,
        Self::Reset,
        Self::Restart,
        Self::Pause,
        Self::Help,
        Self::Mute,
    ];
    pub const BUTTONS: [(Self, Button); 6] = [
        (Self::Tuck, Button::Tuck),
        (Self::Brake, Button::Brake),
        (Self::Jump, Button::Jump),
        (Self::Grab, Button::Grab),
        (Self::Boost, Button::Boost),
        (Self::Reset, Button::Reset),
    ];

    /// Names it in the settings file.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Tuck => "tuck",
            Self::Brake => "brake",
            Self::Jump => "jump",
            Self::Grab => "grab",
            Self::Boost => "boost",
            Self::Reset => "reset",
            Self::Restart => "restart",
            Self::Pause => "pause",
            Self::Help => "help",
            Self::Mute => "mute",
        }
    }

    /// The one of `controls` that has this word, in any case.
    pub(crate) fn named(word: &str, controls: &[Self]) -> Result<Self> {
        let control = controls.iter().find(|control| control.word().eq_ignore_ascii_case(word.trim()));
        let words = || controls.iter().map(|control| control.word()).collect::<Vec<_>>().join(", ");
        control.copied().with_context(|| format!("{word:?} is not one of {}", words()))
    }

    fn usual(self) -> &'static [KeyCode] {
        match self {
            Self::Left => &[A, Left],
            Self::Right => &[D, Right],
            Self::Tuck => &[W, Up],
            Self::Brake => &[S, Down],
            Self::Jump => &[Space],
            Self::Grab => &[E, X],
            // On Windows, five taps of Shift raise the dialog of Sticky Keys.
            Self::Boost => &[LeftShift, RightShift, Q],
            Self::Reset => &[R],
            Self::Restart => &[T],
            Self::Pause => &[P],
            Self::Help => &[H],
            Self::Mute => &[M],
        }
    }
}

impl Bindings {
    /// From the words of a settings file: each control's, in any case, with its key's name.
    pub fn from_words(words: &BTreeMap<String, String>) -> Result<Self> {
        let mut chosen = BTreeMap::new();
        for (word, key) in words {
            chosen.insert(Control::named(word, &Control::ALL)?, key.trim().into());
        }
        Ok(Self { chosen, ..Self::default() })
    }

    /// As [`from_words`](Self::from_words) reads them.
    pub fn to_words(&self) -> BTreeMap<String, String> {
        insert_all(self.chosen.iter().map(|(control, key)| (control.word().into(), key.clone())))
    }

    /// A control's keys, the main one first.
    pub fn keys(&self, control: Control) -> Vec<KeyCode> {
        let chosen = self.chosen.get(&control).and_then(|name| key_named(name));
        let taken = |key: &KeyCode| self.chosen.values().any(|name| name.eq_ignore_ascii_case(&key_name(*key)));
        chosen
            .into_iter()
            .chain(control.usual().iter().copied().skip(usize::from(chosen.is_some())).filter(|key| !taken(key)))
            .collect()
    }

    pub fn control(&self, key: KeyCode) -> Option<Control> {
        Control::ALL.into_iter().find(|&control| {
            if self.chosen.is_empty() { control.usual().contains(&key) } else { self.keys(control).contains(&key) }
        })
    }

    /// Makes `key` the control's main key, if it can be bound. A control that this leaves with no main
    /// key gets the old one in exchange.
    pub fn bind(&mut self, control: Control, key: KeyCode) -> bool {
        if !BINDABLE.contains(&key) {
            return false;
        }
        let robbed = self.control(key).filter(|&other| other != control && self.keys(other).first() == Some(&key));
        if let Some((other, old)) = robbed.zip(self.keys(control).first().copied()) {
            self.chosen.insert(other, key_name(old));
        }
        self.chosen.insert(control, key_name(key));
        self.is_by_position = true;
        true
    }

    pub fn has_chosen_keys(&self) -> bool {
        !self.chosen.is_empty()
    }

    pub fn forget_keys(&mut self) {
        self.chosen.clear();
    }

    /// What is written on a key of the player's keyboard.
    pub fn label(&self, key: KeyCode) -> String {
        let Some(character) = self.layout.character(key) else { return key_name(key) };
        match KeyLayout::default().key(character) {
            Some(american) => key_name(american),
            // Its capital is two letters.
            None if character == 'ß' => character.into(),
            None => character.to_uppercase().collect(),
        }
    }

    /// Takes what the platform knows of the layout. Keys that were stored by their labels stay the same keys.
    pub fn learn_layout(&mut self, report: &LayoutReport) {
        self.layout.learn(report);
        if self.is_by_position || self.chosen.is_empty() {
            return;
        }
        self.is_by_position = true;
        for name in self.chosen.values_mut().filter(|_| report.source == LayoutSource::X11) {
            let label = key_named(name).and_then(|key| KeyLayout::default().character(key));
            if let Some(position) = label.and_then(|label| self.layout.key(label)) {
                *name = key_name(position);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn however_keys_are_rebound_every_control_keeps_one_and_no_key_does_two_things() {
        let mut bindings = Bindings::default();
        let mut rng = powderline_sim::Rng::new(1);
        for _ in 0..500 {
            let control = Control::ALL[rng.below(12) as usize];
            let key = BINDABLE[rng.below(55) as usize];
            assert!(bindings.bind(control, key) && bindings.control(key) == Some(control));
            for control in Control::ALL {
                let keys = bindings.keys(control);
                assert!(
                    !keys.is_empty() && keys.iter().all(|&key| bindings.control(key) == Some(control)),
                    "{bindings:?}"
                );
            }
        }
        assert!(!bindings.bind(Control::Jump, Escape));
    }
}
