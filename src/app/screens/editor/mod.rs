//! The course editor's screens.

mod acting;
mod drafts;
mod finish;
mod hints;
mod menu;
mod pointer;
mod state;
mod test_ride;

pub use drafts::DraftsScreen;
