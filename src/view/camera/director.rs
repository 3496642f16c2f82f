//! The director of a broadcast: it chooses whom to watch and through which camera, by what is happening.

use super::flight::FlightForecast;
use super::{Framing, Shot};
use crate::math::{Ramp, real, ticks_to_seconds, world_position};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::{COUNTDOWN_TICKS, ticks};
use powderline_sim::{Ground, Race, Rider};

/// No shot is shorter than this, and only a finish cuts one short of [`SETTLED_SHOT`].
const SHORTEST_SHOT: u32 = ticks(2000);
const SETTLED_SHOT: u32 = ticks(3200);
/// While nothing new happens, it changes camera after this long.
const USUAL_SHOT: u32 = ticks(5500);
/// In a large field somebody is always flying or falling. Once it has cut away to one such story, the next are worth
/// less for this many seconds.
const APPETITE: Ramp = Ramp { zero_at: 2.0, one_at: 16.0 };
/// It looks round the field this often.
const THINKING_TICKS: u32 = ticks(100);
/// To cut a shot short, or to leave a rider, something must be this much more interesting.
const INTERRUPTION: f32 = 2.0;
const LOYALTY: f32 = 0.8;
/// What a rider gains in interest for each second that they have gone unseen, and the most that they can.
const INTEREST_PER_SECOND_UNSEEN: f32 = 0.04;
const MOST_FROM_BEING_UNSEEN: f32 = 1.6;

/// It only reads the race, and keeps time by its ticks, so it suits a replay at any pace as well as a live race.
#[derive(Clone, Debug, Default)]
pub struct Director {
    /// `None` until it has seen the race.
    on_air: Option<Cut>,
    /// By seat, the tick at which each rider was last on the air.
    last_seen: Vec<u32>,
    /// The tick at which it last cut away to a big air or a crash.
    last_spectacle: Option<u32>,
    thought_at: u32,
    cuts: usize,
}

#[derive(Clone, Copy, Debug)]
struct Cut {
    seat: usize,
    story: Story,
    framing: Framing,
    tick: u32,
}

/// What there is to see of one rider.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Story {
    /// Their run is over.
    Done,
    Riding,
    /// Within a few metres of another rider.
    Battle,
    Start,
    Crash,
    /// Early in a long flight.
    BigAir,
    /// About to cross the line, or just over it.
    Finish,
}

impl Director {
    /// Takes in the race as it now stands. With `only`, it keeps to the rider in that seat.
    pub fn watch(&mut self, race: &Race, ground: &dyn Ground, only: Option<usize>) {
        let tick = race.tick();
        // A rollback takes the clock back a little, and a new race or a replay's seek by much more.
        if tick + SHORTEST_SHOT / 2 < self.thought_at || self.last_seen.len() != race.riders().len() {
            *self = Self { last_seen: vec![tick; race.riders().len()], ..Self::default() };
        }
        self.on_air.take_if(|cut| only.is_some_and(|seat| seat != cut.seat));
        if self.on_air.is_some() && tick < self.thought_at + THINKING_TICKS {
            return;
        }
        self.thought_at = tick;

        let standings = race.standings();
        let eligible = standings.iter().enumerate().filter(|&(_, &seat)| only.is_none_or(|only| only == seat));
        let candidates: Vec<Candidate> =
            eligible.map(|(place, &seat)| self.candidate(race, ground, seat, place)).collect();
        let Some(&best) = candidates.iter().max_by(|a, b| a.interest.total_cmp(&b.interest)) else { return };
        let current =
            self.on_air.and_then(|cut| Some((cut, *candidates.iter().find(|candidate| candidate.seat == cut.seat)?)));
        let Some((cut, current)) = current else { return self.cut_to(best, tick) };
        self.last_seen[cut.seat] = tick;

        let age = tick.saturating_sub(cut.tick);
        let is_airborne = race.riders()[cut.seat].mode() == RiderMode::Air;
        let is_finish_due = best.story == Story::Finish && (cut.story != Story::Finish || best.seat == standings[0]);
        let is_settled = age >= SETTLED_SHOT && !(is_airborne && cut.story == Story::BigAir);
        if age < SHORTEST_SHOT || !(is_settled || is_finish_due) {
            return;
        }
        let is_news = current.story != cut.story && (current.story.is_spectacle() || current.story == Story::Finish);
        let is_climax = current.story == cut.story && matches!(cut.story, Story::Crash | Story::Finish | Story::Done);
        if best.interest > current.interest + INTERRUPTION {
            self.cut_to(best, tick);
        } else if is_news {
            self.cut_to(current, tick);
        } else if age > USUAL_SHOT && !is_climax && !is_airborne {
            self.cut_to(if best.interest > current.interest + LOYALTY { best } else { current }, tick);
        }
    }

    /// The seat of the rider to follow.
    pub fn focus(&self) -> usize {
        self.on_air.map_or(0, |cut| cut.seat)
    }

