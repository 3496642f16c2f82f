//! The settings as they are stored, and as people edit them.
//!
//! Every key is optional, and one that a game does not know is passed over. So a key can be added without a new
//! version, and a key that has been released never changes its meaning.

use super::settings::Settings;
use crate::modes::Mode;
use crate::text::{is_mangled, not_unicode};
use anyhow::{Context, Result, anyhow, bail, ensure};
use powderline_net::GroundId;
use powderline_ports::{Bindings, KeyLayout, PadBindings, insert_all};
use powderline_sim::{Name, Pilot};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

pub(super) const FILE: &str = "settings.json";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 65_536;
/// The values of these keys are the player's own text, which is never tidied.
const TEXT_KEYS: [&str; 6] = ["name", "look", "site", "mountain", "ground", "stage"];

/// The keys of the first release. This type is frozen.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Format1 {
    version: u64,
    name: Option<String>,
    look: Option<String>,
    mode: Option<String>,
    length: Option<u32>,
    bots: Option<u8>,
    level: Option<String>,
    quality: Option<String>,
    music: Option<u8>,
    effects: Option<u8>,
    muted: bool,
    miles: bool,
    reduced_motion: Option<bool>,
    keys: BTreeMap<String, String>,
    taught: bool,
    site: Option<String>,
}

/// The whole file: those keys, and the ones that have been added since.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    #[serde(flatten)]
    first: Format1,
    mountain: Option<String>,
    ground: Option<String>,
    stage: Option<String>,
    fullscreen_on_touch: Option<bool>,
    hide_address: bool,
    close_racing: Option<bool>,
    ask_name: bool,
    keys_by_position: bool,
    key_labels: Option<String>,
    pads: BTreeMap<String, String>,
}

/// The settings in a file, whose `text` was decoded from `bytes`. What it does not say is as in `usual`.
pub(super) fn parse(text: &str, bytes: &[u8], usual: Settings) -> Result<Settings> {
    ensure!(bytes.len() <= MAX_BYTES, "it is over {MAX_BYTES} bytes long");
    if is_mangled(text, bytes) {
        bail!(not_unicode(text));
    }
    // People edit this file, so comments and trailing commas are taken.
    let root = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default())?.value;
    let Some(Value::Object(fields)) = root.map(Value::from) else {
        bail!("it must be keys and values between {{ and }}")
    };
    let tidied: Map<String, Value> = insert_all(fields.into_iter().map(|(key, value)| tidy(&key, value)));
    let version = tidied.get("version").and_then(Value::as_u64).unwrap_or_default();
    ensure!(version <= VERSION, "it is from a newer Powderline");
    // Each key is read alone first, so that a value of the wrong type is told of by its key.
    for (key, value) in &tidied {
        Stored::deserialize(json!({ key: value })).with_context(|| format!("{key:?} is wrong"))?;
    }
    Stored::deserialize(Value::from(tidied))?.into_settings(usual)
}

/// Fails, with the cause, unless [`parse`] would take the file.
pub(super) fn check(text: &str, bytes: &[u8]) -> Result<()> {
    parse(text, bytes, Settings::new(0)).map(drop)
}

/// The settings as the keys and values of their file.
pub(super) fn to_json(settings: &Settings) -> Value {
    let first = Format1 {
        version: VERSION,
        name: Some(settings.name.to_string()),
        look: Some(settings.look.to_string()),
        mode: Some(settings.mode.word.into()),
        length: Some(settings.length.metres()),
        bots: Some(settings.bots),
        level: Some(settings.level.name().into()),
        quality: settings.quality.map(|quality| quality.name().into()),
        music: Some(settings.music),
        effects: Some(settings.effects),
        muted: settings.muted,
        miles: settings.miles,
        reduced_motion: settings.reduced_motion,
        keys: settings.keys.to_words(),
        taught: settings.taught,
        site: settings.site.clone(),
    };
    let stored = Stored {
        first,
        mountain: settings.seed.as_ref().map(|seed| seed.as_typed()),
        ground: Some(ground_word(settings.ground)),
        stage: settings.stage.map(course_word),
        fullscreen_on_touch: Some(settings.fullscreen_on_touch),
        hide_address: settings.hide_address,
        close_racing: Some(settings.close_racing),
        ask_name: settings.ask_name,
        keys_by_position: settings.keys.is_by_position,
        key_labels: settings.keys.layout.to_stored(),
        pads: settings.keys.pads.to_words(),
    };
    serde_json::to_value(stored).expect("settings are plain data")
}

