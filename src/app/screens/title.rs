//! The title, which is at the bottom of every stack.

use super::controls::ControlsScreen;
use super::error::ErrorScreen;
use super::join::JoinScreen;
use super::locker::LockerScreen;
use super::modes::{ModesScreen, ride_selected};
use super::quick_match::QuickMatchScreen;
use super::replay_list::ReplayListScreen;
use super::room::RoomScreen;
use super::rows::{buttons, primary};
use super::settings::SettingsScreen;
use crate::context::Context;
use crate::host::Effect;
use crate::screen::{HasMenu, Next, Screen};
use anyhow::Result;
use powderline_ports::Invite;
use powderline_view::ui::{Anchor, Menu, MenuRow};

pub struct TitleScreen;

/// Each button is the function that it calls.
type TitleAction = fn(&mut Context) -> Next;

impl HasMenu for TitleScreen {
    type Action = TitleAction;

    fn menu(&self, context: &Context) -> Option<Menu<TitleAction>> {
        let button = |label: &'static str, action: TitleAction| Some((label, action));
        let rows = vec![
            MenuRow::Logo,
            primary("Ride", ride_selected as TitleAction),
            buttons([button("Invite a friend", invite)]),
            buttons([
                button("Join a room", |_| Next::open(JoinScreen::default())),
                button("Quick match", |_| Next::open(QuickMatchScreen)).filter(|_| context.site.is_some()),
            ]),
            buttons([
                button("Modes", |_| Next::open(ModesScreen::default())),
                button("Locker", |_| Next::open(LockerScreen::default())),
                button("Replays", |_| Next::open(ReplayListScreen::default())),
            ]),
            buttons([
                button("Settings", |_| Next::open(SettingsScreen)),
                button("Controls", |_| Next::open(ControlsScreen)),
                button("Quit", quit).filter(|_| context.capabilities.can_quit),
            ]),
        ];
        Some(Menu { columns: vec![rows], anchor: Anchor::Aside, back: None })
    }

    fn act(&mut self, action: TitleAction, context: &mut Context) -> Result<Next> {
        Ok(action(context))
    }
}

impl Screen for TitleScreen {}

/// Opens a new room. A desktop that knows no server starts its own.
fn invite(context: &mut Context) -> Next {
    let site = match context.site.clone().map_or_else(|| context.network.host(), Ok) {
        Ok(site) => site,
        Err(error) => return Next::open(ErrorScreen::new(&format!("Could not open a room: {error:#}."), None)),
    };
    let invite = Invite::numbered(&site, (context.random)());
    context.site = Some(site);
    let room = RoomScreen::enter(invite, context);
    room.share_invite(context);
    Next::open(room)
}

fn quit(context: &mut Context) -> Next {
    context.outbox.ask(Effect::Quit);
    Next::Stay
}
