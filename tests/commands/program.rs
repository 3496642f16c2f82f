//! Runs the program in a folder of its own, which is also where it stores things.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_powderline");
pub const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

/// A folder that lasts for one test.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The program with the arguments in `line`, which has spaces between them.
    pub fn command(&self, line: &str) -> Command {
        let mut game = Command::new(PROGRAM);
        game.args(line.split(' ').filter(|word| !word.is_empty()));
        game.env_remove("DISPLAY").env("XDG_CONFIG_HOME", self.0.path()).current_dir(&self.0);
        game
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Runs what must succeed, and gives its stdout.
    #[track_caller]
    pub fn printed(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs what must fail, and gives its stderr.
    #[track_caller]
    pub fn refusal(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{line}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

/// The last line that a command prints.
pub fn json(line: &str) -> Value {
    serde_json::from_str(Home::new().printed(line).lines().last().unwrap()).unwrap()
}

/// An object's keys, with spaces between.
pub fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

pub fn export_of(files: &[(&str, &[u8])]) -> String {
    let files: serde_json::Map<_, _> =
        files.iter().map(|&(name, bytes)| (name.into(), BASE64_STANDARD.encode(bytes).into())).collect();
    serde_json::json!({"version": 1, "powderline_files": files}).to_string()
}

/// What is in a folder.
pub fn names(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}
