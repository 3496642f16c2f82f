//! What the player has chosen, and its keeping.

use super::{parse_json, set_aside};
use crate::app::mode::Mode;
use crate::platform::controls::Bindings;
use crate::platform::{files, random};
use crate::view::Quality;
use anyhow::{Result, ensure};
use powderline_sim::{Length, Look, Name, Pilot, Rng};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(super) const FILE: &str = "settings.json";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 65_536;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub version: u64,
    pub name: Name,
    pub look: Look,
    pub mode: Mode,
    pub length: Length,
    pub bots: u8,
    pub level: Pilot,
    /// `None` is automatic.
    pub quality: Option<Quality>,
    /// From 0 to 10.
    pub music: u8,
    pub effects: u8,
    pub muted: bool,
    pub miles: bool,
    /// `None` follows the browser's preference.
    pub reduced_motion: Option<bool>,
    pub keys: Bindings,
    /// Whether a first race has been ridden, with its hints.
    pub taught: bool,
    /// On a desktop, the page that its challenge links open: the last that a link has come from.
    pub site: Option<String>,
}

/// The settings, and what is known of their stored copy.
pub struct Store {
    pub settings: Settings,
    /// As they were when last read or written.
    stored: Settings,
    /// False when a file is there that could be neither read nor set aside: it must not be overwritten.
    writable: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: Name::random(&mut Rng::new(u64::from_le_bytes(random()))),
            look: Look::default(),
            mode: Mode::Race,
            length: Length::default(),
            bots: 3,
            level: Pilot::Easy,
            quality: None,
            music: 8,
            effects: 8,
            muted: false,
            miles: false,
            reduced_motion: None,
            keys: Bindings::default(),
            taught: false,
            site: None,
        }
    }
}

impl Settings {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= MAX_BYTES, "it is over {MAX_BYTES} bytes long");
        // People edit this file, so comments and trailing commas are taken.
        let mut fields: Map<String, Value> =
            jsonc_parser::parse_to_serde_value(&files::decode(bytes), &Default::default())?;
        fields.iter_mut().for_each(|(key, value)| tidy(key, value));
        parse_json(&Value::from(fields).to_string(), VERSION)
    }

    fn write(&self) -> Result<()> {
        files::save(FILE, &serde_json::to_vec_pretty(self)?).map(drop)
    }

    /// `self`, with whatever differs between `before` and `after` changed as it is in `after`.
    fn merged(&self, before: &Self, after: &Self) -> Result<Self> {
        let [mut merged, before, after] =
            [self, before, after].map(|settings| serde_json::to_value(settings).expect("settings are plain data"));
        for (key, value) in after.as_object().into_iter().flatten().filter(|(key, value)| before[key] != **value) {
            merged[key] = value.clone();
        }
        Ok(serde_json::from_value(merged)?)
    }
}

impl Store {
    /// Reads the settings, and says what went wrong, if anything did. Bytes that cannot be read are set
    /// aside, never overwritten.
    pub fn open() -> (Self, Option<String>) {
        let (settings, writable, trouble) = match files::load(FILE) {
            Ok(None) => {
                // Kept at once, so that a reload finds the same random name.
                let settings = Settings::default();
                let trouble = settings.write().err().map(|error| format!("Settings will not be kept: {error:#}."));
                (settings, true, trouble)
            }
            Ok(Some(bytes)) => match Settings::parse(&bytes) {
                Ok(settings) => (settings, true, None),
                Err(error) => {
                    let kept = set_aside(FILE, &bytes);
                    let trouble = unread(&error, &kept);
                    (Settings::default(), kept.is_ok(), Some(trouble))
                }
            },
            Err(error) => (Settings::default(), false, Some(format!("Settings will not be kept: {error:#}."))),
        };
        (Self { stored: settings.clone(), settings, writable }, trouble)
    }

    /// Writes what has changed, and says what went wrong, if anything did. What another tab or window has
    /// changed meanwhile is kept.
    pub fn save(&mut self) -> Option<String> {
        let before = std::mem::replace(&mut self.stored, self.settings.clone());
        if before == self.settings || !self.writable {
            return None;
        }
        let write = || -> Result<Option<String>> {
            let Some(bytes) = files::load(FILE)? else { return self.settings.write().map(|()| None) };
            match Settings::parse(&bytes) {
                Ok(theirs) => theirs.merged(&before, &self.settings)?.write().map(|()| None),
                Err(error) => {
                    let place = set_aside(FILE, &bytes)?;
                    self.settings.write().map(|()| Some(unread(&error, &Ok(place))))
                }
            }
        };
        write().unwrap_or_else(|error| {
            self.stored = before;
            Some(format!("Your settings were not saved: {error:#}."))
        })
    }
}

/// Makes `4000.0` and `"4000"` the number that they are, and `"Medium"` the word.
fn tidy(key: &str, value: &mut Value) {
    let word =
        value.as_str().filter(|_| !["name", "look", "site"].contains(&key)).map(|text| text.trim().to_lowercase());
    if let Some(word) = word {
        *value = word.parse().unwrap_or(Value::String(word));
    }
    if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0) {
        *value = (whole as i64).into();
    }
}

fn unread(error: &anyhow::Error, kept: &Result<String>) -> String {
    let place =
        kept.as_ref().map_or_else(|_| "They are left as they are".into(), |place| format!("A copy is in {place}"));
    format!("Your settings could not be read: {error}. {place}.")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../../tests/samples/settings-1.json");

    #[test]
    fn the_pinned_sample_opens_whole_however_an_editor_has_saved_it() {
        let settings = Settings::parse(SAMPLE.as_bytes()).unwrap();
        assert_eq!(
            serde_json::to_value(&settings).unwrap(),
            serde_json::from_str::<serde_json::Value>(SAMPLE).unwrap()
        );
        let edited = SAMPLE.replace("4000", "4.0e3").replace("medium", " Medium").replace("7,", "\"7\", // all\n");
        let marked = format!("\u{feff}{}", edited.replace("\n}", ",\n}").replace('\n', "\r\n"));
        for bytes in [marked.as_bytes().to_vec(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
            assert_eq!(Settings::parse(&bytes).unwrap(), settings);
        }
    }

    #[test]
    fn damaged_or_newer_settings_are_refused_with_the_cause() {
        let cause = |text: &str| Settings::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(cause(&SAMPLE[..40]).contains("line"));
        assert!(cause(r#"{"version": 2}"#).contains("newer"));
        assert!(cause(r#"{"length": 5}"#).contains("100 to"));
    }

    #[test]
    fn two_windows_each_keep_their_own_change() {
        let before = Settings::default();
        let merged = Settings { miles: true, ..before.clone() }
            .merged(&before, &Settings { music: 2, ..before.clone() })
            .unwrap();
        assert_eq!(merged, Settings { miles: true, music: 2, ..before });
    }
}
