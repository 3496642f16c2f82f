//! How times, speeds, places and names are written.

use powderline_ports::clusters;
use powderline_sim::Name;

/// A time in milliseconds as minutes, seconds and hundredths.
pub fn stopwatch(milliseconds: u32) -> String {
    let minutes = milliseconds / 60_000;
    let seconds = milliseconds / 1000 % 60;
    let hundredths = milliseconds / 10 % 100;
    format!("{minutes}:{seconds:02}.{hundredths:02}")
}

/// One metre a second, in km/h.
pub const KMH_PER_METRE_A_SECOND: f32 = 3.6;

/// A speed that is given in km/h as its whole figure in the player's own unit, and that unit.
pub fn speed_in_unit(kmh: f32, miles: bool) -> (u32, &'static str) {
    const KILOMETRES_IN_A_MILE: f32 = 1.609_344;
    let (figure, unit) = if miles { (kmh / KILOMETRES_IN_A_MILE, "mph") } else { (kmh, "km/h") };
    (figure.round() as u32, unit)
}

/// A place, counted from 0, as "1st" and so on.
pub fn ordinal(place: usize) -> String {
    format!("{}{}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th"))
}

/// The letter that stands for a name on a badge.
pub fn initial(name: &Name) -> String {
    clusters(name.as_str()).next().unwrap_or_default().to_uppercase()
}
