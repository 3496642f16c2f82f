//! What each fork's bold way saves, and what failing it costs.
//!
//! A bot rides a real race down to a fork, and from there the same moment is ridden once by each way and once with
//! each mistake. The bot is made to err by showing it a false racing line on the true ground.

use crate::measures::mean;
use crate::report::{Aim, Report};
use crate::ride::{RACE_METRES, Ride};
use powderline_sim::mountain::{Place, PlaceKind};
use powderline_sim::*;
use std::collections::BTreeMap;

/// The ways are timed from this many metres above a fork.
const APPROACH: Fx = fx!(16);
/// And to this many below it, so that the speed with which each comes out counts.
const RUN_OUT: Fx = fx!(40);
/// A mistake begins this many metres into the fork, and ends as far from its end.
const SOUND_ENDS: Fx = fx!(30);
/// It grows and fades over this many metres.
const ONSET: Fx = fx!(25);
/// A bot with only this much room to either side of a false line cannot mend it.
const NO_ROOM: Interval = Interval { from: fx!(-1), to: fx!(1) };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mistake {
    NoJump,
    /// A line that is this many metres off, to either side.
    Off(i32),
    /// Every turn is made this many metres late.
    Late(i32),
}

/// The mountain, with one racing line whichever way is asked for.
struct Guided<'a> {
    mountain: &'a Mountain,
    way: ForkWay,
    mistake: Option<(Mistake, Place)>,
}

/// One passage of a fork, against the safe way's from the same moment.
struct Outcome {
    seconds_lost: f64,
    wipeouts: f64,
}

pub fn measure(seeds: &[Seed], report: &mut Report) {
    let plain = ride_forks(seeds, Pilot::Plain, mistakes_at);
    let hard = ride_forks(seeds, Pilot::Hard, |_| &[]);
    for (&(kind, mistake), outcomes) in &plain {
        let lost = |outcomes: &[Outcome]| mean(outcomes.iter().map(|outcome| outcome.seconds_lost));
        let wipeouts = mean(outcomes.iter().map(|outcome| outcome.wipeouts));
        let Some(mistake) = mistake else {
            let what = format!("{} ({} ridden): the bold way saves plain, s", kind.id(), outcomes.len());
            report.judge(&what, -lost(outcomes), Aim::Above(0.0));
            report.note("  and saves hard, s", -lost(&hard[&(kind, None)]));
            continue;
        };
        let how = match mistake {
            Mistake::NoJump => "no jump".into(),
            Mistake::Off(metres) => format!("a line {metres} m off"),
            Mistake::Late(metres) => format!("turning {metres} m late"),
        };
        let what = format!("  {}: {how} ({wipeouts:.2} wipeouts) costs, s", kind.id());
        if mistakes_at(kind).last() == Some(&mistake) {
            report.judge(&what, lost(outcomes), Aim::Above(0.0));
        } else {
            report.note(&what, lost(outcomes));
        }
    }
}

/// How a person gets each bold way wrong. The last is an outright failure, which should lose to the safe way.
fn mistakes_at(kind: PlaceKind) -> &'static [Mistake] {
    match kind {
        PlaceKind::Glacier | PlaceKind::RoadGap => &[Mistake::NoJump],
        PlaceKind::Ridge | PlaceKind::IceCave => &[Mistake::Late(6), Mistake::Late(12)],
        _ => &[Mistake::Off(3), Mistake::Off(6)],
    }
}

fn ride_forks(
    seeds: &[Seed],
    pilot: Pilot,
    mistakes_at: fn(PlaceKind) -> &'static [Mistake],
) -> BTreeMap<(PlaceKind, Option<Mistake>), Vec<Outcome>> {
    let last = Fx::int(RACE_METRES as i32) - RUN_OUT;
    let mut outcomes: BTreeMap<_, Vec<Outcome>> = BTreeMap::new();
    for &seed in seeds {
        let mountain = &Mountain::new(seed);
        let safe_way = Guided { mountain, way: ForkWay::Safe, mistake: None };
        let mut approach = Ride::new(&safe_way, seed, pilot);
        let places = mountain.terrain().places(Fx::ZERO, last);
        for place in places.into_iter().filter(|place| place.kind.is_fork() && place.to < last) {
            approach = ride_to(approach, place.from - APPROACH);
            let safe = ride_to(approach, place.to + RUN_OUT);
            for mistake in mistakes_at(place.kind).iter().copied().map(Some).chain([None]) {
                let bold_way = Guided { mountain, way: ForkWay::Bold, mistake: mistake.map(|made| (made, place)) };
                let bold = ride_to(Ride::at_go(&bold_way, approach.race), place.to + RUN_OUT);
                let seconds_lost = bold.seconds() - safe.seconds();
                let wipeouts = bold.wipeouts() - approach.wipeouts();
                outcomes.entry((place.kind, mistake)).or_default().push(Outcome { seconds_lost, wipeouts });
            }
        }
    }
    outcomes
}

fn ride_to(mut ride: Ride, depth: Fx) -> Ride {
    while ride.is_running() && ride.depth() < depth {
        ride.step(Input::AUTOPILOT);
    }
    ride
}

impl Ground for Guided<'_> {
    fn racing_line(&self, progress: Fx, _: ForkWay) -> RacingLine {
        let line = self.mountain.racing_line(progress, self.way);
        let Some((mistake, place)) = self.mistake else { return line };
        let inside = (progress - place.from).min(place.to - progress);
        let share = inside.ease(SOUND_ENDS, SOUND_ENDS + ONSET);
        match mistake {
            _ if share == Fx::ZERO => line,
            Mistake::NoJump => RacingLine { lip_is_gap: false, ..line },
            Mistake::Off(metres) => {
                // The depth is as good as a coin for choosing the side.
                let side = if place.from.floor() / 2 % 2 == 0 { 1 } else { -1 };
                RacingLine { offset: line.offset + share * (metres * side), room: NO_ROOM, ..line }
            }
            Mistake::Late(metres) => {
                let earlier = progress - share * metres;
                let stale = self.mountain.racing_line(earlier, self.way);
                let offset = self.point(earlier, stale.offset).x - self.point(progress, Fx::ZERO).x;
                RacingLine { offset, room: NO_ROOM, ..stale }
            }
        }
    }

    fn patch(&self, at: Vec2) -> SnowSample {
        self.mountain.patch(at)
    }

    fn surface(&self, at: Vec2) -> Surface {
        self.mountain.surface(at)
    }

    fn track(&self, at: Vec2) -> TrackPosition {
        self.mountain.track(at)
    }

    fn point(&self, progress: Fx, offset: Fx) -> Vec2 {
        self.mountain.point(progress, offset)
    }

    fn half_width(&self) -> Fx {
        self.mountain.half_width()
    }

    fn obstacles(&self, area: Area, tick: u32, visit: &mut dyn FnMut(&Obstacle)) {
        self.mountain.obstacles(area, tick, visit);
    }

    fn features(&self, area: Area, visit: &mut dyn FnMut(&Feature)) {
        self.mountain.features(area, visit);
    }
}
