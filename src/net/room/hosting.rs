//! Who the host is, what they may do, and how their decisions reach everybody.

use super::Room;
use super::peers::Peer;
use crate::policy::RoomPolicy;
use crate::replica::PeerCopy;
use crate::{Millis, PlayerId, Presence, RoomNotice};

/// Whoever has stood in for this long, for a host who has left the room, becomes the host.
const STAND_IN_TIME: Millis = 5 * 60_000;

impl Room {
    /// Whether the local player runs the room.
    pub fn is_host(&self) -> bool {
        self.host_id() == self.id
    }

    /// Whether newcomers are turned away.
    pub fn is_locked(&self) -> bool {
        self.replica.policy().is_some_and(|policy| policy.locked)
    }

    /// Turns newcomers away, or lets them in again. Whoever has been in the room may still come back.
    pub fn set_locked(&mut self, locked: bool) {
        let present = self.member_ids();
        self.change_policy(|policy| {
            policy.list_arrivals(&present);
            policy.locked = locked;
        });
    }

    /// Makes another member the host.
    pub fn hand_over(&mut self, player: PlayerId) {
        if self.member_ids().contains(&player) {
            self.change_policy(|policy| policy.host = player);
        }
    }

    /// Whether the local player may remove `player`. One who only stands in cannot remove the host.
    pub fn can_remove(&self, player: PlayerId) -> bool {
        let is_guest = self.replica.policy().is_some_and(|policy| policy.host != player && policy.admits(player));
        self.is_host() && player != self.id && is_guest
    }

    /// Puts somebody out of the room for good.
    pub fn remove(&mut self, player: PlayerId) {
        if self.can_remove(player) {
            self.change_policy(|policy| policy.remove(player));
        }
    }

    /// The host or, while they are out of reach or catching up, the earliest rider who is not.
    pub(super) fn host_id(&self) -> PlayerId {
        let policy = self.replica.policy();
        let responding = self.responding_peers().chain([(self.id, &self.presence)]);
        let first_in_line = responding.min_by_key(|&(id, presence)| {
            let is_catching_up = if id == self.id { policy.is_none() } else { presence.manifest.is_none() };
            let is_guest = policy.is_none_or(|policy| policy.host != id);
            (is_catching_up, is_guest, presence.spectating && policy.is_some(), self.seniority(id, presence))
        });
        first_in_line.map_or(self.id, |(id, _)| id)
    }

    pub(super) fn hosts_presence(&self) -> &Presence {
        self.peers.get(&self.host_id()).and_then(|peer| peer.presence.as_ref()).unwrap_or(&self.presence)
    }

    /// Orders members by when they first came, which a reload does not change.
    pub(super) fn seniority(&self, id: PlayerId, presence: &Presence) -> impl Ord + use<> {
        (self.replica.policy().map(|policy| policy.arrival_rank(id)), presence.since, id)
    }

    /// Whether `player` may be in the room. One who may not is told why, and is otherwise ignored.
    pub(super) fn admits(&self, player: PlayerId) -> bool {
        self.replica.policy().is_none_or(|policy| policy.admits(player))
    }

    /// Whether a peer who has yet to say who they are may be about to.
    pub(super) fn is_anybody_arriving(&self) -> bool {
        let is_arriving =
            |peer: &Peer| peer.presence.is_none() && !peer.link.incompatible && peer.is_responding(self.now);
        self.peers.iter().any(|(&id, peer)| is_arriving(peer) && self.admits(id))
    }

    /// Makes a change, if the local player is the host.
    pub(super) fn change_policy(&mut self, change: impl FnOnce(&mut RoomPolicy)) {
        let Some(before) = self.replica.policy().filter(|_| self.is_host()).cloned() else { return };
        let mut policy = before.clone();
        change(&mut policy);
        if policy != before {
            policy.revision = policy.revision.saturating_add(1);
            self.replica.set_policy(policy);
            self.enforce_policy(Some(&before));
        }
    }

