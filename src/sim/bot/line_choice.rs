//! How a bot picks its line on any ground. A line is a place beside the ground's racing line, and each place is
//! tried by playing out the move to it.

use super::steering::sidestep;
use super::{Bearings, Habits, Line, Surroundings};
use crate::mountain::kicker;
use crate::tuning::*;
use crate::{Area, Feature, FeatureKind, Fx, Interval, ObstacleKind, Surface, fx};

/// The places that are tried, evenly across the way, beside the one that it is already making for.
const PLACES: i32 = 15;
/// On a wide run, they reach this many metres to either side of that one.
const SPREAD: Fx = fx!(10);
/// A move is played out in this many steps, each of a tenth of a second.
const STEPS: usize = 24;
const STEPS_A_SECOND: i32 = 10;
/// Metres that it leaves between itself and the edge of the way.
const VERGE: Fx = fx!(0.9);
/// A lip is worth a trick if no bend follows within this many seconds.
const ROOM_TO_FLY: Fx = fx!(2.2);
/// From this many seconds before a lip it holds the racing line, which is the one that lands well.
const LINING_UP: Fx = fx!(2);

/// One place that is being weighed.
struct Candidate {
    place: Fx,
    /// Where the move has reached at each step, of which `played` are known: most looks need only the first few.
    path: [Fx; STEPS + 1],
    played: usize,
    /// The sideways speed at the last of those.
    drifting: Fx,
    pace: Fx,
    /// The least and the most sideways acceleration to be had.
    spare: Interval,
    cost: Fx,
    solid_in: Option<Fx>,
    rock_in: Option<Fx>,
    kicker_in: Option<Fx>,
}

/// One look ahead.
struct Look<'a> {
    around: &'a Surroundings<'a>,
    bearings: &'a Bearings<'a>,
    habits: &'a Habits,
    /// The places that are tried lie within this.
    tried: Interval,
    candidates: [Candidate; PLACES as usize + 1],
}

/// Picks a place, given the one that it was making for and the one that it would like.
pub(super) fn pick(around: &Surroundings, bearings: &Bearings, habits: &Habits, place: Fx, liked: Fx) -> Line {
    let mut look = Look::new(around, bearings, habits, place, liked);
    let area = look.area_ahead();
    around.ground.features(area, &mut |feature| look.try_rail(feature));
    around.ground.features(area, &mut |feature| look.seek_park(feature));
    look.avoid_obstacles(area);
    look.race_others();
    look.avoid_powder();
    look.fetch_crates();

    let line = &bearings.line;
    let bend_in = bearings.seconds_to(line.next_bend).max(Fx::ZERO);
    let lip_in = bearings.seconds_to(line.next_lip).max(Fx::ZERO);
    let lip_in_sight = if lip_in < habits.foresight { lip_in } else { Fx::ZERO };
    let room_to_fly = bend_in - lip_in > ROOM_TO_FLY && habits.park > Fx::ZERO;
    let best = look.candidates.iter().min_by_key(|candidate| candidate.cost).unwrap_or(&look.candidates[0]);
    Line {
        aim: best.place,
        kicker_in: best.kicker_in.unwrap_or(if room_to_fly { lip_in_sight } else { Fx::ZERO }),
        gap_in: if line.lip_is_gap { lip_in_sight } else { Fx::ZERO },
        rock_in: best.rock_in.unwrap_or_default(),
        blocked: (best.solid_in.is_some_and(|seconds| seconds < habits.nerve * 2) && bearings.pace > HARMLESS_SPEED)
            .into(),
    }
}

impl Candidate {
    /// How far to the right of the racing line the move has reached after `seconds`.
    fn aside(&mut self, seconds: Fx) -> Fx {
        let steps = (seconds * STEPS_A_SECOND).max(Fx::ZERO);
        let step = (steps.floor() as usize).min(STEPS - 1);
        while self.played <= step + 1 {
            let aside = self.path[self.played - 1];
            let push = sidestep(self.place - aside, self.drifting, self.pace).clamp(self.spare.from, self.spare.to);
            self.drifting += push / STEPS_A_SECOND;
            self.path[self.played] = aside + self.drifting / STEPS_A_SECOND;
            self.played += 1;
        }
        (steps - Fx::int(step as i32)).unit().mix(self.path[step], self.path[step + 1])
    }
}

