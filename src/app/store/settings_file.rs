//! Loads and saves the settings, which two windows may be changing at once.

use super::files::Files;
use super::settings::Settings;
use super::settings_format::{self, FILE};
use anyhow::Result;
use serde_json::Value;

/// What is known of the stored copy of the settings.
pub struct SettingsFile {
    /// The settings as they were when last read or written.
    saved: Settings,
    /// The settings that last failed to be written. They are tried again only when they change.
    refused: Option<Settings>,
    /// False when a file is there that could be neither read nor set aside: it must not be overwritten.
    writable: bool,
}

impl SettingsFile {
    /// Reads the settings. What is missing or cannot be read is as in `usual`, and any trouble is reported to `files`.
    pub fn open(files: &Files, usual: Settings) -> (Self, Settings) {
        let mut file = Self { saved: usual, refused: None, writable: true };
        if let Err(error) = file.load(files) {
            files.report(&format!("Settings will not be kept: {error:#}."));
        }
        let settings = file.saved.clone();
        (file, settings)
    }

    /// Writes whatever has changed. What another window has changed meanwhile is kept.
    pub fn save(&mut self, files: &Files, settings: &Settings) {
        if self.saved == *settings || self.refused.as_ref() == Some(settings) || !self.writable {
            return;
        }
        match self.write_changes(files, settings) {
            Ok(()) => self.saved = settings.clone(),
            Err(error) => {
                self.refused = Some(settings.clone());
                files.report(&format!("Your settings were not saved: {error:#}."));
            }
        }
    }

    fn load(&mut self, files: &Files) -> Result<()> {
        self.writable = false;
        let stored = files.storage.load(FILE)?;
        if let Some(bytes) = &stored
            && let Some(settings) = self.parse_or_copy_aside(files, bytes)?
        {
            self.saved = settings;
        }
        self.writable = true;
        if stored.is_none() {
            // They are written at once, so that a reload finds the same random name.
            write(files, &settings_format::to_json(&self.saved))?;
        }
        Ok(())
    }

    fn write_changes(&self, files: &Files, settings: &Settings) -> Result<()> {
        let theirs = match files.storage.load(FILE)? {
            Some(bytes) => self.parse_or_copy_aside(files, &bytes)?,
            None => None,
        };
        let before = settings_format::to_json(&self.saved);
        let after = settings_format::to_json(settings);
        let mut merged = settings_format::to_json(theirs.as_ref().unwrap_or(&self.saved));
        for (key, value) in after.as_object().into_iter().flatten() {
            if before[key] != *value {
                merged[key] = value.clone();
            }
        }
        write(files, &merged)
    }

    /// Bytes that cannot be read are copied before anything can overwrite them.
    fn parse_or_copy_aside(&self, files: &Files, bytes: &[u8]) -> Result<Option<Settings>> {
        let error = match settings_format::parse(&files.storage.decode(bytes), bytes, self.saved.clone()) {
            Ok(settings) => return Ok(Some(settings)),
            Err(error) => error,
        };
        let copied = files.copy_aside(FILE, bytes);
        let fate = copied.as_ref().map_or("They are left as they are".into(), |place| format!("A copy is in {place}"));
        files.report(&format!("Your settings could not be read: {error:#}. {fate}."));
        copied.map(|_| None)
    }
}

fn write(files: &Files, json: &Value) -> Result<()> {
    files.storage.save(FILE, &serde_json::to_vec_pretty(json)?).map(drop)
}
