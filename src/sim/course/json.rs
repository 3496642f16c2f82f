//! Reading JSON values, each of which knows the way to itself so that a fault can say where it is.

use super::CourseError;
use super::check::{is_control, refuse};
use crate::{Fx, fx};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use fixed::types::I48F16;
use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

/// Characters in a number. A double written out in full takes about 55.
const LONGEST_NUMBER: usize = 100;
/// The most characters of the file that a message quotes.
const LONGEST_QUOTE: usize = 40;

/// Parses `text`, and gives `read` its value. A fault that `read` finds is given its line.
pub(super) fn read<T>(text: &str, read: impl FnOnce(Node) -> Result<T, CourseError>) -> Result<T, CourseError> {
    let text = unfenced(text).unwrap_or(text);
    // `[1 2]` and `0x10` are more likely slips than spellings.
    let options = ParseOptions { allow_missing_commas: false, allow_hexadecimal_numbers: false, ..Default::default() };
    let line = |offset: usize| Some(line_of(text.as_bytes(), offset));
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| CourseError {
        line: line(error.range().start),
        path: String::new(),
        cause: format!("this is not JSON: {} (column {})", error.kind(), error.column_display()),
    })?;
    let Some(value) = &parsed.value else { return refuse("", "the file is empty") };
    read(Node { value, path: String::new() })
        .map_err(|error| CourseError { line: line(offset_of(value, &error.path)), ..error })
}

/// What is inside a Markdown code fence, as copied from a chat or a manual. Its lines keep their numbers.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim_start_matches('\u{feff}').strip_prefix("```")?.trim_end().strip_suffix("```")?;
    Some(inside.trim_start_matches(char::is_alphanumeric))
}

fn line_of(text: &[u8], offset: usize) -> usize {
    let ends_line = |&at: &usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    1 + (0..offset.min(text.len())).filter(ends_line).count()
}

/// Where the value at `path` begins, or the nearest one round it that the file states.
fn offset_of(mut value: &Value, path: &str) -> usize {
    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let inner = match value {
            Value::Object(object) => {
                object.properties.iter().rfind(|entry| is_named(entry, step)).map(|entry| &entry.value)
            }
            Value::Array(array) => step.parse().ok().and_then(|index: usize| array.elements.get(index)),
            _ => None,
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    value.start()
}

fn is_named(entry: &ObjectProp, key: &str) -> bool {
    entry.name.as_str().trim().eq_ignore_ascii_case(key)
}

/// Text from the file, made safe and short enough to show.
fn quote(text: &str) -> String {
    let shown =
        text.chars().take(LONGEST_QUOTE).map(|character| if is_control(character) { '\u{fffd}' } else { character });
    shown.chain(text.chars().nth(LONGEST_QUOTE).map(|_| '…')).collect()
}

/// One value of the file.
pub(super) struct Node<'a> {
    value: &'a Value<'a>,
    pub path: String,
}

impl<'a> Node<'a> {
    pub fn refuse<T>(&self, cause: impl Display) -> Result<T, CourseError> {
        refuse(&self.path, cause)
    }

    fn mistyped<T>(&self, wanted: &str) -> Result<T, CourseError> {
        let found = match self.value {
            Value::StringLit(text) => format!("the text \"{}\"", quote(&text.value)),
            Value::NumberLit(number) => format!("the number {}", quote(number.value)),
            Value::BooleanLit(truth) => truth.value.to_string(),
            Value::Object(_) => "an object".into(),
            Value::Array(_) => "a list".into(),
            Value::NullKeyword(_) => "null".into(),
        };
        self.refuse(format_args!("expected {wanted}, and found {found}"))
    }

    /// Refuses anything but an object whose keys are among `known`, once each.
    pub fn keys(&self, known: &[&str]) -> Result<(), CourseError> {
        let Value::Object(object) = self.value else { return self.mistyped("an object in { }") };
        let mut seen = Vec::new();
        for entry in &object.properties {
            match known.iter().find(|key| is_named(entry, key)) {
                Some(key) if seen.contains(key) => return refuse(self.path_to(key), "this key is given twice"),
                Some(key) => seen.push(key),
                None => {
                    let cause = format_args!("unknown key; the keys here are {}", known.join(", "));
                    return refuse(self.path_to(&quote(entry.name.as_str())), cause);
                }
            }
        }
        Ok(())
    }

    fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { key.into() } else { format!("{}.{key}", self.path) }
    }

    /// The value at `key`. A null is the same as none.
    pub fn get(&self, key: &str) -> Option<Self> {
        let value = &self.value.as_object()?.properties.iter().find(|entry| is_named(entry, key))?.value;
        value.as_null_keyword().is_none().then(|| Self { value, path: self.path_to(key) })
    }

    pub fn require(&self, key: &str) -> Result<Self, CourseError> {
        self.get(key).map_or_else(|| refuse(self.path_to(key), "this is missing"), Ok)
    }

    /// What `read` makes of the value at `key`, if there is one.
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Self) -> Result<T, CourseError>,
    ) -> Result<Option<T>, CourseError> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// What `read` makes of each item of a list of up to `most`.
    pub fn list<T>(
        &self,
        most: usize,
        mut read: impl FnMut(&Self) -> Result<T, CourseError>,
    ) -> Result<Vec<T>, CourseError> {
        let Value::Array(array) = self.value else { return self.mistyped("a list in [ ]") };
        if array.elements.len() > most {
            return self.refuse(format_args!("there are {}, and a course has {most} at most", array.elements.len()));
        }
        let items = array.elements.iter().enumerate();
        items.map(|(index, value)| read(&Self { value, path: format!("{}[{index}]", self.path) })).collect()
    }

    /// Text on one line, the same however its spaces were typed.
    pub fn text(&self) -> Result<String, CourseError> {
        match self.value {
            Value::StringLit(text) => Ok(text.value.split_whitespace().collect::<Vec<_>>().join(" ")),
            _ => self.mistyped("text in quotes"),
        }
    }

    /// The meaning of one of `words`, in any case.
    pub fn word<T: Copy>(&self, words: &[(&str, T)]) -> Result<T, CourseError> {
        let given = self.value.as_string_lit().map_or("", |text| text.value.trim());
        match words.iter().find(|(word, _)| word.eq_ignore_ascii_case(given)) {
            Some(&(_, meaning)) => Ok(meaning),
            None => {
                self.mistyped(&format!("one of {}", words.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", ")))
            }
        }
    }

    /// The nearest [`Fx`] to the digits themselves: no float comes between.
    pub fn number(&self) -> Result<Fx, CourseError> {
        let digits = match self.value {
            Value::NumberLit(number) => number.value,
            Value::StringLit(text) => text.value.trim(),
            _ => "",
        };
        let parsed = (digits.len() <= LONGEST_NUMBER).then(|| I48F16::overflowing_from_str(digits).ok()).flatten();
        match parsed.map(|(number, overflowed)| (Fx::from_bits(number.to_bits()), overflowed)) {
            Some((number, false)) if (-fx!(1e12)..=fx!(1e12)).contains(&number) => Ok(number),
            Some(_) => self.refuse(format_args!("{} is far too large", quote(digits))),
            None => self.mistyped("a number such as 12 or 12.5"),
        }
    }

    pub fn whole(&self) -> Result<u32, CourseError> {
        let bits = self.number()?.bits();
        match u32::try_from(bits >> Fx::FRACTION_BITS) {
            Ok(whole) if bits % Fx::ONE.bits() == 0 => Ok(whole),
            _ => self.mistyped(&format!("a whole number from 0 to {}", u32::MAX)),
        }
    }
}
