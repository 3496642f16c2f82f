//! How a screen checks a run that it has been given, and what it shows meanwhile.

use super::rows::{dialog, heading, note};
use crate::replay_check::ReplayCheckState;
use powderline_view::ui::{Menu, MenuRow};

/// A check is given this long at once, so that an ordinary run needs no progress bar, and then this long in each frame.
pub const FIRST_SLICE_SECONDS: f64 = 0.15;
pub const SLICE_SECONDS: f64 = 0.008;

/// The bar of a check that is still running.
pub fn checking_menu<A: Copy>(check: &ReplayCheckState, cancel: A) -> Option<Menu<A>> {
    let ReplayCheckState::Running(check) = check else { return None };
    let (done, whole) = check.progress();
    let share = done as f32 / whole.max(1) as f32;
    let progress = MenuRow::Progress { label: format!("{:.0}%", share * 100.0), share };
    let explanation = note("The run is being ridden again from its inputs.");
    dialog(vec![heading("Checking"), explanation, progress, MenuRow::button("Cancel", cancel)], cancel)
}
