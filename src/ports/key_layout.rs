//! What is written on the player's keys.
//!
//! A [`KeyCode`] is a position, named after the key that an American keyboard has there.

use miniquad::KeyCode::{self, *};

/// The keys that can be bound and that differ between layouts, row by row. The digits are the same on all.
pub const LAYOUT_KEYS: [KeyCode; 32] = [
    Minus, Equal, Q, W, E, R, T, Y, U, I, O, P, A, S, D, F, G, H, J, K, L, Semicolon, Z, X, C, V, B, N, M, Comma,
    Period, Slash,
];
/// Stands in a [`LayoutReport`] for a key of which nothing is known.
pub const UNKNOWN_LABEL: char = ' ';

/// What each of [`LAYOUT_KEYS`] types on QWERTY, AZERTY, QWERTZ, Dvorak and Colemak.
const COMMON_LAYOUTS: [&str; 5] = [
    "-=qwertyuiopasdfghjkl;zxcvbnm,./",
    ")=azertyuiopqsdfghjklmwxcvbn,;:!",
    "ß´qwertzuiopasdfghjklöyxcvbnm,.-",
    "[]',.pyfgcrlaoeuidhtns;qjkxbmwvz",
    "-=qwfpgjluy;arstdhneiozxcvbkm,./",
];
/// A keyboard for a script past this one also has an American one's letters written on it.
const LAST_LATIN: char = '\u{24f}';

/// What each of [`LAYOUT_KEYS`] types. Until anything else is known, that is as on an American keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyLayout(Option<Labels>);

type Labels = [char; LAYOUT_KEYS.len()];

/// What the platform knows of the layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutReport {
    /// What each of [`LAYOUT_KEYS`] types, or [`UNKNOWN_LABEL`].
    pub labels: String,
    pub source: LayoutSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutSource {
    /// The player's language suggests it.
    Guess,
    /// The system has said so, or those keys have been seen to type so.
    Seen,
    /// The same, on X11, where the first release named a key by its label rather than by its position.
    X11,
}

impl KeyLayout {
    /// As [`to_stored`](Self::to_stored) gives it. Anything else is passed over, and learnt again.
    pub fn from_stored(text: Option<&str>) -> Self {
        Self(text.filter(|text| text.chars().count() == LAYOUT_KEYS.len()).map(labels_of))
    }

    pub fn to_stored(self) -> Option<String> {
        Some(self.0?.iter().collect())
    }

    /// Takes what has been found out. The other keys are as on the common layout that agrees best, so one press of
    /// a French keyboard's Q tells of its Z too.
    pub fn learn(&mut self, report: &LayoutReport) {
        if report.source == LayoutSource::Guess && self.0.is_some() {
            return;
        }
        let mut reported = labels_of(&report.labels);
        for (label, american) in reported.iter_mut().zip(american()) {
            if *label > LAST_LATIN {
                *label = american;
            }
        }
        // Punctuation moves about between layouts whose letters do not, so it says nothing of the rest.
        let agreement = |labels: &Labels| {
            let keys = labels.iter().zip(reported).zip(american());
            keys.filter(|&((&label, seen), american)| label == seen && american.is_alphabetic()).count()
        };
        let mut best = self.labels();
        for common in COMMON_LAYOUTS.map(labels_of) {
            if agreement(&common) > agreement(&best) {
                best = common;
            }
        }
        for (label, seen) in best.iter_mut().zip(reported).filter(|(_, seen)| *seen != UNKNOWN_LABEL) {
            *label = seen;
        }
        if best != self.labels() {
            self.0 = Some(best);
        }
    }

    /// What the key at a position types, if it is one of [`LAYOUT_KEYS`].
    pub fn character(self, key: KeyCode) -> Option<char> {
        Some(self.labels()[LAYOUT_KEYS.iter().position(|&other| other == key)?])
    }

    /// The position of the key that types `character`.
    pub fn key(self, character: char) -> Option<KeyCode> {
        Some(LAYOUT_KEYS[self.labels().iter().position(|&label| label == character)?])
    }

    fn labels(self) -> Labels {
        self.0.unwrap_or_else(american)
    }
}

fn american() -> Labels {
    labels_of(COMMON_LAYOUTS[0])
}

fn labels_of(text: &str) -> Labels {
    let mut characters = text.chars();
    std::array::from_fn(|_| characters.next().unwrap_or(UNKNOWN_LABEL))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(mut layout: KeyLayout, seen: &[(KeyCode, char)], source: LayoutSource) -> KeyLayout {
        let label = |key| seen.iter().find(|(other, _)| *other == key).map_or(UNKNOWN_LABEL, |(_, label)| *label);
        layout.learn(&LayoutReport { labels: LAYOUT_KEYS.map(label).iter().collect(), source });
        layout
    }

    fn wasd(layout: KeyLayout) -> String {
        [W, A, S, D].into_iter().filter_map(|key| layout.character(key)).collect()
    }

    #[test]
    fn one_telling_key_gives_the_whole_of_a_common_layout_and_punctuation_gives_only_itself() {
        assert!(COMMON_LAYOUTS.iter().all(|layout| layout.chars().count() == LAYOUT_KEYS.len()));
        let seen = |keys| after(KeyLayout::default(), keys, LayoutSource::Seen);
        assert_eq!(wasd(seen(&[(A, 'q')])), "zqsd");
        assert_eq!(wasd(seen(&[(S, 'o')])), ",aoe");
        assert_eq!(seen(&[(Y, 'z')]).character(Z), Some('y'));
        assert_eq!(seen(&[(Slash, '-')]).character(Z), Some('z'));
        assert_eq!(seen(&[(A, 'ф'), (W, 'ц')]), KeyLayout::default());
    }

    #[test]
    fn a_guess_gives_way_to_a_press_and_is_not_made_again() {
        let guess = |layout| after(layout, &[(A, 'q')], LayoutSource::Guess);
        let guessed = guess(KeyLayout::default());
        assert_eq!(wasd(after(guessed, &[(D, 'd')], LayoutSource::Seen)), "zqsd");
        let corrected = after(guessed, &[(W, 'w')], LayoutSource::Seen);
        assert_eq!(wasd(guess(KeyLayout::from_stored(corrected.to_stored().as_deref()))), "wasd");
    }
}