impl Stored {
    fn into_settings(self, usual: Settings) -> Result<Settings> {
        let first = self.first;
        let mut keys = Bindings::from_words(&first.keys).context("\"keys\" is wrong")?;
        keys.is_by_position = self.keys_by_position;
        keys.layout = KeyLayout::from_stored(self.key_labels.as_deref());
        keys.pads = PadBindings::from_words(&self.pads).context("\"pads\" is wrong")?;
        Ok(Settings {
            ask_name: self.ask_name || first.name.is_none(),
            name: value("name", first.name, |name| Ok(Name::from_stored(&name)?))?.unwrap_or(usual.name),
            look: value("look", first.look, |code| Ok(code.parse()?))?.unwrap_or(usual.look),
            mode: value("mode", first.mode, |word| Mode::named(&word).map_err(|cause| anyhow!(cause)))?
                .unwrap_or(usual.mode),
            seed: value("mountain", self.mountain, |text| Ok(text.parse()?))?,
            ground: value("ground", self.ground, |word| parse_ground(&word))?.unwrap_or(usual.ground),
            stage: value("stage", self.stage, |word| parse_course_id(&word))?,
            length: value("length", first.length, |metres| Ok(metres.try_into()?))?.unwrap_or(usual.length),
            bots: first.bots.unwrap_or(usual.bots),
            level: value("level", first.level, |word| parse_level(&word))?.unwrap_or(usual.level),
            close_racing: self.close_racing.unwrap_or(usual.close_racing),
            quality: value("quality", first.quality, |word| word.parse().map_err(|cause: &str| anyhow!(cause)))?,
            music: first.music.unwrap_or(usual.music).min(Settings::MAX_VOLUME),
            effects: first.effects.unwrap_or(usual.effects).min(Settings::MAX_VOLUME),
            muted: first.muted,
            miles: first.miles,
            reduced_motion: first.reduced_motion,
            fullscreen_on_touch: self.fullscreen_on_touch.unwrap_or(usual.fullscreen_on_touch),
            hide_address: self.hide_address,
            keys,
            taught: first.taught,
            site: first.site,
        })
    }
}

/// Converts a key's value if the file has one, and names the key in any error.
fn value<S, T>(key: &str, stored: Option<S>, convert: impl FnOnce(S) -> Result<T>) -> Result<Option<T>> {
    stored.map(convert).transpose().with_context(|| format!("{key:?} is wrong"))
}

/// Takes `"Reduced motion"` as the key that it is, `4000.0` and `"4000"` as the number, and `"Medium"` as the word.
fn tidy(key: &str, mut value: Value) -> (String, Value) {
    let key = key.trim().to_lowercase().replace([' ', '-'], "_");
    if key == "mountain" && value.is_number() {
        return (key, value.to_string().into());
    }
    if let Some(word) = value.as_str().filter(|_| !TEXT_KEYS.contains(&key.as_str())) {
        let word = word.trim().to_lowercase();
        value = word.parse().unwrap_or(Value::String(word));
    }
    if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0) {
        value = (whole as i64).into();
    }
    (key, value)
}

fn parse_level(word: &str) -> Result<Pilot> {
    let mut pilots = Pilot::ALL.into_iter().chain([Pilot::Rival]);
    pilots.find(|pilot| pilot.name() == word).context("a level is easy, medium or hard")
}

fn ground_word(ground: GroundId) -> String {
    match ground {
        // The park and the knockout are modes when ridden alone, and are never the chosen ground.
        GroundId::Mountain | GroundId::Park | GroundId::Knockout => "mountain".into(),
        GroundId::OpenSlope => "open".into(),
        GroundId::Derby => "derby".into(),
        GroundId::Course(id) => course_word(id),
    }
}

fn parse_ground(word: &str) -> Result<GroundId> {
    match word.trim().to_lowercase().as_str() {
        "mountain" => Ok(GroundId::Mountain),
        "open" => Ok(GroundId::OpenSlope),
        "derby" => Ok(GroundId::Derby),
        _ => parse_course_id(word).map(GroundId::Course).context("a ground is mountain, open, derby or a course's id"),
    }
}

fn course_word(id: u64) -> String {
    format!("{id:016x}")
}

fn parse_course_id(word: &str) -> Result<u64> {
    u64::from_str_radix(word.trim(), 16).ok().context("a course's id is 16 hexadecimal digits")
}
