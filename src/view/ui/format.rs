//! How times, places and names are written.

use powderline_ports::clusters;
use powderline_sim::Name;

/// A time in milliseconds as minutes, seconds and hundredths.
pub fn stopwatch(milliseconds: u32) -> String {
    let minutes = milliseconds / 60_000;
    let seconds = milliseconds / 1000 % 60;
    let hundredths = milliseconds / 10 % 100;
    format!("{minutes}:{seconds:02}.{hundredths:02}")
}

/// A place, counted from 0, as "1st" and so on.
pub fn ordinal(place: usize) -> String {
    format!("{}{}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th"))
}

/// The letter that stands for a name on a badge.
pub fn initial(name: &Name) -> String {
    clusters(name.as_str()).next().unwrap_or_default().to_uppercase()
}
