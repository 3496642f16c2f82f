//! Reading JSON values, each of which knows its line and the way to itself so that a fault can say where it is.

use super::CourseError;
use super::error::refuse;
use crate::text::is_invisible;
use crate::{Fx, fx};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Range;
use fixed::types::I48F16;
use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

/// Characters in a number. A double written out in full takes about 55.
const LONGEST_NUMBER: usize = 100;
/// Far past any limit, and small enough that arithmetic on it cannot overflow before it is checked.
const LARGEST_NUMBER: Fx = fx!(1e12);
/// The most characters of the file that a message quotes.
const LONGEST_QUOTE: usize = 40;
/// What word processors and phones put in place of straight quotes.
const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '«', '»', '‘', '’', '‚'];

/// A parsed file.
pub(super) struct Document<'a> {
    source: Source<'a>,
    root: Value<'a>,
}

/// A file's text, and where in it the JSON begins.
#[derive(Clone, Copy)]
struct Source<'a> {
    text: &'a str,
    json_start: usize,
}

/// One value of a file.
pub(super) struct Node<'a> {
    source: Source<'a>,
    value: &'a Value<'a>,
    path: String,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, CourseError> {
        let range = inside_code_fence(text).unwrap_or(0..text.len());
        let source = Source { text, json_start: range.start };
        let json = &text[range];
        match parse_json(json) {
            Ok(Some(root)) => Ok(Self { source, root }),
            Ok(None) => refuse("", "the file is empty"),
            Err(error) => Err(source.error(error.range().start, "", syntax_cause(json, &error))),
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { source: self.source, value: &self.root, path: String::new() }
    }

    /// Gives its line to a fault that was found in what the file means. A value may have been worked out, or
    /// carried over from an earlier section: the path then stops at the last key that the file does have.
    pub fn locate(&self, error: CourseError) -> CourseError {
        let mut node = self.root();
        for step in error.path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let inner = match step.parse() {
                Ok(index) => node.item(index),
                Err(_) => node.get(step),
            };
            let Some(inner) = inner else { break };
            node = inner;
        }
        node.error(error.cause)
    }
}

fn parse_json(json: &str) -> Result<Option<Value<'_>>, ParseError> {
    // `[1 2]` and `0x10` are more likely slips than spellings.
    let options = ParseOptions { allow_missing_commas: false, allow_hexadecimal_numbers: false, ..Default::default() };
    parse_to_ast(json, &CollectOptions::default(), &options).map(|parsed| parsed.value)
}

fn syntax_cause(json: &str, error: &ParseError) -> String {
    let stopped_at_one = json.get(error.range().start..).is_some_and(|rest| rest.starts_with(CURLY_QUOTES));
    // Text that opens with a straight quote and closes with a curly one is found to be wrong only further on.
    if stopped_at_one || parse_json(&json.replace(['“', '”'], "\"")).is_ok() {
        return "it has curly quotes, such as “ and ”, where JSON needs the straight one, \"".into();
    }
    format!("this is not JSON: {} (column {})", error.kind(), error.column_display())
}

/// Where the code is, if `text` is a Markdown code block as copied from a chat or a manual.
fn inside_code_fence(text: &str) -> Option<Range<usize>> {
    let opens_as_json = text.trim_start_matches(is_invisible).starts_with(['{', '[', '/']);
    if opens_as_json {
        return None;
    }
    let (opening, fence) = ["```", "~~~"].into_iter().filter_map(|fence| Some((text.find(fence)?, fence))).min()?;
    let is_fence = |character: char| fence.contains(character);
    let after_fence = text[opening..].trim_start_matches(is_fence);
    let after_language = after_fence.trim_start_matches([' ', '\t']).trim_start_matches(char::is_alphanumeric);
    let start = text.len() - after_language.len();
    let code = after_language[..after_language.rfind(fence)?].trim_end_matches(is_fence);
    Some(start..start + code.len())
}

impl Source<'_> {
    /// A fault that is `offset` bytes into the JSON.
    fn error(self, offset: usize, path: &str, cause: impl Display) -> CourseError {
        let bytes = self.text.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let line = 1 + (0..(self.json_start + offset).min(bytes.len())).filter(ends_line).count();
        CourseError { line: Some(line), ..CourseError::new(path, cause) }
    }
}

