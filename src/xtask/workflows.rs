//! `cargo xtask workflows`: checks the release workflow, and the shell in its steps, without running it.

use crate::setup;
use crate::shell::{Run, root};
use anyhow::Result;
use std::process::Command;

pub fn check() -> Result<()> {
    let mut actionlint = Command::new(setup::conda_program("actionlint")?);
    // It passes over the shell in silence if it finds no ShellCheck.
    actionlint.arg("-shellcheck").arg(setup::conda_program("shellcheck")?).arg("-verbose").current_dir(root()).run()
}
