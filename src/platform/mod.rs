//! Controls, the link to other players, sound output and storage: the only place where the desktop and
//! the browser differ. Each gives the same functions as `system`.

pub mod controls;
pub mod link;
mod speaker;

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
pub mod system;

pub use speaker::Speaker;

/// Bytes that nobody can guess.
pub fn random<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    getrandom::getrandom(&mut bytes).expect("every supported system has a source of randomness");
    bytes
}