impl Node<'_> {
    pub fn refuse<T>(&self, cause: impl Display) -> Result<T, CourseError> {
        Err(self.error(cause))
    }

    /// Refuses anything but an object whose keys are among `known`, once each.
    pub fn expect_keys(&self, known: &[&str]) -> Result<(), CourseError> {
        let Value::Object(object) = self.value else { return self.refuse_type("an object in { }") };
        let mut seen = Vec::new();
        for entry in &object.properties {
            let refuse_key = |key: &str, cause: &str| Err(self.source.error(entry.start(), &self.path_to(key), cause));
            let Some(key) = known.iter().find(|key| is_named(entry, key)) else {
                let cause = format!("unknown key; the keys here are {}", known.join(", "));
                return refuse_key(&quote(entry.name.as_str()), &cause);
            };
            if seen.contains(key) {
                return refuse_key(key, "this key is given twice");
            }
            seen.push(key);
        }
        Ok(())
    }

    pub fn require(&self, key: &str) -> Result<Self, CourseError> {
        self.get(key).ok_or_else(|| self.error(format!("\"{key}\" is missing")))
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
        let Value::Array(array) = self.value else { return self.refuse_type("a list in [ ]") };
        let count = array.elements.len();
        if count > most {
            return self.refuse(format!("there are {count}, and a course has {most} at most"));
        }
        (0..count).filter_map(|index| self.item(index)).map(|item| read(&item)).collect()
    }

    /// Text on one line, the same however its spaces were typed.
    pub fn text(&self) -> Result<String, CourseError> {
        match self.value {
            Value::StringLit(text) => Ok(text.value.split_whitespace().collect::<Vec<_>>().join(" ")),
            _ => self.refuse_type("text in quotes"),
        }
    }

    /// The meaning of one of `words`, in any case.
    pub fn word<T: Copy>(&self, words: &[(&str, T)]) -> Result<T, CourseError> {
        let given = self.value.as_string_lit().map_or("", |text| text.value.trim());
        if let Some(&(_, meaning)) = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(given)) {
            return Ok(meaning);
        }
        let choices: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
        self.refuse_type(&format!("one of {}", choices.join(", ")))
    }

    /// The nearest [`Fx`] to the digits themselves: no float comes between.
    pub fn number(&self) -> Result<Fx, CourseError> {
        const WANTED: &str = "a number such as 12 or 12.5";
        let digits = match self.value {
            Value::NumberLit(number) => number.value,
            Value::StringLit(text) => text.value.trim(),
            _ => return self.refuse_type(WANTED),
        };
        if digits.len() > LONGEST_NUMBER {
            return self.refuse_type(WANTED);
        }
        let Ok((number, overflowed)) = I48F16::overflowing_from_str(digits) else { return self.refuse_type(WANTED) };
        let number = Fx::from_bits(number.to_bits());
        if overflowed || !(-LARGEST_NUMBER..=LARGEST_NUMBER).contains(&number) {
            return self.refuse(format!("{} is far too large", quote(digits)));
        }
        Ok(number)
    }

    pub fn whole_number(&self) -> Result<u32, CourseError> {
        let bits = self.number()?.bits();
        match u32::try_from(bits >> Fx::FRACTION_BITS) {
            Ok(whole) if bits % Fx::ONE.bits() == 0 => Ok(whole),
            _ => self.refuse_type(&format!("a whole number from 0 to {}", u32::MAX)),
        }
    }

    /// The value at `key`. A null is the same as none.
    fn get(&self, key: &str) -> Option<Self> {
        let value = &self.value.as_object()?.properties.iter().find(|entry| is_named(entry, key))?.value;
        if value.as_null_keyword().is_some() {
            return None;
        }
        Some(Self { source: self.source, value, path: self.path_to(key) })
    }

    fn item(&self, index: usize) -> Option<Self> {
        let value = self.value.as_array()?.elements.get(index)?;
        Some(Self { source: self.source, value, path: format!("{}[{index}]", self.path) })
    }

    fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { key.into() } else { format!("{}.{key}", self.path) }
    }

    fn error(&self, cause: impl Display) -> CourseError {
        self.source.error(self.value.start(), &self.path, cause)
    }

    fn refuse_type<T>(&self, wanted: &str) -> Result<T, CourseError> {
        let found = match self.value {
            Value::StringLit(text) => format!("the text \"{}\"", quote(&text.value)),
            Value::NumberLit(number) => format!("the number {}", quote(number.value)),
            Value::BooleanLit(truth) => truth.value.to_string(),
            Value::Object(_) => "an object".into(),
            Value::Array(_) => "a list".into(),
            Value::NullKeyword(_) => "null".into(),
        };
        self.refuse(format!("expected {wanted}, and found {found}"))
    }
}

fn is_named(entry: &ObjectProp, key: &str) -> bool {
    entry.name.as_str().trim().eq_ignore_ascii_case(key)
}

/// Text from the file, made short enough to show. A hidden character is spelt out, since it may be the very fault.
fn quote(text: &str) -> String {
    let mut quoted = String::new();
    for character in text.chars().take(LONGEST_QUOTE) {
        if character != ' ' && is_invisible(character) {
            quoted += &format!("<U+{:04X}>", u32::from(character));
        } else {
            quoted.push(character);
        }
    }
    if text.chars().nth(LONGEST_QUOTE).is_some() {
        quoted.push('…');
    }
    quoted
}
