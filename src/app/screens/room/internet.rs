//! Opening a room on the game's own server to the internet, and telling how that went.

use super::action::RoomAction;
use crate::context::Context;
use crate::screen::Next;
use crate::screens::question::QuestionScreen;
use crate::screens::rows::buttons;
use crate::session::RoomSession;
use powderline_ports::InternetAccess;
use powderline_view::ui::MenuRow;

/// `None` in a room on any other server.
pub fn row(session: &RoomSession) -> Option<MenuRow<RoomAction>> {
    Some(match session.internet_access()? {
        InternetAccess::Closed | InternetAccess::Failed(_) => {
            MenuRow::button("Open to the internet", RoomAction::OpenToInternet(true))
        }
        InternetAccess::Asking => MenuRow::button("Asking your router…", RoomAction::OpenToInternet(true)),
        // Many routers do not let a computer at home in by the outside address.
        InternetAccess::Open(_) => buttons([
            Some(("Close the port", RoomAction::OpenToInternet(false))),
            Some(("Copy home link", RoomAction::ShareHomeInvite)),
        ]),
    })
}

/// Tells of what the router has done since the last call. Only a player who `is_in_lobby` is interrupted, or has their
/// clipboard written to.
pub fn report(session: &mut RoomSession, is_in_lobby: bool, context: &mut Context) -> Next {
    match session.take_internet_change() {
        Some(InternetAccess::Open(_)) if is_in_lobby => {
            context.outbox.share(session.invite_link(), "The port is open, and the outside link is copied.");
        }
        Some(InternetAccess::Open(_)) => context.say("The port is open. The lobby has the outside link."),
        Some(InternetAccess::Failed(advice)) if is_in_lobby => {
            return Next::open(QuestionScreen::new("Not open to the internet", advice));
        }
        Some(InternetAccess::Failed(_)) => context.say("The room is not open to the internet. Try again in the lobby."),
        Some(InternetAccess::Closed) => context.say("Closing the port. The link is for friends at home again."),
        Some(InternetAccess::Asking) | None => {}
    }
    Next::Stay
}
