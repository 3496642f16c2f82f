//! How the refusal of a course is told.

use crate::text::is_control;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

/// Why a course was refused. It prints as `line 12: sections[3].grade: the cause`, and is safe on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CourseError {
    /// The line of the file, from 1, if there is a file and the fault has a place in it.
    pub line: Option<usize>,
    /// The way to the value, such as `sections[3].grade`; empty for the file as a whole. It names only keys that
    /// the file has.
    pub path: String,
    /// What is wrong with it.
    pub cause: String,
}

impl CourseError {
    pub(crate) fn new(path: impl Display, cause: impl Display) -> Self {
        Self { line: None, path: printable(path), cause: printable(cause) }
    }
}

/// Fails with a [`CourseError`].
pub(super) fn refuse<T>(path: impl Display, cause: impl Display) -> Result<T, CourseError> {
    Err(CourseError::new(path, cause))
}

/// Both a path and a cause may quote the file.
fn printable(text: impl Display) -> String {
    text.to_string().replace(is_control, "\u{fffd}")
}

impl Display for CourseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.cause)
    }
}

impl core::error::Error for CourseError {}
