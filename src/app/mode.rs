//! The ways to ride alone.

use crate::platform::system;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Race,
    Trial,
    Daily,
    Endless,
    Free,
    Stage,
    Derby,
}

impl Mode {
    /// Each mode with its word in a flag or a link, its title, and what it is.
    pub const ALL: [(Self, &str, &str, &str); 7] = [
        (Self::Race, "race", "Race", "First to the line, against up to seven bots."),
        (Self::Trial, "trial", "Time trial", "Alone against the clock, the medals and your best ghost."),
        (Self::Daily, "daily", "Daily", "One mountain for everybody, until midnight UTC."),
        (Self::Endless, "endless", "Endless", "Outrun the avalanche. Distance and tricks score."),
        (Self::Free, "free", "Free ride", "No clock, no rivals and no end."),
        (Self::Stage, "stage", "Stages", "Boardercross against the clock. Coins unlock looks; a wipeout ends the run."),
        (Self::Derby, "derby", "Derby", "Speed excites the crowd, and its crates add speed. Beat the rival."),
    ];

    pub fn about(self) -> &'static str {
        Self::ALL[self as usize].3
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::ALL.into_iter().find(|(_, word, ..)| word.eq_ignore_ascii_case(text.trim()));
        let words = || Self::ALL.map(|(_, word, ..)| word).join(", ");
        named.map(|(mode, ..)| mode).ok_or_else(|| format!("a mode is one of {}", words()))
    }
}

/// The word whose seed is today's mountain.
pub fn today() -> String {
    date(system::unix_time())
}

/// A moment's date in UTC, as 2027-01-02.
pub fn date(unix_time: u64) -> String {
    let moment = time::UtcDateTime::from_unix_timestamp(unix_time as i64).unwrap_or(time::UtcDateTime::UNIX_EPOCH);
    format!("{}-{:02}-{:02}", moment.year(), u8::from(moment.month()), moment.day())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_day_changes_at_midnight_utc() {
        assert_eq!([1_835_481_599, 1_835_481_600].map(super::date), ["2028-02-29", "2028-03-01"]);
    }
}
