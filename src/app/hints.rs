//! The controls in words, for the device in use, and the hints that teach them a line at a time in a first race.

use powderline_ports::{Bindings, Control, Device, KeyCode, PadBindings};
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Fx, GroundSpec, StartKind};
use powderline_view::RaceView;

/// Boost is taught only once the meter holds this share, which is enough to be felt.
pub const BOOST_WORTH_SPENDING: Fx = Fx::ratio(1, 16);

/// What to press for a control.
pub fn what_to_press(control: Control, device: Device, bindings: &Bindings) -> String {
    match device {
        Device::Keyboard => key_names(control, bindings),
        Device::Touch => touch_name(control).into(),
        Device::Pad => pad_name(control, &bindings.pads),
    }
}

fn key_names(control: Control, bindings: &Bindings) -> String {
    let mut keys = bindings.keys(control);
    // "Shift" stands for both when both do the same.
    if keys.contains(&KeyCode::LeftShift) {
        keys.retain(|&key| key != KeyCode::RightShift);
    }
    keys.into_iter().map(|key| bindings.label(key)).collect::<Vec<_>>().join(" / ")
}

fn touch_name(control: Control) -> &'static str {
    match control {
        Control::Left => "Drag left",
        Control::Right => "Drag right",
        Control::Tuck => "Drag up",
        Control::Brake => "Drag down",
        Control::Jump | Control::Grab => "Second finger",
        Control::Boost => "Boost button",
        Control::Pause => "Pause button",
        Control::Restart => "Restart button",
        Control::Reset | Control::Help | Control::Mute => "In the pause menu",
    }
}

fn pad_name(control: Control, pads: &PadBindings) -> String {
    match pads.inputs(pads.in_use.as_deref(), control).first() {
        Some(input) => input.name(),
        None if PadBindings::CONTROLS.contains(&control) => "Not set".into(),
        None => "In the pause menu".into(),
    }
}

/// What a control does, in a word or two.
pub fn control_name(control: Control) -> &'static str {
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

/// The hint for this moment. One who has been `taught` is told only what is special about a race, before it.
pub fn hint(view: &RaceView, device: Device, bindings: &Bindings, taught: bool) -> Option<String> {
    let race = view.race();
    let press = |control| what_to_press(control, device, bindings);
    if race.runs()[view.focus].ending().is_some() {
        return None;
    }
    let Some(ticks_ridden) = race.tick().checked_sub(COUNTDOWN_TICKS) else {
        return start_hint(view, device, &press(Control::Tuck), taught);
    };
    if taught {
        return None;
    }
    let has_boost = race.riders()[view.focus].tricks.boost >= BOOST_WORTH_SPENDING;
    let has_forks = matches!(view.ground_spec, GroundSpec::Mountain(_));
    let seconds = ticks_ridden / TICK_RATE as u32;
    Some(match seconds {
        0..=5 if device == Device::Touch => "Put a finger anywhere, and drag to carve".into(),
        0..=5 => format!("{} and {} carve", press(Control::Left), press(Control::Right)),
        7..=12 => format!("{} tucks for speed. {} brakes.", press(Control::Tuck), press(Control::Brake)),
        15..=20 => format!("{}: hold, then let go to jump", press(Control::Jump)),
        23..=29 => "Off a lip, steer to spin. Tricks in real air fill the boost meter.".into(),
        31..=36 if has_forks => "At a fork, blue is the safe way. Orange is quicker, and riskier.".into(),
        39..=44 if race.rules().close_racing => {
            "When you are behind, ride in another's track: it is quicker snow.".into()
        }
        31..=54 if has_boost => format!("{} spends the meter", press(Control::Boost)),
        _ => return None,
    })
}

fn start_hint(view: &RaceView, device: Device, tuck: &str, taught: bool) -> Option<String> {
    let rules = view.race().rules();
    let pull = if device == Device::Touch { "Drag up and hold".into() } else { format!("Hold {tuck}") };
    if view.slung && device == Device::Touch {
        Some("Drag up to pull the sling, and then let go".into())
    } else if view.slung {
        Some(format!("{pull} to pull the sling, steer to aim, and let go"))
    } else if view.ground.start() == StartKind::Sling {
        Some(format!("{pull} to pull the sling, and steer to aim"))
    } else if rules.crowd {
        Some("Speed earns crates, and the brake hushes the crowd. Save it for the hairpins.".into())
    } else if rules.knockout {
        Some(format!("{pull} to pull the gate. Never be last when the clock runs out."))
    } else if rules.tricks {
        Some("Only points count. Spin, flip and grab, and try not to repeat yourself.".into())
    } else if rules.avalanche {
        Some(format!("{pull} to pull the gate. The avalanche is coming."))
    } else {
        (!taught).then(|| format!("{pull} to pull the gate"))
    }
}
