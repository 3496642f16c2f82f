//! Opening a room of the player's own.

use super::error::ErrorScreen;
use super::room::RoomScreen;
use crate::context::Context;
use crate::screen::Next;
use powderline_ports::Invite;

/// Opens a new room. A desktop that knows no server starts its own.
pub fn invite(context: &mut Context) -> Next {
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
