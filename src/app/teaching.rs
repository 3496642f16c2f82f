//! The controls in words, for the device in use: all at once, and a line at a time in a first race.

use crate::platform::controls::{Bindings, Control, Device, key_name};
use crate::view::{RaceView, real};
use powderline_sim::StartKind;
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};

/// What to press for a control.
pub fn name(control: Control, device: Device, keys: &Bindings) -> String {
    use Control::*;
    match (device, control) {
        (Device::Keyboard, _) => keys
            .keys(control)
            .into_iter()
            .filter(|key| !key_name(*key).starts_with("Right "))
            .map(key_name)
            .collect::<Vec<_>>()
            .join(" / "),
        (Device::Touch, Left) => "Drag left".into(),
        (Device::Touch, Right) => "Drag right".into(),
        (Device::Touch, Tuck) => "Drag up".into(),
        (Device::Touch, Brake) => "Drag down".into(),
        (Device::Touch, Jump | Grab) => "Second finger".into(),
        (Device::Touch, Boost) => "Boost button".into(),
        (Device::Touch, Pause) => "Pause button".into(),
        (Device::Touch, Restart) => "Under the pause button".into(),
        (Device::Pad, Restart) => "Select".into(),
        (Device::Pad, Left) => "Stick left".into(),
        (Device::Pad, Right) => "Stick right".into(),
        (Device::Pad, Tuck) => "Right trigger".into(),
        (Device::Pad, Brake) => "Left trigger".into(),
        (Device::Pad, Jump) => "A".into(),
        (Device::Pad, Grab) => "X".into(),
        (Device::Pad, Boost) => "B".into(),
        (Device::Pad, Reset) => "Y".into(),
        (Device::Pad, Pause) => "Start".into(),
        (_, Reset | Help | Mute) => "In the pause menu".into(),
    }
}

/// What a control does.
pub fn meaning(control: Control) -> &'static str {
    match control {
        Control::Left => "Carve left",
        Control::Right => "Carve right",
        Control::Tuck => "Tuck",
        Control::Brake => "Brake",
        Control::Jump => "Jump",
        Control::Grab => "Grab",
        Control::Boost => "Boost",
        Control::Reset => "Reset",
        Control::Restart => "Restart",
        Control::Pause => "Pause",
        Control::Help => "Controls",
        Control::Mute => "Mute",
    }
}

/// The lesson for this moment. One who has been `taught` is told only what is special about a race, before it.
pub fn hint(stage: &RaceView, device: Device, keys: &Bindings, taught: bool) -> Option<String> {
    if taught && stage.race().tick() >= COUNTDOWN_TICKS {
        return None;
    }
    let name = |control| name(control, device, keys);
    let (race, touch) = (stage.race(), device == Device::Touch);
    let seconds = (race.tick() as i32 - COUNTDOWN_TICKS as i32).div_euclid(TICK_RATE);
    let pull = if touch { "Drag up and hold".into() } else { format!("Hold {}", name(Control::Tuck)) };
    Some(match seconds {
        _ if race.runs()[stage.focus].ending().is_some() => return None,
        _ if stage.slung && touch => "Drag up to pull the sling, and then let go".into(),
        _ if stage.slung => format!("{pull} to pull the sling, steer to aim, and let go"),
        ..0 if stage.ground.start() == StartKind::Sling => format!("{pull} to pull the sling, and steer to aim"),
        ..0 if race.rules().crowd => {
            "Speed earns crates, and the brake hushes the crowd. Save it for the hairpins.".into()
        }
        ..0 if race.rules().avalanche => format!("{pull} to pull the gate. The avalanche is coming."),
        _ if taught => return None,
        ..0 => format!("{pull} to pull the gate"),
        0..=5 if touch => "Put a finger anywhere, and drag to carve".into(),
        0..=5 => format!("{} and {} carve", name(Control::Left), name(Control::Right)),
        7..=12 => format!("{} tucks for speed. {} brakes.", name(Control::Tuck), name(Control::Brake)),
        15..=20 => format!("{}: hold, then let go to jump", name(Control::Jump)),
        23..=29 => "In the air, steer to spin. Tricks fill the boost meter.".into(),
        31..=54 if real(race.riders()[stage.focus].tricks.boost) > 0.05 => {
            format!("{} spends the meter", name(Control::Boost))
        }
        _ => return None,
    })
}
