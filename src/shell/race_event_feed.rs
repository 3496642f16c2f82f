//! Tells of each event once, however often its tick is re-simulated.

use powderline_sim::{Event, Race};

/// A rollback may move an event by this many ticks, and it is still the same event.
const DRIFT_TICKS: u32 = 20;
/// An event this old has not been seen in time to be worth a sound, as after a rejoin or a hidden tab.
const STALE_TICKS: u32 = 60;
/// An event is remembered for longer than it can be fresh, since the tick may go back when a split race heals.
const REMEMBERED_TICKS: u32 = 3 * STALE_TICKS;

#[derive(Default)]
pub struct RaceEventFeed {
    race_id: u64,
    told: Vec<Event>,
}

impl RaceEventFeed {
    /// The events of `race` that have not been told. `race_id` changes with each race.
    pub fn fresh(&mut self, race_id: u64, race: &Race) -> Vec<Event> {
        if self.race_id != race_id {
            *self = Self { race_id, told: Vec::new() };
        }
        self.told.retain(|event| event.tick + REMEMBERED_TICKS >= race.tick());
        let is_undone = |told: &Event| !race.events().iter().any(|other| is_alike(other, told, 0));
        let mut fresh = Vec::new();
        for event in race.events().iter().filter(|event| event.tick + STALE_TICKS >= race.tick()) {
            let has_moved = |told: &Event| is_alike(told, event, DRIFT_TICKS) && is_undone(told);
            match self.told.iter_mut().find(|told| is_alike(told, event, 0) || has_moved(told)) {
                Some(told) => *told = *event,
                None => fresh.push(*event),
            }
        }
        self.told.extend(&fresh);
        fresh
    }
}

/// Whether the same happened to the same rider, at most `drift` ticks apart.
fn is_alike(a: &Event, b: &Event, drift: u32) -> bool {
    a.rider() == b.rider() && a.kind() == b.kind() && a.tick.abs_diff(b.tick) <= drift
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::{Cue, RaceListener};
    use powderline_fixtures::Strip;
    use powderline_sim::{Button, Input, MAX_RIDERS, Mountain, Pilot, Seed, fx, step};

    #[test]
    fn under_a_rollback_at_every_tick_each_event_sounds_once() {
        let mountain = Mountain::new(Seed(4));
        let pilots = [Pilot::Hard, Pilot::Reckless, Pilot::Easy, Pilot::Medium, Pilot::Plain];
        let mut history = vec![Race::new(&mountain, Seed(4), Default::default(), &pilots)];
        let mut feed = RaceEventFeed::default();
        let mut listener = RaceListener::default();
        let mut told = Vec::new();
        let mut happened = Vec::new();
        let mut cues = Vec::new();
        while !history[history.len() - 1].is_over() {
            // Back by up to 30 ticks and forward again, showing a frame at each tick on the way.
            let from = history.len().saturating_sub(1 + history.len() * 7 % 30);
            let present = history.len();
            history.truncate(from + 1);
            for _ in from..present {
                let mut race = history[history.len() - 1];
                step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
                let events = feed.fresh(1, &race);
                cues.extend(listener.listen(1, &race, 0, &events).cues);
                told.extend(events);
                history.push(race);
            }
            happened.extend(history[present].events().since(history[present - 1].events().count()).copied());
        }
        assert!(happened.len() > 100 && told == happened);
        assert_eq!(
            [Cue::Count, Cue::Go, Cue::Finish].map(|cue| cues.iter().filter(|&&heard| heard == cue).count()),
            [3, 1, 1]
        );
    }

    #[test]
    fn an_event_that_a_rollback_moves_by_a_few_ticks_is_not_told_again() {
        let strip = Strip::new(fx!(0.4));
        let mut feed = RaceEventFeed::default();
        let jumps = [300, 304].map(|pressed| {
            let mut race = Race::new(&strip, Seed(0), Default::default(), &[Pilot::Idle]);
            for tick in 0..310 {
                step(&mut race, &strip, &[Input::NONE.with(Button::Jump, tick == pressed); MAX_RIDERS]);
            }
            feed.fresh(1, &race).len()
        });
        assert_eq!(jumps, [1, 0]);
    }
}
