//! Controls, links to other players, sound output and storage, on a desktop and in a browser.
//!
//! Where the two differ, a module has a `desktop.rs` and a `browser.rs` that offer the same items.

pub mod controls;
pub mod link;

#[cfg_attr(target_arch = "wasm32", path = "files/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "files/desktop.rs")]
pub mod files;

#[cfg_attr(target_arch = "wasm32", path = "system/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "system/desktop.rs")]
pub mod system;

#[cfg(not(target_arch = "wasm32"))]
pub mod terminal;
#[cfg_attr(target_arch = "wasm32", path = "text/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "text/desktop.rs")]
pub mod text;
pub mod window;

#[cfg_attr(target_arch = "wasm32", path = "speaker/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "speaker/desktop.rs")]
mod speaker;

pub use speaker::Speaker;

/// A number that nobody can guess.
pub fn random_u64() -> u64 {
    let mut bytes = [0; 8];
    getrandom::getrandom(&mut bytes).expect("every supported system has a source of randomness");
    u64::from_le_bytes(bytes)
}