    /// How to show them.
    pub fn framing(&self) -> Framing {
        self.on_air.map_or(Framing::Chase, |cut| cut.framing)
    }

    fn candidate(&self, race: &Race, ground: &dyn Ground, seat: usize, place: usize) -> Candidate {
        /// What the leader's place is worth. The second's is worth half of it, the third's a third, and so on.
        const LEAD: f32 = 2.0;
        const LEAD_AT_FINISH: f32 = 6.0;

        let seconds_since = |tick: u32| ticks_to_seconds(race.tick().saturating_sub(tick).into()) as f32;
        let story = Story::of(race, ground, seat);
        let share_of_lead = 1.0 / (place + 1) as f32;
        let freshness = (seconds_since(self.last_seen[seat]) * INTEREST_PER_SECOND_UNSEEN).min(MOST_FROM_BEING_UNSEEN);
        let appetite = self.last_spectacle.map_or(1.0, |tick| APPETITE.at(seconds_since(tick)));
        let interest = match story {
            Story::Finish | Story::Done => story.interest() + LEAD_AT_FINISH * share_of_lead,
            _ if story.is_spectacle() => story.interest() * appetite + LEAD * share_of_lead + freshness,
            _ => story.interest() + LEAD * share_of_lead + freshness,
        };
        Candidate { seat, story, interest }
    }

    fn cut_to(&mut self, candidate: Candidate, tick: u32) {
        let choices = candidate.story.framings();
        let is_repeat = |framing: &Framing| self.on_air.is_some_and(|cut| cut.framing == *framing);
        let mut in_turn = choices.iter().copied().cycle().skip(self.cuts % choices.len()).take(choices.len());
        let framing = in_turn.find(|framing| !is_repeat(framing)).unwrap_or(choices[0]);
        self.on_air = Some(Cut { seat: candidate.seat, story: candidate.story, framing, tick });
        self.cuts += 1;
        if candidate.story.is_spectacle() {
            self.last_spectacle = Some(tick);
        }
    }
}

/// The case for showing one rider.
#[derive(Clone, Copy)]
struct Candidate {
    seat: usize,
    story: Story,
    interest: f32,
}

impl Story {
    fn of(race: &Race, ground: &dyn Ground, seat: usize) -> Self {
        const START_TICKS: u32 = COUNTDOWN_TICKS + ticks(1000);
        const CELEBRATION_TICKS: u32 = ticks(3500);
        const SECONDS_BEFORE_LINE: f32 = 3.0;
        const BIG_AIR_SECONDS: f32 = 1.3;
        const BATTLE_METRES: f64 = 7.0;

        let rider = &race.riders()[seat];
        let run = &race.runs()[seat];
        if let Some(ended_at) = run.ended_at() {
            let is_fresh = race.tick() < ended_at + CELEBRATION_TICKS;
            return match (is_fresh, run.finish()) {
                (true, Some(_)) => Self::Finish,
                (true, None) => Self::Crash,
                (false, _) => Self::Done,
            };
        }
        let is_close = |(other, rival): (usize, &Rider)| {
            other != seat && world_position(rival.position).distance(world_position(rider.position)) < BATTLE_METRES
        };
        if race.tick() < START_TICKS {
            Self::Start
        } else if real(race.length() - run.progress) < real(rider.speed()) * SECONDS_BEFORE_LINE {
            Self::Finish
        } else if rider.mode() == RiderMode::Tumble {
            Self::Crash
        } else if FlightForecast::of(rider, ground).is_some_and(|flight| flight.seconds_left > BIG_AIR_SECONDS) {
            Self::BigAir
        } else if race.riders().iter().enumerate().any(is_close) {
            Self::Battle
        } else {
            Self::Riding
        }
    }

    fn is_spectacle(self) -> bool {
        matches!(self, Self::BigAir | Self::Crash)
    }

    fn interest(self) -> f32 {
        match self {
            Self::Done => -20.0,
            Self::Riding | Self::Start => 0.0,
            Self::Battle => 1.5,
            Self::BigAir => 4.0,
            Self::Crash => 5.0,
            Self::Finish => 9.0,
        }
    }

    /// The cameras that tell it well. They are used in turn.
    fn framings(self) -> &'static [Framing] {
        const FOLLOW: Framing = Framing::Shot(Shot::Follow);
        const TRACKSIDE: Framing = Framing::Shot(Shot::Trackside);
        const AERIAL: Framing = Framing::Shot(Shot::Aerial);
        match self {
            Self::Done | Self::Finish => &[Framing::Chase],
            Self::Riding => &[Framing::Chase, TRACKSIDE, FOLLOW, AERIAL, TRACKSIDE],
            Self::Battle => &[FOLLOW, Framing::Chase, TRACKSIDE, AERIAL],
            Self::Start => &[AERIAL],
            Self::Crash => &[FOLLOW, AERIAL],
            Self::BigAir => &[TRACKSIDE, FOLLOW, Framing::Chase],
        }
    }
}
