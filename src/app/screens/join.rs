//! Entering a friend's room by its code or its link.

use super::quick_match::enter_room;
use super::room::RoomScreen;
use super::rows::{dialog, field, heading, note};
use crate::context::Context;
use crate::host::Effect;
use crate::links::is_link;
use crate::screen::{HasMenu, Next, Screen, TextField};
use crate::text_editor::tail;
use anyhow::Result;
use powderline_ports::{Device, Invite};
use powderline_view::ui::{Menu, MenuRow};

const INVITE_FIELD: &str = "Invite";

/// It stays beneath the room that it opens, so that a wrong code is still there to correct.
#[derive(Default)]
pub struct JoinScreen {
    typed: String,
}

#[derive(Clone, Copy)]
pub enum JoinAction {
    Type,
    Join,
    Back,
}

impl HasMenu for JoinScreen {
    type Action = JoinAction;

    fn menu(&self, context: &Context) -> Option<Menu<JoinAction>> {
        let knows_site = context.site.is_some();
        let shown = if self.typed.is_empty() { "Press to type".into() } else { tail(&self.typed) };
        let rows = vec![
            heading("Join a room"),
            note(if knows_site {
                "Type the room's code or paste its link."
            } else {
                "Paste or type the invite's link."
            }),
            field(INVITE_FIELD, shown, JoinAction::Type),
            MenuRow::pair(("Join", JoinAction::Join), ("Back", JoinAction::Back)),
        ];
        dialog(rows, JoinAction::Back)
    }

    fn act(&mut self, action: JoinAction, context: &mut Context) -> Result<Next> {
        match action {
            JoinAction::Join if !self.typed.trim().is_empty() => self.join(context),
            JoinAction::Join | JoinAction::Type => Ok(self.edit()),
            JoinAction::Back => Ok(Next::Close),
        }
    }
}

impl Screen for JoinScreen {
    fn come_to_top(&mut self, context: &mut Context) -> Next {
        // A phone's keyboard would hide the message that says why the player is back here.
        if self.typed.is_empty() || context.device != Device::Touch { self.edit() } else { Next::Stay }
    }

    fn take_text(&mut self, field: &TextField, context: &mut Context) -> Result<Next> {
        self.typed.clone_from(&field.text);
        self.join(context)
    }

    /// The click may be on Join, which takes the text, or on Back, which must not.
    fn leave_text(&mut self, field: &TextField, _: &mut Context) -> Result<Next> {
        self.typed.clone_from(&field.text);
        Ok(Next::Stay)
    }
}

impl JoinScreen {
    fn edit(&self) -> Next {
        let question = "The room's code, or the whole link";
        Next::Edit(TextField { label: INVITE_FIELD, question, text: self.typed.clone() })
    }

    fn join(&self, context: &mut Context) -> Result<Next> {
        if is_link(&self.typed) {
            context.outbox.ask(Effect::OpenPathOrLink(self.typed.clone()));
            return Ok(Next::Stay);
        }
        let mut invite = Invite::parse(&self.typed, context.site.as_ref())?;
        if let Some(own) = context.site.clone().filter(|_| context.capabilities.is_bound_to_site) {
            invite.site = own;
        }
        if Invite::is_link(&self.typed) {
            return Ok(enter_room(invite, context));
        }
        Ok(Next::open(RoomScreen::enter_by_code(invite, context)))
    }
}
