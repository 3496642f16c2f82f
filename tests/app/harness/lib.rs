//! Hosts for the real app that have no window, no socket and no disk, so that a whole evening takes milliseconds.
//!
//! The simulation, the netcode and the menus' layout are the real ones. Only the ports are in memory.

mod host;
mod network;
mod player;
pub mod screens;
mod storage;
mod world;

pub use network::Connection;
pub use player::Player;
pub use storage::MemoryStorage;
pub use world::{DESKTOP_SCREEN, MORNING, PHONE_SCREEN, SITE, World};
