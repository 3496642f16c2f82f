//! What a room has to tell its player.

use powderline_sim::Name;
use std::fmt;

/// Something that the player should hear of. It prints as the sentence to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomNotice {
    /// Somebody has come into the room, or is within reach again.
    Arrived(Name),
    /// The server saw somebody's connection close while they were still being heard from.
    Left(Name),
    /// Somebody has been out of reach for too long to keep their place. They may not have meant to go.
    LostTouch(Name),
    /// The settings are no longer those that the local player was ready for, so they are not ready now.
    RaceChanged,
    /// The host has put somebody out of the room.
    Removed(Name),
    /// The host has put the local player out of the room. Their visit is over.
    YouWereRemoved,
    /// The room takes no newcomers, and the local player is one. Their visit is over.
    Locked,
    /// Somebody else has become the host.
    NewHost(Name),
    /// The local player has become the host.
    YouAreHost,
    /// The host has begun a countdown, and the local player is not ready.
    CountingDown,
    /// The local player's countdown has ended with no race.
    TooFewReady,
    /// The race goes on without somebody.
    Dropped(Name),
    /// Somebody who was dropped is riding again.
    Returned(Name),
    /// The local player's finish has been replaced: see [`Heat::was_overruled`](crate::Heat::was_overruled).
    Overruled,
    /// Somebody offered a race that did not happen, and is out of this one.
    Forgery {
        /// Whose game offered it.
        by: Name,
        /// Whose inputs it changed, if that is what was wrong with it.
        victim: Option<Name>,
    },
    /// Somebody sent bytes that are not a packet. Each peer is reported once.
    Undecodable(Option<Name>),
    /// Somebody has an older game, and cannot join.
    PeerOutdated,
    /// Somebody has a newer game, so this one cannot race.
    Outdated,
    /// The course that the room has chosen fails its checks, for this cause.
    BadCourse(String),
    /// Two games disagreed, and the race has been re-simulated. The text is for a bug report.
    Desync(String),
}

impl fmt::Display for RoomNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived(name) => write!(f, "{name} is here."),
            Self::Left(name) => write!(f, "{name} left the room."),
            Self::LostTouch(name) => write!(f, "Lost touch with {name}."),
            Self::RaceChanged => write!(f, "The race has changed, so you are no longer ready."),
            Self::Removed(name) => write!(f, "{name} was removed from the room."),
            Self::YouWereRemoved => write!(f, "The host has removed you from this room."),
            Self::Locked => write!(f, "This room is locked. Ask its host to unlock it."),
            Self::NewHost(name) => write!(f, "{name} is now the host."),
            Self::YouAreHost => write!(f, "You are now the host."),
            Self::CountingDown => write!(f, "The host is counting down. Ready up to ride!"),
            Self::TooFewReady => write!(f, "No race started, because it takes two riders who are ready."),
            Self::Dropped(name) => write!(f, "Lost touch with {name}. A bot is riding for them."),
            Self::Returned(name) => write!(f, "{name} is back in the race."),
            Self::Overruled => write!(
                f,
                "Your finish does not count: you were out of touch, and a bot rode for you in the race that stands."
            ),
            Self::Forgery { by, victim: None } => {
                write!(f, "Refused a false account of the race from {by}. The race goes on without them.")
            }
            Self::Forgery { by, victim: Some(victim) } => {
                write!(f, "Refused a false account of {victim}'s ride from {by}. The race goes on without them.")
            }
            Self::Undecodable(Some(name)) => write!(f, "Ignored an unreadable packet from {name}."),
            Self::Undecodable(None) => write!(f, "Ignored an unreadable packet from somebody in the room."),
            Self::PeerOutdated => {
                write!(f, "Somebody with an older Powderline tried to join. They need to reload or update.")
            }
            Self::Outdated => write!(f, "This room runs a newer Powderline. Reload the page, or update the game."),
            Self::BadCourse(cause) => write!(f, "The room's course cannot be ridden: {cause}."),
            Self::Desync(_) => write!(f, "The games fell out of step, and the race was repaired."),
        }
    }
}
