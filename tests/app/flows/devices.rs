//! Keyboards of other layouts, and gamepads.

use crate::*;
use powderline_ports::{Device, KeyCode, LayoutReport, LayoutSource, PadInput, PadReport, UiInput};

const FRENCH: &str = ")=azertyuiopqsdfghjklmwxcvbn,;:!";
const UNKNOWN_PAD: &str = "USB Joystick";

fn with_french_keyboard(settings: &str, source: LayoutSource) -> Player {
    let storage = MemoryStorage::default();
    storage.put("settings.json", settings);
    let player = World::default().open(short("race"), &storage, Capabilities::DESKTOP);
    tell_of_french_keyboard(&player, source);
    player
}

fn tell_of_french_keyboard(player: &Player, source: LayoutSource) -> &Player {
    player.gesture(UiInput { layout: Some(LayoutReport { labels: FRENCH.into(), source }), ..UiInput::default() })
}

fn on_pad<'a>(player: &'a Player, unknown: Option<&str>, changes: &[(PadInput, bool)]) -> &'a Player {
    let pad = PadReport { unknown: unknown.map(String::from), changes: changes.into() };
    let back = changes.contains(&(PadInput::B, true));
    player.use_device(Device::Pad).gesture(UiInput { pad, back, ..UiInput::default() })
}

fn tap<'a>(player: &'a Player, unknown: Option<&str>, input: PadInput) -> &'a Player {
    on_pad(player, unknown, &[(input, true), (input, false)]).wait_frames(2)
}

fn raw_button(number: u16) -> PadInput {
    PadInput::Button(PadInput::FIRST_RAW_BUTTON + number - 1)
}

#[test]
fn a_french_keyboard_is_told_of_its_own_keys_and_that_outlasts_a_reload() {
    let ann = with_french_keyboard("{}", LayoutSource::Seen);
    ann.reload(short("race")).press("Ride").reads("Hold Z / Up").key(KeyCode::H);
    ann.reads("Q / Left | Carve left").reads("Shift / A | Spend").press("Done");
    ann.key(KeyCode::Escape).press("Settings").press("Keys").reads("Mute | Comma");
    ann.press("Jump").key(KeyCode::Semicolon).reads("Jump | M |");
}

#[test]
fn keys_that_the_first_release_stored_are_the_same_keys_still() {
    // On X11 it stored what is written on a key, and elsewhere the key's position.
    for (source, label) in [(LayoutSource::X11, "W"), (LayoutSource::Seen, "Z")] {
        let ann = with_french_keyboard(r#"{"version": 1, "keys": {"jump": "W"}}"#, source);
        tell_of_french_keyboard(ann.reload(Launch::default()), source);
        assert_eq!(ann.press("Settings").press("Keys").value_of("Jump"), label);
    }
}

#[test]
fn a_key_that_was_chosen_before_boost_had_it_keeps_its_job() {
    let ann = with_french_keyboard(r#"{"keys": {"grab": "Q"}}"#, LayoutSource::Seen);
    ann.press("Settings").press("Keys").reads("Grab | A / X |").reads("Boost | Shift |");
}

#[test]
fn a_pad_is_rebound_even_to_its_back_button_and_that_is_exported() {
    let ann = World::default().browser(Launch::default());
    ann.press("Settings").press("Gamepad").reads("Jump | A |").press("Jump");
    tap(&ann, None, PadInput::B).reads("Jump | B |").reads("Boost | A |");
    ann.press("Grab").wait_seconds(7).reads("Grab | X |");
    let export = ann.press("Done").press("Done").press("Replays").press("Export all").download();

    let bob = World::default().desktop(Launch::default());
    bob.drop_file(export).press("Import").reload(Launch::default());
    bob.press("Settings").press("Gamepad").reads("Jump | B |");
    bob.press("The usual buttons").press("Reset").reads("Jump | A |");
}

#[test]
fn an_unknown_pad_is_named_and_is_mapped_with_nothing_but_itself() {
    let pad = Some(UNKNOWN_PAD);
    let [trigger_at_rest, trigger] = [false, true].map(|positive| PadInput::Axis { index: 9, positive });
    let ann = World::default().browser(short("race"));
    tap(&ann, pad, raw_button(1)).reads("“USB Joystick” is an unknown pad").reads("want for Carve left");
    tap(&ann, pad, PadInput::STICK_LEFT);
    tap(&ann, pad, PadInput::STICK_RIGHT);
    tap(&ann, pad, trigger);
    on_pad(&ann, pad, &[(trigger_at_rest, true)]).wait_seconds(1);
    tap(&ann, pad, raw_button(7));
    tap(&ann, pad, raw_button(3));
    ann.wait_seconds(31).reads("Tuck | Axis 6+ | Brake | Button 7 | Jump | Button 3 | Grab | Not set");

    ann.reload(short("race"));
    tap(&ann, pad, raw_button(7)).does_not_read("unknown pad").press("Ride").reads("Hold Axis 6+");
    tap(&ann, None, PadInput::Y).reads("Hold Right trigger");
}

#[test]
fn an_unknown_pad_does_not_interrupt_a_race() {
    let ann = World::default().browser(short("race"));
    tap(ann.press("Ride"), Some(UNKNOWN_PAD), raw_button(1)).reads("unknown pad").does_not_read("Set each in turn");
}
