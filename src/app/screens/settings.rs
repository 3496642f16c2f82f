//! The settings.

use super::keys::KeysScreen;
use super::pad::PadScreen;
use super::rows::{choice, heading, primary};
use crate::choices::cycle;
use crate::context::Context;
use crate::host::Effect;
use crate::screen::{HasMenu, Next, Screen};
use crate::store::Settings;
use crate::text::capitalised;
use anyhow::Result;
use powderline_ports::Device;
use powderline_view::Quality;
use powderline_view::ui::{Anchor, Menu, MenuRow};

const QUALITIES: [Option<Quality>; 4] = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];
const REDUCED_MOTIONS: [Option<bool>; 3] = [None, Some(true), Some(false)];

pub struct SettingsScreen;

/// A number is a step back or on.
#[derive(Clone, Copy)]
pub enum SettingsAction {
    Quality(i8),
    Motion(i8),
    Units,
    Fullscreen,
    HideAddress,
    Mute,
    Music(i8),
    Effects(i8),
    Keys,
    Gamepad,
    Done,
}

impl HasMenu for SettingsScreen {
    type Action = SettingsAction;

    fn menu(&self, context: &Context) -> Option<Menu<SettingsAction>> {
        let settings = &context.store.settings;
        let switch = |label, on: bool, action| choice(label, if on { "On" } else { "Off" }, move |_| action);
        let quality = quality_in_force(context).map_or("Automatic".into(), |quality| capitalised(quality.name()));
        let motion = match settings.reduced_motion {
            Some(true) => "Reduced",
            Some(false) => "Full",
            None if context.capabilities.knows_motion_preference => "As the browser",
            None => "Automatic",
        };
        let mut left = vec![
            heading("Settings"),
            choice("Quality", quality, SettingsAction::Quality),
            choice("Motion", motion, SettingsAction::Motion),
            choice("Units", if settings.miles { "mph" } else { "km/h" }, |_| SettingsAction::Units),
        ];
        if context.capabilities.can_fill_screen {
            left.push(switch("Full screen", is_fullscreen_on(context), SettingsAction::Fullscreen));
        }
        left.push(switch("Hide my address", settings.hide_address, SettingsAction::HideAddress));
        let right = vec![
            switch("Sound", !settings.muted, SettingsAction::Mute),
            choice("Music", settings.music, SettingsAction::Music),
            choice("Effects", settings.effects, SettingsAction::Effects),
            MenuRow::pair(("Keys", SettingsAction::Keys), ("Gamepad", SettingsAction::Gamepad)),
            primary("Done", SettingsAction::Done),
        ];
        Some(Menu { columns: vec![left, right], anchor: Anchor::Middle, back: Some(SettingsAction::Done) })
    }

    fn act(&mut self, action: SettingsAction, context: &mut Context) -> Result<Next> {
        let quality = quality_in_force(context);
        let was_fullscreen_on = is_fullscreen_on(context);
        let settings = &mut context.store.settings;
        let louder = |volume: u8, step| volume.saturating_add_signed(step).min(Settings::MAX_VOLUME);
        match action {
            SettingsAction::Quality(step) => {
                settings.quality = cycle(&QUALITIES, quality, step);
                context.overrides.quality = None;
            }
            SettingsAction::Motion(step) => {
                settings.reduced_motion = cycle(&REDUCED_MOTIONS, settings.reduced_motion, step);
            }
            SettingsAction::Units => settings.miles = !settings.miles,
            SettingsAction::Fullscreen => {
                settings.fullscreen_on_touch = !was_fullscreen_on;
                context.outbox.ask(Effect::SetFullscreen(!was_fullscreen_on));
            }
            SettingsAction::HideAddress => toggle_hide_address(context),
            SettingsAction::Mute => settings.muted = !settings.muted,
            SettingsAction::Music(step) => settings.music = louder(settings.music, step),
            SettingsAction::Effects(step) => settings.effects = louder(settings.effects, step),
            SettingsAction::Keys => return Ok(Next::open(KeysScreen::default())),
            SettingsAction::Gamepad => return Ok(Next::open(PadScreen::default())),
            SettingsAction::Done => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for SettingsScreen {}

fn quality_in_force(context: &Context) -> Option<Quality> {
    context.overrides.quality.or(context.store.settings.quality)
}

/// A touch screen is filled when a race begins, so there the switch says what the next race will do.
fn is_fullscreen_on(context: &Context) -> bool {
    context.environment.fullscreen || (context.device == Device::Touch && context.store.settings.fullscreen_on_touch)
}

fn toggle_hide_address(context: &mut Context) {
    let hide = !context.store.settings.hide_address;
    context.store.settings.hide_address = hide;
    let from_when = if context.in_room { "From your next room on, friends" } else { "Friends" };
    context.say(if hide {
        format!("{from_when} will not learn your network address. Races go through the server.")
    } else {
        format!("{from_when} race you directly, and can see your network address. Strangers never can.")
    });
}
