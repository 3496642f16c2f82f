//! From the lobby into a race: agreeing on the settings, starting, and entering.
//!
//! A "ready" travels in one presence with the settings that it is for, and counts only for those. So however a
//! change and a press cross on the network, no race starts that an entrant has not seen.

use super::Room;
use crate::heat::Entry;
use crate::{FAILURE_TIMEOUT, Heat, Millis, RaceStart, RoomNotice, lobby};
use powderline_sim::{GroundSpec, Look};

/// By this long after our return, each peer has been heard afresh or has stopped counting as responding, even if
/// packets from before our absence were waiting for us.
const STALE_FOR: Millis = FAILURE_TIMEOUT + 500;

impl Room {
    pub(super) fn adopt_hosts_settings(&mut self) {
        let settings = self.with_cup_event(self.hosts_presence().settings.clone()).without_false_word();
        if settings == self.presence.settings {
            return;
        }
        self.presence.settings = settings;
        // The host has chosen the race, or has begun the cup that did.
        if self.presence.ready && !self.is_host() {
            self.presence.ready = false;
            self.notices.push(RoomNotice::RaceChanged);
        }
    }

    /// The others may have started a race without us, so we start none on what we last heard from them.
    pub(super) fn distrust_readiness(&mut self) {
        self.stale_until = self.now + STALE_FOR;
    }

    /// A race is started by its first entrant, so that a host who is away holds nobody up.
    pub(super) fn start_race_if_agreed(&mut self) {
        let members = self.members();
        self.note_riders(&members);
        if members.iter().any(|member| member.id == self.id && member.presence.away) {
            self.distrust_readiness();
        }
        if self.now < self.stale_until || self.is_anybody_arriving() || self.replica.policy().is_none() {
            return;
        }
        let without_unready = self.has_countdown_run_out();
        if self.is_waiting_for_reload() && !without_unready {
            return;
        }
        let Some(entrants) = lobby::ready_entrants(&members, without_unready) else { return };
        if entrants[0].id == self.id {
            let id = self.rng.roll() as u32;
            self.enter_race(RaceStart { id, settings: self.presence.settings.clone(), entrants });
        }
    }

    /// Enters a race for which we were ready, or one that we were in before a reload. Any other we watch.
    pub(super) fn enter_race(&mut self, start: RaceStart) {
        let Some(seat) = start.seat(self.id) else { return self.watch_race(start) };
        let is_new_race = start.entrants[seat].ticket == self.presence.ticket && !self.is_racing();
        let has_ridden =
            self.heat.as_ref().is_some_and(|heat| heat.seat().is_some() || self.ridden_race == Some(start.id));
        if !is_new_race && has_ridden {
            return;
        }
        let Some(ground) = self.ground_for(&start) else { return };
        let entry = if is_new_race {
            Entry::AtStart { seat }
        } else {
            Entry::Rejoining { seat, vote_id: self.rng.roll() as u16 }
        };
        self.ridden_race = Some(start.id);
        self.presence.ticket = self.rng.roll() as u32;
        self.presence.ready = false;
        self.presence.racing = true;
        self.presence.settings = start.settings.clone().without_false_word();
        self.keep_given_look(&start, seat);
        self.heat = Some(Heat::new(start, ground, entry, self.now));
    }

    /// The ground of a race. If that is a course which has not come, it is fetched for when the start is repeated.
    pub(super) fn ground_for(&mut self, start: &RaceStart) -> Option<GroundSpec> {
        let ground = start.settings.ground_spec(|id| self.courses.get(id));
        if ground.is_none() {
            self.awaited_ground = Some(start.settings.ground);
        }
        ground
    }

    /// A look that we were given in place of a taken one becomes our own until we choose again. Otherwise the looks
    /// would be dealt afresh whenever somebody left or reloaded.
    fn keep_given_look(&mut self, start: &RaceStart, seat: usize) {
        let others = start.entrants.iter().filter(|entrant| entrant.id != self.id);
        let worn: Vec<Look> = others.map(|entrant| entrant.profile.look).collect();
        if lobby::must_give_way(self.presence.profile.look, &worn) {
            self.presence.profile.look = start.entrants[seat].profile.look;
        }
    }
}
