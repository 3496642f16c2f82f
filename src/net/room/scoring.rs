//! A room's results, and the cup that they count towards.

use super::Room;
use crate::{Cup, CupEntry, CupEvent, CupRound, MAX_ROUNDS, PlayerId, RaceResult, RoomSettings};

/// A room's cup as it stands.
pub struct CupProgress<'a> {
    /// Its events.
    pub cup: &'a Cup,
    /// How many of them have been ridden.
    pub rounds_ridden: usize,
    results: Vec<&'a RaceResult>,
}

impl Room {
    /// The cup that is under way, or the last one until the host puts it away.
    pub fn cup(&self) -> Option<CupProgress<'_>> {
        let cup = self.replica.policy()?.cup.as_ref()?;
        let results = self.replica.results().collect();
        Some(CupProgress { cup, rounds_ridden: self.rounds_ridden(cup), results })
    }

    /// Begins a cup, in place of any other, if the local player is the host.
    pub fn start_cup(&mut self, mut events: Vec<CupEvent>) {
        events.truncate(MAX_ROUNDS);
        let cup = Some(Cup { id: self.rng.roll() as u32, events }).filter(Cup::is_valid);
        self.change_policy(|policy| policy.cup = cup);
        self.adopt_hosts_settings();
    }

    /// Changes a round that has yet to be ridden, if the local player is the host.
    pub fn set_cup_event(&mut self, round: usize, event: CupEvent) {
        if self.cup().is_some_and(|progress| (progress.rounds_ridden..progress.cup.events.len()).contains(&round)) {
            self.change_policy(|policy| {
                if let Some(cup) = &mut policy.cup {
                    cup.events[round] = event;
                }
            });
            self.adopt_hosts_settings();
        }
    }

    /// Goes back to single races, if the local player is the host.
    pub fn end_cup(&mut self) {
        self.change_policy(|policy| policy.cup = None);
        self.adopt_hosts_settings();
    }

    pub(super) fn wins(&self, player: PlayerId) -> usize {
        self.replica.results().filter(|result| result.winner() == Some(player)).count()
    }

    /// Keeps the result of the race that we rode or watched, once it is confirmed.
    pub(super) fn keep_result(&mut self) {
        let Some(heat) = self.heat.as_ref().filter(|heat| self.tallied_race != Some(heat.start().id)) else { return };
        let Some(outcome) = heat.outcome(self.now).filter(|outcome| outcome.confirmed) else { return };
        self.tallied_race = Some(heat.start().id);
        self.replica.add_result(RaceResult::new(heat.start(), heat.setup(), &outcome.race), &mut self.blobs);
    }

    /// The host's settings with the cup's next event laid over them. Everybody works that out as soon as they have
    /// the last result, so that a quick "ready" is already for the right race.
    pub(super) fn with_cup_event(&self, settings: RoomSettings) -> RoomSettings {
        let Some(policy) = self.replica.policy() else { return settings };
        let Some(cup) = &policy.cup else { return RoomSettings { cup: None, ..settings } };
        let round = self.rounds_ridden(cup);
        let event = cup.events.get(round).copied().unwrap_or(CupEvent { seed: settings.seed, ground: settings.ground });
        let cup = Some(CupRound { cup_id: cup.id, round: round as u8 });
        RoomSettings { seed: event.seed, ground: event.ground, cup, ..settings }
    }

    /// By our results or, while some of those have still to be fetched, by the host's word.
    fn rounds_ridden(&self, cup: &Cup) -> usize {
        let in_this_cup = |round: Option<CupRound>| round.filter(|round| round.cup_id == cup.id);
        let ridden = self.replica.results().filter_map(|result| in_this_cup(result.cup));
        let by_results = ridden.map(|ridden| usize::from(ridden.round) + 1).max().unwrap_or(0);
        let by_host = in_this_cup(self.hosts_presence().settings.cup).map_or(0, |next| next.round.into());
        by_results.max(by_host).min(cup.events.len())
    }
}

impl<'a> CupProgress<'a> {
    /// Whether every round has been ridden.
    pub fn is_over(&self) -> bool {
        self.rounds_ridden == self.cup.events.len()
    }

    /// Whether the result of every round that has been ridden is here. A newcomer has to fetch them.
    pub fn has_every_result(&self) -> bool {
        (0..self.rounds_ridden).all(|round| self.result_of(round).is_some())
    }

    /// The result of a round.
    pub fn result_of(&self, round: usize) -> Option<&'a RaceResult> {
        self.cup.result_of(round, &self.results)
    }

    /// The table now.
    pub fn table(&self) -> Vec<CupEntry<'a>> {
        self.table_after(self.rounds_ridden)
    }

    /// The table as it was after this many rounds.
    pub fn table_after(&self, rounds: usize) -> Vec<CupEntry<'a>> {
        self.cup.table(&self.results, rounds)
    }
}
