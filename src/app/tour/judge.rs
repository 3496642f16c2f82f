//! Says, tick by tick, how a run stands against its stop's goals.

use super::lesson::Lesson;
use super::tally::{Passage, Tally};
use super::{GOALS_PER_STOP, Goal, Move, Stop};
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Ending, Event, Fx, Ground, Race, RaceSetup, Run};
use powderline_view::ui::GoalState;

const KMH_PER_METRE_A_SECOND: Fx = Fx::ratio(18, 5);
const DEGREES_PER_HALF_TURN: u32 = 180;

/// Follows the rider in the first seat through one race.
pub struct Judge {
    stop: &'static Stop,
    tally: Tally,
    lesson: Option<Lesson>,
    events_seen: u64,
    has_ended: bool,
    verdicts: [Verdict; GOALS_PER_STOP],
}

/// How one goal stands. Once it is met or missed, it stays so.
#[derive(Clone, Copy, Default)]
pub struct Verdict {
    pub state: GoalState,
    /// How many there have been and how many are needed, for a goal that is counted up to.
    pub count: Option<(u32, u32)>,
}

impl Judge {
    /// `setup` is the stop's own.
    pub fn new(stop: &'static Stop, setup: &RaceSetup) -> Self {
        Self {
            stop,
            tally: Tally::new(setup),
            lesson: stop.is_lesson().then(Lesson::default),
            events_seen: 0,
            has_ended: false,
            verdicts: Default::default(),
        }
    }

    /// Takes the race after each tick, and at last as it ends.
    pub fn follow(&mut self, race: &Race, ground: &dyn Ground) {
        if !self.has_ended && race.tick() > COUNTDOWN_TICKS {
            let events = race.events().since(self.events_seen).filter(|event| event.rider() == 0);
            let events: Vec<Event> = events.copied().collect();
            self.events_seen = race.events().count();
            self.tally.follow(race, &events, ground);
            if let Some(lesson) = &mut self.lesson {
                lesson.follow(&race.riders()[0], &events);
            }
        }
        self.has_ended = race.is_over() || race.runs()[0].ending().is_some();
        for (index, &goal) in self.stop.goals.iter().enumerate() {
            if self.verdicts[index].state == GoalState::Open {
                self.verdicts[index] = self.judge(goal, race);
            }
        }
    }

    pub fn verdicts(&self) -> &[Verdict; GOALS_PER_STOP] {
        &self.verdicts
    }

    /// The move that the lesson is asking for, by which tests ride it.
    pub fn move_asked(&self) -> Option<Move> {
        self.lesson.as_ref()?.asked()
    }

    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        self.lesson.as_ref()
    }

    fn judge(&self, goal: Goal, race: &Race) -> Verdict {
        let tally = &self.tally;
        let run = &race.runs()[0];
        let count = |done: u32, needed: u32| Verdict {
            count: (needed > 1).then_some((done.min(needed), needed)),
            ..self.verdict(done >= needed, false)
        };
        let in_place = |kind, is_met: &dyn Fn(&Passage) -> bool, is_lost: &dyn Fn(&Passage) -> bool| {
            let passage = tally.passage(kind).expect("a stop has the places that its goals name");
            self.verdict(is_met(passage), passage.is_over || is_lost(passage))
        };
        match goal {
            Goal::Learn(first, last) => {
                let moves = &Move::ALL[first as usize..=last as usize];
                let is_done = |step: &&Move| self.lesson.as_ref().is_some_and(|lesson| lesson.has_done(**step));
                count(moves.iter().filter(is_done).count() as u32, moves.len() as u32)
            }
            // The speedometer rounds, and what it has shown must count.
            Goal::Speed(kmh) => self.verdict((run.top_speed * KMH_PER_METRE_A_SECOND).round() >= kmh as i32, false),
            Goal::Carves(needed) => count(tally.carves, needed),
            Goal::CarvesIn(kind, needed) => Verdict {
                state: in_place(kind, &|passage| passage.carves >= needed, &|_| false).state,
                ..count(tally.passage(kind).map_or(0, |passage| passage.carves), needed)
            },
            Goal::KeepTo(kind) => {
                let is_spoiled = |passage: &Passage| passage.has_fallen || passage.has_strayed;
                in_place(kind, &|passage| passage.is_over && !is_spoiled(passage), &is_spoiled)
            }
            Goal::Bold(kind) => in_place(kind, &Passage::was_bold, &|passage| passage.has_fallen),
            Goal::BoldWays(needed) => {
                count(tally.passages.iter().filter(|passage| passage.was_bold()).count() as u32, needed)
            }
            Goal::Grabs(needed) => count(tally.grabs, needed),
            Goal::Spin(degrees) => self.verdict(tally.most_half_turns * DEGREES_PER_HALF_TURN >= degrees, false),
            Goal::Flips(needed) => count(tally.flips, needed),
            Goal::Grinds(needed) => count(tally.grinds, needed),
            Goal::Perfect(needed) => count(tally.perfect_tricks, needed),
            Goal::Points(needed) => count(tally.points, needed),
            Goal::Coins(needed) => count(run.coins(), needed),
            Goal::Boost(seconds) => count(tally.boost_ticks / TICK_RATE as u32, seconds),
            Goal::Draft(seconds) => count(tally.draft_ticks / TICK_RATE as u32, seconds),
            Goal::Distance(metres) => count(run.progress.floor().max(0) as u32, metres),
            Goal::Spotless => self.verdict(run.finish().is_some() && !tally.has_hit, tally.has_hit),
            Goal::Time(seconds) => {
                let limit = seconds * TICK_RATE as u32;
                let is_in_time = run.finish().is_some_and(|time| time <= Fx::int(limit as i32));
                self.verdict(is_in_time, race.tick() > COUNTDOWN_TICKS + limit)
            }
            Goal::Beat => {
                let theirs = race.runs()[1].finish();
                let is_ahead = run.finish().is_some_and(|ours| theirs.is_none_or(|theirs| ours < theirs));
                self.verdict(is_ahead, theirs.is_some())
            }
            Goal::Place(place) => self.judge_place(place as usize, race),
        }
    }

    fn judge_place(&self, place: usize, race: &Race) -> Verdict {
        let rules = race.rules();
        // In a contest, those who are still out may yet score more.
        if rules.tricks && !race.is_over() {
            return Verdict::default();
        }
        let is_buried = |run: &&Run| matches!(run.ending(), Some((Ending::Buried, _)));
        let is_settled = if rules.knockout {
            self.has_ended || race.runs().len() - race.runs().iter().filter(is_buried).count() <= place
        } else {
            race.runs()[0].finish().is_some()
        };
        self.verdict(is_settled && race.standings()[..place].contains(&0), false)
    }

    fn verdict(&self, is_met: bool, is_lost: bool) -> Verdict {
        let state = if is_met {
            GoalState::Met
        } else if is_lost || self.has_ended {
            GoalState::Missed
        } else {
            GoalState::Open
        };
        Verdict { state, count: None }
    }
}
