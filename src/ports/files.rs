//! What a player keeps, and the files that they open.

use anyhow::Result;

/// Named files that outlast the game. Another window may change them at any time.
pub trait Storage {
    /// What is stored under `name`, if anything is.
    fn load(&self, name: &str) -> Result<Option<Vec<u8>>>;

    /// Stores `bytes` whole or not at all, and says where, in words for the player.
    fn save(&self, name: &str, bytes: &[u8]) -> Result<String>;

    /// Stores every one of `files`. If they do not all fit, the store is left as it was.
    fn save_all(&self, files: &[(&str, &[u8])]) -> Result<()>;

    /// Removing what is not there is no error.
    fn remove(&self, name: &str) -> Result<()>;

    /// The name of all that is stored.
    fn list(&self) -> Result<Vec<String>>;

    /// Stored bytes as text. Whatever is not Unicode becomes U+FFFD.
    fn decode(&self, bytes: &[u8]) -> String;
}

/// A file or a link that the player has given the game.
#[derive(Clone, Debug, Default)]
pub struct OpenedFile {
    /// The file as it is. A link has none.
    pub bytes: Vec<u8>,
    /// The same as text, in which whatever is not Unicode has become U+FFFD.
    pub text: String,
}

impl OpenedFile {
    /// A line that was typed or pasted.
    pub fn typed(text: &str) -> Self {
        Self { bytes: Vec::new(), text: text.into() }
    }
}
