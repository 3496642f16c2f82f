//! What a player keeps: settings, records, medals, replays, ghosts, looks, coins, stars and courses.
//!
//! But for the settings, each thing is a file of its own that one game writes and no other changes. So two windows
//! never overwrite each other, nothing needs a lock, and an import only adds. Files are read when they are needed, so
//! what another window has added is always seen.

pub(crate) mod authors;
pub(crate) mod courses;
pub(crate) mod drafts;
mod export;
mod file_kind;
mod files;
pub(crate) mod ghosts;
mod import;
pub(crate) mod looks;
pub(crate) mod medals;
pub(crate) mod own_runs;
pub(crate) mod records;
pub(crate) mod replays;
mod settings;
mod settings_file;
mod settings_format;
mod stars;
pub(crate) mod visits;
pub(crate) mod wallet;

pub use export::{Export, NewExport, export};
pub use files::Files;
pub use import::{Imported, import};
pub use settings::Settings;

use courses::CourseList;
use records::HighScore;
use settings_file::SettingsFile;
use stars::Stars;
use wallet::Wallet;

/// The player's files, and what has been read from them.
pub struct Store {
    pub files: Files,
    /// They are written by [`save_settings`](Self::save_settings).
    pub settings: Settings,
    pub(crate) wallet: Wallet,
    pub(crate) stars: Stars,
    pub(crate) courses: CourseList,
    pub(crate) high_score: HighScore,
    settings_file: SettingsFile,
}

impl Store {
    /// Reads what every game needs at its start. Any trouble is left in [`Files::take_troubles`].
    pub fn open(files: Files, random: &mut dyn FnMut() -> u64) -> Self {
        let (settings_file, settings) = SettingsFile::open(&files, Settings::new(random()));
        // What cannot be put back stays where it is, and is tried again next time.
        let _ = file_kind::restore_set_aside(&files);
        let wallet = Wallet::open(&files, random());
        let mut stars = Stars::default();
        stars.recount(&files);
        Self {
            files,
            settings,
            wallet,
            stars,
            courses: CourseList::default(),
            high_score: HighScore::default(),
            settings_file,
        }
    }

    /// Writes whichever settings have changed.
    pub(crate) fn save_settings(&mut self) {
        self.settings_file.save(&self.files, &self.settings);
    }

    /// Reads again all that an import may have changed.
    pub(crate) fn reload(&mut self) {
        let (settings_file, settings) = SettingsFile::open(&self.files, self.settings.clone());
        self.settings_file = settings_file;
        self.settings = settings;
        self.wallet.recount(&self.files);
        self.stars.recount(&self.files);
        self.courses.load(&self.files);
    }
}
