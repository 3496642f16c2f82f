//! Entering a room or the queue, and failing to.

use super::error::ErrorScreen;
use crate::choices::RaceChoices;
use crate::context::Context;
use crate::screen::Next;
use crate::selection::ground_id;
use crate::session::{RoomEntry, RoomSession};
use crate::store::visits;
use powderline_ports::{Invite, LinkError};
use powderline_sim::GroundSpec;

/// Begins to enter a room. If the player is first in, it is set to what they have been riding.
pub fn open_session(invite: Invite, context: &mut Context) -> RoomSession {
    let ground = context.selected_ground().ground;
    let choices =
        RaceChoices { bots: 0, close_racing: true, ground: ground_id(&ground), ..context.selection.race.clone() };
    let visits = visits::to_room(&context.store.files, &invite);
    let entry = RoomEntry {
        profile: context.profile(),
        spectating: std::mem::take(&mut context.overrides.spectate),
        settings: choices.to_room(),
        cup: std::mem::take(&mut context.overrides.cup),
        courses: if let GroundSpec::Course(design) = ground { vec![design] } else { Vec::new() },
        memories: visits.into_iter().map(|visit| (visit.player, visit.memory)).collect(),
    };
    RoomSession::open(&mut *context.network, invite, context.store.settings.hide_address, entry)
}

/// Ends a visit that has failed, and tells why.
pub fn fail_to_enter(error: &anyhow::Error, invite: &Invite, context: &mut Context) -> Next {
    context.outbox.copy = None;
    // A desktop's next invite then goes to a server of its own.
    if !context.capabilities.is_bound_to_site && error.downcast_ref().is_none_or(is_unreachable) {
        context.site.take_if(|site| *site == invite.site);
    }
    let room = Some(invite.code.to_string()).filter(|_| !invite.queue);
    Next::start(ErrorScreen::new(&error.to_string(), room))
}

fn is_unreachable(error: &LinkError) -> bool {
    matches!(error, LinkError::Unreachable { .. })
}
