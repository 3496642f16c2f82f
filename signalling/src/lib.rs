//! A signalling server for WebRTC games that also serves their web page.
//!
//! Without the default feature `server`, the crate is only [`protocol`]. With it, a request travels
//! through `http`, `join`, `websocket`, `rooms` and `outbox`, none of which knows the game.

pub mod protocol;
pub mod relay;

#[cfg(feature = "server")]
mod server;

#[cfg(feature = "server")]
pub use server::{
    Domain, Limits, PageFiles, PublicUrl, Server, Settings, Stopper, missing_page_notice, set_built_in_page,
};
