//! What screens have to tell the player, and to ask of the host.

use crate::host::Effect;
use crate::messages::Messages;

#[derive(Default)]
pub struct Outbox {
    pub messages: Messages,
    /// The copy that has been asked for, until the player has been told how it went.
    pub copy: Option<PendingCopy>,
    effects: Vec<Effect>,
    /// What to say, before its place, once the file that has been asked for is saved.
    saved_message: Option<String>,
}

/// Text that is on its way to the clipboard.
pub struct PendingCopy {
    pub text: String,
    pub success_message: String,
    /// `None` until the host has answered.
    pub succeeded: Option<bool>,
}

impl Outbox {
    pub fn say(&mut self, message: impl AsRef<str>) {
        self.messages.push(message.as_ref());
    }

    pub fn ask(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// Asks for `text` to be copied. `success_message` is said only if it is, and otherwise the text is shown.
    pub fn copy(&mut self, text: String, success_message: &str) {
        self.begin_copy(text, false, success_message);
    }

    /// As [`copy`](Self::copy), for a link that a phone may also offer to send.
    pub fn share(&mut self, link: String, success_message: &str) {
        self.begin_copy(link, true, success_message);
    }

    /// Asks for a file to be saved. If it is, `message` is said with its place added.
    pub fn save_file(&mut self, name: String, bytes: Vec<u8>, message: &str) {
        self.saved_message = Some(message.into());
        self.ask(Effect::SaveFile { name, bytes });
    }

    /// Asks for a picture of the world to be saved. If it is, the player is told where.
    pub fn save_picture(&mut self, name: String) {
        self.saved_message = Some("The picture is in".into());
        self.ask(Effect::SavePicture { name });
    }

    /// Takes the host's answer to [`save_file`](Self::save_file) or [`save_picture`](Self::save_picture).
    pub fn file_saved(&mut self, place: anyhow::Result<String>) {
        let Some(message) = self.saved_message.take() else { return };
        match place {
            Ok(place) => self.say(format!("{message} {place}.")),
            Err(error) => self.say(format!("The file was not saved: {error:#}.")),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    fn begin_copy(&mut self, text: String, share: bool, success_message: &str) {
        self.ask(Effect::Copy { text: text.clone(), share });
        self.copy = Some(PendingCopy { text, success_message: success_message.into(), succeeded: None });
    }
}