impl<'a> Look<'a> {
    fn new(around: &'a Surroundings, bearings: &'a Bearings, habits: &'a Habits, place: Fx, liked: Fx) -> Self {
        let &Bearings { line, pace, drifting, .. } = bearings;
        let soon = bearings.line_in(fx!(0.6));
        let later = bearings.line_in(fx!(1.2));
        let left = (line.room.from.max(soon.room.from).max(later.room.from) + VERGE).min(Fx::ZERO);
        let right = (line.room.to.min(soon.room.to).min(later.room.to) - VERGE).max(Fx::ZERO);
        let place = place.clamp(left, right);
        let tried = Interval { from: left.max(place - SPREAD), to: right.min(place + SPREAD) };

        // A curve takes its share of the grip, and leaves more for moving out than for moving in.
        let grip = around.rider().snow().grip * fx!(0.6);
        let taken = (pace.squared() * soon.curvature / 2).within(grip * fx!(0.8));
        let spare = Interval { from: -grip - taken, to: grip - taken };
        // The edge takes a step to come on, so every move begins alike.
        let mut path = [bearings.aside; STEPS + 1];
        path[1] += drifting / STEPS_A_SECOND;

        // The inside of a curve is the shorter way, but the last metres of it leave no room to err.
        let turning = ((soon.curvature + later.curvature) * 60).within(Fx::ONE);
        let inside = turning * right.min(-left) * habits.craft / 2;
        let is_lining_up = bearings.seconds_to(line.next_lip) < LINING_UP;
        let best_place = if is_lining_up { Fx::ZERO } else { inside + liked * (right - left) / 2 };
        let candidates = core::array::from_fn(|index| {
            let new = if index == 0 { place } else { tried.at(Fx::ratio(index as i32 - 1, PLACES - 1)) };
            let cost = (new - best_place).abs() / 4 + (new - place).abs().min(fx!(2)) / 5;
            let [solid_in, rock_in, kicker_in] = [None; 3];
            Candidate { place: new, path, played: 2, drifting, pace, spare, cost, solid_in, rock_in, kicker_in }
        });
        Self { around, bearings, habits, tried, candidates }
    }

    /// Holds every place that is tried, as far ahead as it looks.
    fn area_ahead(&self) -> Area {
        const BULGE: Fx = fx!(5);
        let here = self.around.rider().position.level();
        let mut area = Area::spanning(here, here);
        for share in [Fx::ZERO, Fx::HALF, Fx::ONE] {
            for aside in [self.tried.from, self.tried.to] {
                area = area.including(self.bearings.point_in(self.habits.foresight * share, aside));
            }
        }
        area.grown(BULGE)
    }

    /// Whether something this far aside of the racing line could be met on the way to any place that is tried.
    fn is_in_reach(&self, aside: Fx, radius: Fx) -> bool {
        let here = self.bearings.aside;
        aside + radius > self.tried.from.min(here) && aside - radius < self.tried.to.max(here)
    }

    fn avoid_obstacles(&mut self, area: Area) {
        let Habits { foresight, margin, .. } = *self.habits;
        if margin == Fx::ZERO {
            return;
        }
        let margin = margin + fx!(0.3);
        self.around.ground.obstacles(area, self.around.tick, &mut |obstacle| {
            let (seconds, aside) = self.bearings.locate(obstacle.foot.level());
            let radius = obstacle.base_radius() * HIT_SCALE + RIDER_RADIUS;
            if seconds < Fx::ZERO || seconds > foresight || !self.is_in_reach(aside, radius + margin) {
                return;
            }
            let harm = match obstacle.kind {
                ObstacleKind::Bush => 12,
                ObstacleKind::Rock => 25,
                _ => 120,
            };
            let cost = (fx!(1.05) - seconds / foresight).squared() * harm;
            for candidate in &mut self.candidates {
                let gap = (candidate.aside(seconds) - aside).abs() - radius;
                if gap >= margin {
                    continue;
                }
                candidate.cost += cost * (Fx::ONE - gap / margin).min(fx!(1.8)).squared();
                let first = match obstacle.kind {
                    ObstacleKind::Rock if gap < fx!(0.3) => &mut candidate.rock_in,
                    ObstacleKind::Rock | ObstacleKind::Bush => continue,
                    _ if gap < Fx::ZERO => &mut candidate.solid_in,
                    _ => continue,
                };
                *first = Some(first.map_or(seconds, |nearest| nearest.min(seconds)));
            }
        });
    }

    /// A rail is narrower than the gaps between the places that are tried, so the nearest of them is moved onto it.
    fn try_rail(&mut self, feature: &Feature) {
        if !feature.kind.is_rail() || self.habits.park == Fx::ZERO {
            return;
        }
        let (_, aside) = self.bearings.locate(feature.start.level());
        let nearest = self.candidates.iter_mut().min_by_key(|candidate| (candidate.place - aside).abs());
        if let Some(candidate) = nearest.filter(|_| self.tried.contains(aside)) {
            candidate.place = aside;
        }
    }

