//! The host's countdown, at whose end a race starts without the unready.

use super::Room;
use crate::lobby::MIN_ENTRANTS;
use crate::{Millis, RoomNotice};

/// How long the unready are given.
pub const COUNTDOWN_SECONDS: u8 = 10;
/// At zero nobody's readiness may change. After this long the last changes have arrived, so that everybody agrees on
/// who is to announce the race.
const SETTLING_TIME: Millis = 600;
/// A countdown that has started no race is given up this long after zero.
const GIVE_UP_TIME: Millis = 3000;
const SECOND: Millis = 1000;

#[derive(Default)]
pub(super) struct Countdown {
    /// When our own reaches zero.
    ends_at: Option<Millis>,
    /// Whether the host's was running at the last update.
    was_running: bool,
    /// Since when the host's has been seen at zero.
    at_zero_since: Option<Millis>,
}

impl Room {
    /// The seconds until the host starts the race without the unready.
    pub fn countdown(&self) -> Option<u8> {
        self.hosts_presence().countdown
    }

    /// Begins the countdown, if the local player is the host, and readies them up.
    pub fn start_countdown(&mut self) {
        if self.is_host() && self.countdown.ends_at.is_none() {
            self.set_ready(true);
            self.countdown.ends_at = Some(self.now + Millis::from(COUNTDOWN_SECONDS) * SECOND);
        }
    }

    /// Stops the local player's countdown, unless it has reached zero.
    pub fn cancel_countdown(&mut self) {
        self.countdown.ends_at.take_if(|ends_at| self.now < *ends_at);
    }

    /// Whether some of the room are in a race. One who rides on alone holds nobody up.
    pub fn has_race_under_way(&self) -> bool {
        let others = self.responding_peers().filter(|(_, presence)| presence.racing).count();
        self.presence.racing || others >= MIN_ENTRANTS
    }

    pub(super) fn update_countdown(&mut self) {
        if self.countdown.ends_at.is_some() && (self.has_race_under_way() || !self.is_host()) {
            self.countdown.ends_at = None;
        }
        if self.countdown.ends_at.take_if(|ends_at| self.now > *ends_at + GIVE_UP_TIME).is_some() {
            self.notices.push(RoomNotice::TooFewReady);
        }
        let left = self.countdown.ends_at.map(|ends_at| ends_at.saturating_sub(self.now));
        self.presence.countdown = left.map(|left| left.div_ceil(SECOND) as u8);
        let is_running = self.countdown().is_some();
        let has_begun = is_running && !self.countdown.was_running;
        self.countdown.was_running = is_running;
        if has_begun && !self.presence.ready && !self.presence.spectating {
            self.notices.push(RoomNotice::CountingDown);
        }
        if self.countdown() == Some(0) {
            self.countdown.at_zero_since.get_or_insert(self.now);
        } else {
            self.countdown.at_zero_since = None;
        }
    }

    /// Whether it is too late to become ready, or to stop being so.
    pub(super) fn is_entry_closed(&self) -> bool {
        self.countdown.at_zero_since.is_some_and(|since| self.now - since < GIVE_UP_TIME)
    }

    /// Whether a race should start now with whoever is ready.
    pub(super) fn has_countdown_run_out(&self) -> bool {
        let has_settled = self.countdown.at_zero_since.is_some_and(|since| self.now - since >= SETTLING_TIME);
        has_settled && !self.has_race_under_way()
    }
}
