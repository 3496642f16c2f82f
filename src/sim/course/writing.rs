//! Writes a course as the file that a person would: a section to a line, and no key that could be left out.

use super::design::DEGREES_PER_RADIAN;
use super::file::{COIN_SPACING, KICKER_SIZES, ROCK_SIZES, SHAPES, SURFACES, USUAL_RAIL};
use super::limits::RADIUS;
use super::{CourseDraft, KickerSize, LaneShape, RockSize, Section, Thing};
use crate::tuning::COIN_HEIGHT;
use crate::{Fx, Surface};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// A section that is longer than this many characters has each of its things on a line of its own.
const LONGEST_LINE: usize = 110;

impl CourseDraft {
    /// The course file that is read as exactly this draft.
    pub fn to_json(&self) -> String {
        let mut file = Object::default();
        file.put("format", &format!("{}", self.format()));
        file.text("name", &self.name);
        file.text("author", &self.author);
        file.text("description", &self.description);
        if self.scenery != 0 {
            file.put("scenery", &format!("{}", self.scenery));
        }
        file.text("time", self.time.map_or("", |time| time.id()));
        file.text("weather", self.weather.map_or("", |weather| weather.name()));
        if let Some(medals) = self.medals {
            let mut times = Object::default();
            for (key, milliseconds) in ["gold", "silver", "bronze"].into_iter().zip(medals.times()) {
                let seconds = format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000);
                times.put(key, seconds.trim_end_matches('0').trim_end_matches('.'));
            }
            file.put("medals", &times.on_one_line());
        }
        let mut last = &Section::straight(Fx::ZERO);
        let mut sections = Vec::new();
        for next in &self.sections {
            sections.push(section(next, last));
            last = next;
        }
        file.put("sections", &format!("[\n    {}\n  ]", sections.join(",\n    ")));
        format!("{{\n  {}\n}}\n", file.entries.join(",\n  "))
    }
}

/// The grade, bank and width carry over from the `last` section.
fn section(section: &Section, last: &Section) -> String {
    let mut object = Object::default();
    object.number_unless(if section.turn < Fx::ZERO { "left" } else { "right" }, section.turn.abs(), Fx::ZERO);
    match whole_radius(section) {
        Some(radius) => object.number("radius", radius),
        None => object.number("length", section.length),
    }
    object.number_unless("grade", section.grade, last.grade);
    object.number_unless("bank", section.bank, last.bank);
    object.number_unless("width", section.width, last.width);
    object.text("surface", word_unless(&SURFACES, section.surface, Surface::Snow));
    object.text("shape", word_unless(&SHAPES, section.shape, LaneShape::Flat));
    object.number_unless("drop", section.drop, Fx::ZERO);

    let things = section.things();
    let mut spread = Object { entries: alloc::vec![object.entries.join(", ")] };
    for list in things.chunk_by(|a, b| a.key() == b.key()) {
        let items: Vec<String> = list.iter().map(thing).collect();
        object.put(list[0].key(), &format!("[{}]", items.join(", ")));
        spread.put(list[0].key(), &format!("[\n        {}\n      ]", items.join(",\n        ")));
    }
    let line = object.on_one_line();
    if line.len() <= LONGEST_LINE { line } else { format!("{{\n      {}\n    }}", spread.entries.join(",\n      ")) }
}

/// The radius in whole metres that gives exactly the section's length, if one does.
fn whole_radius(section: &Section) -> Option<Fx> {
    let radius = Fx::int(section.radius().filter(|radius| radius <= RADIUS.end())?.round());
    (RADIUS.contains(&radius) && radius * section.turn.abs() / DEGREES_PER_RADIAN == section.length).then_some(radius)
}

fn thing(thing: &Thing) -> String {
    let mut object = Object::default();
    let (at, offset) = thing.place();
    object.number("at", at);
    object.number_unless("offset", offset, Fx::ZERO);
    match thing {
        Thing::Rock(rock) => object.text("size", word_unless(&ROCK_SIZES, rock.tier, RockSize::Low)),
        Thing::Kicker(kicker) => object.text("size", word_unless(&KICKER_SIZES, kicker.size, KickerSize::Medium)),
        Thing::Rail(rail) => object.number_unless("length", rail.length, USUAL_RAIL),
        Thing::Coins(row) => {
            object.number_unless("to", row.last_offset, offset);
            object.number_unless("count", Fx::int(row.count as i32), Fx::ONE);
            object.number_unless("spacing", row.spacing, COIN_SPACING);
            object.number_unless("height", row.height, COIN_HEIGHT);
        }
        Thing::Tree(_) => {}
    }
    object.on_one_line()
}

/// The one of `words` that means `value`, or nothing if that is the `usual` one.
fn word_unless<T: PartialEq>(words: &[(&'static str, T)], value: T, usual: T) -> &'static str {
    words.iter().find(|(_, meaning)| *meaning == value && value != usual).map_or("", |(word, _)| word)
}

/// The fewest digits that are read as `value`. What `fixed` prints is now and then read as the number next to it.
fn decimal(value: Fx) -> String {
    let one = Fx::ONE.bits();
    let sign = if value < Fx::ZERO { "-" } else { "" };
    let whole = value.bits().abs() / one;
    let fraction = value.bits().abs() % one;
    // Five places are finer than the number is.
    for places in 1..=5 {
        let scale = 10_i64.pow(places);
        let digits = (fraction * scale + one / 2) / one;
        if fraction != 0 && (digits * one + scale / 2) / scale == fraction {
            return format!("{sign}{whole}.{digits:0width$}", width = places as usize);
        }
    }
    format!("{sign}{whole}")
}

/// A JSON object in the making.
#[derive(Default)]
struct Object {
    entries: Vec<String>,
}

impl Object {
    fn put(&mut self, key: &str, json: &str) {
        self.entries.push(format!("\"{key}\": {json}"));
    }

    /// An empty text is left out. A course's texts hold no control characters, so only two need escaping.
    fn text(&mut self, key: &str, text: &str) {
        let mut quoted = String::from('"');
        for character in text.chars() {
            if matches!(character, '"' | '\\') {
                quoted.push('\\');
            }
            quoted.push(character);
        }
        quoted.push('"');
        if !text.is_empty() {
            self.put(key, &quoted);
        }
    }

    fn number(&mut self, key: &str, value: Fx) {
        self.put(key, &decimal(value));
    }

    fn number_unless(&mut self, key: &str, value: Fx, usual: Fx) {
        if value != usual {
            self.number(key, value);
        }
    }

    fn on_one_line(&self) -> String {
        format!("{{ {} }}", self.entries.join(", "))
    }
}