    /// Brings our copy of the policy and the results up to date, and publishes it.
    pub(super) fn update_replica(&mut self) {
        let before = self.replica.policy().cloned();
        let copies: Vec<PeerCopy> =
            self.responding_peers().map(|(id, presence)| PeerCopy { id, manifest: presence.manifest }).collect();
        self.replica.catch_up(&copies, self.host_id(), &mut self.blobs, self.now);
        if self.replica.policy().is_none() && self.is_first_in() {
            self.open();
        }
        if self.replica.policy() != before.as_ref() {
            self.enforce_policy(before.as_ref());
        }
        self.keep_house();
        self.presence.manifest = self.replica.publish(&mut self.blobs);
    }

    /// Whether nobody who is responding has a policy for us, or is due to make one.
    fn is_first_in(&self) -> bool {
        let is_awaited = |peer: &Peer| !peer.is_newcomer && peer.presence.is_none() && peer.is_responding(self.now);
        self.has_been_seated && self.is_host() && !self.peers.values().any(is_awaited)
    }

    /// Opens the room, as it was before a reload if that is remembered.
    fn open(&mut self) {
        let Some(memory) = self.recalled.take() else {
            return self.replica.set_policy(RoomPolicy::new(self.id, self.presence.since));
        };
        self.presence.settings = memory.settings.without_false_word();
        self.replica.set_policy(memory.policy);
    }

    /// What the host's game does by itself: it lists arrivals, and ends a long time of standing in.
    fn keep_house(&mut self) {
        let Some(policy) = self.replica.policy() else { return };
        // With no server it is we who are out of reach, and not the host.
        let has_host = policy.host == self.id || self.peers.contains_key(&policy.host);
        if has_host || !self.is_host() || self.server.connected_at.is_none() {
            self.standing_in_since = self.now;
        }
        let takes_over = self.now - self.standing_in_since > STAND_IN_TIME;
        let has_arrivals = self.responding_peers().any(|(id, _)| !policy.arrivals.contains(&id));
        // Those who come together are listed together, in the order in which the server seated them.
        let is_up_to_date = self.replica.has_heard_everybody() && !self.is_anybody_arriving();
        if (takes_over || has_arrivals) && self.is_host() && is_up_to_date {
            let present = self.member_ids();
            let host = if takes_over { self.id } else { policy.host };
            self.change_policy(|policy| {
                policy.list_arrivals(&present);
                policy.host = host;
            });
        }
    }

    /// Drops whoever the policy now shuts out, and tells the player what has changed since `before`.
    fn enforce_policy(&mut self, before: Option<&RoomPolicy>) {
        let Some(policy) = self.replica.policy() else { return };
        if !policy.admits(self.id) {
            let was_removed = policy.removed.contains(&self.id);
            return self.notices.push(if was_removed { RoomNotice::YouWereRemoved } else { RoomNotice::Locked });
        }
        for (id, peer) in self.peers.iter_mut().filter(|(id, _)| !policy.admits(**id)) {
            if let Some(presence) = peer.presence.take()
                && before.is_some()
                && policy.removed.contains(id)
            {
                self.notices.push(RoomNotice::Removed(presence.profile.name));
            }
        }
        if before.is_none_or(|before| before.host == policy.host) {
            return;
        }
        if policy.host == self.id {
            self.notices.push(RoomNotice::YouAreHost);
        } else if let Some(host) = self.peers.get(&policy.host).and_then(|peer| peer.presence.as_ref()) {
            self.notices.push(RoomNotice::NewHost(host.profile.name.clone()));
        }
    }

    pub(super) fn responding_peers(&self) -> impl Iterator<Item = (PlayerId, &Presence)> {
        let responding = self.peers.iter().filter(|(_, peer)| peer.is_responding(self.now));
        responding.filter_map(|(&id, peer)| Some((id, peer.presence.as_ref()?)))
    }

    fn member_ids(&self) -> Vec<PlayerId> {
        self.members().iter().map(|member| member.id).collect()
    }
}
