//! Controls, the link to other players, sound output and storage: the only place where the desktop and
//! the browser differ. Each gives the same functions as `system` and as `files`.

pub mod controls;
pub mod link;
mod speaker;

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
pub mod system;

#[cfg_attr(target_arch = "wasm32", path = "files/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "files/desktop.rs")]
pub mod files;

pub use speaker::Speaker;

pub use powderline_ports::OpenedFile;

/// Bytes that nobody can guess.
pub fn random<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    getrandom::getrandom(&mut bytes).expect("every supported system has a source of randomness");
    bytes
}
