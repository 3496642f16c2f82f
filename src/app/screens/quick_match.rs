//! Meeting a stranger: what that means, and the queue in which two are paired.

use super::enter_room::{fail_to_enter, open_session};
use super::room::RoomScreen;
use super::rows::{dialog, heading, note, primary};
use crate::context::Context;
use crate::screen::{Activity, Frame, HasMenu, Next, Screen};
use crate::session::RoomSession;
use anyhow::Result;
use powderline_ports::{Invite, Site};
use powderline_sim::Input;
use powderline_view::ui::{Anchor, Menu, MenuRow};

/// Opens the room of a link. One of strangers gets the queue beneath it, as it had before a reload.
pub fn enter_room(invite: Invite, context: &mut Context) -> Next {
    if invite.is_with_strangers() {
        return Next::open(QueueScreen { site: invite.site.clone(), state: QueueState::Paired(Some(invite)) });
    }
    Next::open(RoomScreen::enter(invite, context))
}

/// Says what a quick match is, before the player is put in the queue.
pub struct QuickMatchScreen;

#[derive(Clone, Copy)]
pub enum QuickMatchAction {
    Find,
    Back,
}

impl HasMenu for QuickMatchScreen {
    type Action = QuickMatchAction;

    fn menu(&self, _: &Context) -> Option<Menu<QuickMatchAction>> {
        let rows = vec![
            heading("Quick match"),
            note(
                "You will race the next stranger who asks. They will see your name and your look. \
                 The race goes through the server, so neither of you learns the other's network address.",
            ),
            primary("Find a rider", QuickMatchAction::Find),
            MenuRow::button("Back", QuickMatchAction::Back),
        ];
        dialog(rows, QuickMatchAction::Back)
    }

    fn act(&mut self, action: QuickMatchAction, context: &mut Context) -> Result<Next> {
        Ok(match (action, context.site.clone()) {
            (QuickMatchAction::Find, Some(site)) => Next::start(QueueScreen { site, state: QueueState::OutOfView }),
            _ => Next::Close,
        })
    }
}

impl Screen for QuickMatchScreen {}

/// It stays beneath the pair's room, and queues again when that closes.
struct QueueScreen {
    site: Site,
    state: QueueState,
}

enum QueueState {
    /// Somebody who cannot see the game cannot race, so they are not offered to a stranger.
    OutOfView,
    Waiting(Box<RoomSession>),
    /// With the pair's room, until that has been opened.
    Paired(Option<Invite>),
}

impl HasMenu for QueueScreen {
    type Action = ();

    /// It has no primary button, so that an early Enter, meant for "Ready", presses nothing.
    fn menu(&self, _: &Context) -> Option<Menu<()>> {
        let waiting = note("Waiting for another rider to ask for one.");
        let rows = vec![heading("Quick match"), waiting, MenuRow::button("Leave", ())];
        Some(Menu { columns: vec![rows], anchor: Anchor::Aside, back: Some(()) })
    }

    fn act(&mut self, (): (), _: &mut Context) -> Result<Next> {
        Ok(Next::Title)
    }
}

impl Screen for QueueScreen {
    fn advance(&mut self, _: &mut Frame, context: &mut Context) -> Next {
        let hidden = context.environment.hidden;
        match &mut self.state {
            QueueState::OutOfView if !hidden => {
                self.state = QueueState::Waiting(open_session(Invite::queue(&self.site), context).into());
            }
            QueueState::Waiting(_) if hidden => self.state = QueueState::OutOfView,
            QueueState::Waiting(session) => {
                if let Err(error) = session.advance(context.environment.seconds, false, &mut || Input::NONE) {
                    return fail_to_enter(&error, session.invite(), context);
                }
                let pair = session.room().and_then(|room| Some([room.id(), room.routes().next()?.0]));
                if let Some(pair) = pair {
                    self.state = QueueState::Paired(None);
                    return Next::open(RoomScreen::enter(Invite::for_strangers(&self.site, pair), context));
                }
            }
            QueueState::OutOfView | QueueState::Paired(_) => {}
        }
        Next::Stay
    }

    fn come_to_top(&mut self, context: &mut Context) -> Next {
        if let QueueState::Paired(room) = &mut self.state {
            if let Some(invite) = room.take() {
                return Next::open(RoomScreen::enter(invite, context));
            }
            self.state = QueueState::OutOfView;
        }
        Next::Stay
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Lobby)
    }

    fn room_session(&self) -> Option<&RoomSession> {
        match &self.state {
            QueueState::Waiting(session) => Some(session),
            _ => None,
        }
    }
}
