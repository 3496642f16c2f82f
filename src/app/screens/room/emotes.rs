//! The emotes that are showing in a room, and the keys that make them.

use super::action::{RoomAction, RoomCommand};
use crate::context::Context;
use crate::host::Effect;
use crate::screens::rows::buttons;
use powderline_net::{PlayerId, Room};
use powderline_ports::{KeyCode, UiInput, isolated};
use powderline_view::hud::{EMOTE_SECONDS, ShownEmote};
use powderline_view::ui::{Emote, MenuRow};

/// In the order of [`Emote::ALL`]. One that the player has bound to a control is that control's.
const EMOTE_KEYS: [KeyCode; 4] = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3, KeyCode::Key4];

/// The oldest first, and one for each player at most.
#[derive(Default)]
pub struct RecentEmotes(Vec<RecentEmote>);

struct RecentEmote {
    by: PlayerId,
    emote: Emote,
    seconds: f64,
}

impl RecentEmotes {
    /// Takes the room's new emotes and sounds them, and drops those that have been shown for long enough.
    pub fn advance(&mut self, room: &mut Room, context: &mut Context) {
        let seconds = context.environment.seconds;
        self.0.retain(|recent| seconds - recent.seconds < f64::from(EMOTE_SECONDS));
        for emoted in room.take_emotes() {
            let Some(&emote) = Emote::ALL.get(usize::from(emoted.kind)) else { continue };
            self.0.retain(|recent| recent.by != emoted.by);
            self.0.push(RecentEmote { by: emoted.by, emote, seconds });
            context.outbox.ask(Effect::PlayEmote(emote));
        }
    }

    pub fn of(&self, player: PlayerId) -> Option<Emote> {
        self.0.iter().find(|recent| recent.by == player).map(|recent| recent.emote)
    }

    pub fn for_hud(&self, room: &Room, context: &Context) -> Vec<ShownEmote> {
        let members = if self.0.is_empty() { Vec::new() } else { room.members() };
        let shown = |recent: &RecentEmote| {
            Some(ShownEmote {
                emote: recent.emote,
                seat: room.heat()?.start().seat(recent.by),
                name: members.iter().find(|member| member.id == recent.by)?.presence.profile.name.to_string(),
                age_seconds: (context.environment.seconds - recent.seconds) as f32,
            })
        };
        self.0.iter().filter_map(shown).collect()
    }

    /// The latest, in words, for a screen that has no list of people to show it in.
    pub fn latest_in_words(&self, room: &Room, context: &Context) -> Option<String> {
        let latest = self.for_hud(room, context).pop()?;
        Some(format!("{}: {}", isolated(&latest.name), latest.emote.word()))
    }
}

/// A menu's button for an emote.
pub fn button(emote: Emote) -> (&'static str, RoomAction) {
    (emote.word(), RoomAction::Room(RoomCommand::Emote(emote)))
}

/// A button for each.
pub fn row() -> MenuRow<RoomAction> {
    buttons(Emote::ALL.map(button).map(Some))
}

pub fn make(emote: Emote, room: &mut Room) {
    let kind = Emote::ALL.iter().position(|&other| other == emote).unwrap_or_default();
    room.emote(kind as u8);
}

/// The emote that a key or a pad has asked for.
pub fn pressed(ui_input: &UiInput, context: &Context) -> Option<Emote> {
    let is_pressed = |key: &KeyCode| ui_input.keys.contains(key) && context.store.settings.keys.control(*key).is_none();
    let index = ui_input.emote.or(EMOTE_KEYS.iter().position(is_pressed))?;
    Emote::ALL.get(index).copied()
}