    /// Makes for a kicker or a rail if it likes the park, and keeps off it if not.
    fn seek_park(&mut self, feature: &Feature) {
        // Within `width` of its middle a rider takes it, and beyond `berth` they are well clear of it.
        let (entry, width, berth) = match feature.kind {
            FeatureKind::Kicker => (feature.end, kicker::HALF_WIDTH - Fx::HALF, kicker::HALF_WIDTH + fx!(2)),
            FeatureKind::Rail | FeatureKind::Log => (feature.start, fx!(0.35), fx!(1.2)),
            FeatureKind::Roof => return,
        };
        let (seconds, aside) = self.bearings.locate(entry.level());
        if seconds < Fx::ZERO || seconds > self.habits.foresight + Fx::HALF || !self.is_in_reach(aside, berth) {
            return;
        }
        let park = self.habits.park;
        let pull = if feature.kind == FeatureKind::Kicker { park * 12 } else { park * 11 };
        for candidate in &mut self.candidates {
            let arriving = candidate.aside(seconds);
            let miss = (arriving - aside).abs();
            // A crooked take-off lands outside the cleared path.
            let is_straight = (arriving - candidate.place).abs() < Fx::ONE;
            if miss < width && feature.kind == FeatureKind::Kicker {
                candidate.kicker_in = Some(seconds);
            }
            if park > Fx::ZERO && is_straight {
                candidate.cost -= pull / (Fx::ONE + (miss / (width + seconds / 2)).squared());
            } else if miss < berth {
                candidate.cost += fx!(8);
            }
        }
    }

    /// Sits in a draft while it gains, and pulls out to pass.
    fn race_others(&mut self) {
        let around = self.around;
        for (_, other) in around.riders.iter().enumerate().filter(|&(seat, _)| seat != around.seat) {
            let between = other.position - around.rider().position;
            if between.x.abs().max(between.z.abs()) > DRAFT_RANGE.to * 2 {
                continue;
            }
            let (seconds, aside) = self.bearings.locate(other.position.level());
            let ahead = seconds * self.bearings.pace;
            if ahead > -Fx::ONE && ahead < DRAFT_RANGE.to + fx!(6) && self.is_in_reach(aside, DRAFT_WIDTH * 2) {
                let pull = if ahead > fx!(5) { self.habits.craft } else { fx!(-3) };
                for candidate in &mut self.candidates {
                    let miss = (candidate.aside(seconds.max(Fx::HALF)) - aside).abs();
                    candidate.cost -= pull * (Fx::ONE - miss / (DRAFT_WIDTH * 2)).unit();
                }
            }
        }
    }

    /// Prefers snow that is not powder. It looks at a few spots across, and each place goes by the nearest.
    fn avoid_powder(&mut self) {
        const SPOTS: usize = 4;
        const SECONDS: Fx = fx!(1.3);
        if self.habits.craft == Fx::ZERO || self.tried.to - self.tried.from < SPREAD * 3 / 2 {
            return;
        }
        let is_powder: [bool; SPOTS] = core::array::from_fn(|spot| {
            let aside = self.tried.at(Fx::ratio(2 * spot as i32 + 1, 2 * SPOTS as i32));
            self.around.ground.surface(self.bearings.point_in(SECONDS, aside)) == Surface::Powder
        });
        for candidate in &mut self.candidates {
            let spot = (self.tried.ramp(candidate.place) * SPOTS as i32).floor() as usize;
            if is_powder[spot.min(SPOTS - 1)] {
                candidate.cost += self.habits.craft * 2;
            }
        }
    }

    /// Makes for the crates that are in sight.
    fn fetch_crates(&mut self) {
        let Habits { foresight, margin, craft, .. } = *self.habits;
        if !self.around.fetches() || margin == Fx::ZERO {
            return;
        }
        for loose in self.around.crowd.crates() {
            let seconds = self.bearings.seconds_to(loose.progress);
            if seconds > Fx::ZERO && seconds < foresight {
                for candidate in &mut self.candidates {
                    let miss = (candidate.aside(seconds) - self.bearings.line.aside(loose.offset)).abs() / CRATE_REACH;
                    candidate.cost -= (Fx::HALF + craft) * 8 / (Fx::ONE + miss.squared());
                }
            }
        }
    }
}
