//! The built program, run as a script would run it.

mod bad_files;
mod flags;
mod grounds;
mod program;
mod races;
mod store;
mod survey;
