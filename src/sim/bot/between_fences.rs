//! How a bot rides between fences, where a line is a place across the lane rather than a heading: each place
//! is tried by playing out the move to it.

use super::{Habits, Line, Surroundings};
use crate::tuning::*;
use crate::{Area, Button, Fx, Ground, Input, Interval, LaneSample, ObstacleKind, Rider, TrackPosition, fx};

/// The places that are tried, evenly across the lane, beside the one that it is already making for.
const PLACES: i32 = 15;
/// A move is played out in this many steps, each of a tenth of a second.
const STEPS: usize = 24;
const STEPS_A_SECOND: i32 = 10;
/// Metres that it leaves between itself and the shoulder.
const VERGE: Fx = fx!(0.9);
/// Per second, the share of the way to its place that it means to cover.
const EAGERNESS: Fx = fx!(2.2);
/// Per second, the share of the sideways speed that it lacks that it asks of the edge.
const RESPONSE: i32 = 5;
/// The most sideways speed that it uses, in m/s: less than a fence forgives.
const SIDESTEP: Fx = fx!(7.5);

/// The sideways acceleration that takes a rider who is `drifting` to the right towards a place `away`.
fn sidestep(away: Fx, drifting: Fx, pace: Fx) -> Fx {
    ((away * EAGERNESS).within(SIDESTEP.min(pace / 3)) - drifting) * RESPONSE
}

/// One place that is being weighed.
struct Candidate {
    place: Fx,
    /// The offset at each step of the move, of which `played` are known: most looks need only the first few.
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
}

impl Candidate {
    /// Where across the lane the move has reached after `seconds`.
    fn offset(&mut self, seconds: Fx) -> Fx {
        let steps = (seconds * STEPS_A_SECOND).max(Fx::ZERO);
        let step = (steps.floor() as usize).min(STEPS - 1);
        while self.played <= step + 1 {
            let offset = self.path[self.played - 1];
            let push = sidestep(self.place - offset, self.drifting, self.pace).clamp(self.spare.from, self.spare.to);
            self.drifting += push / STEPS_A_SECOND;
            self.path[self.played] = offset + self.drifting / STEPS_A_SECOND;
            self.played += 1;
        }
        (steps - Fx::int(step as i32)).unit().mix(self.path[step], self.path[step + 1])
    }
}

/// Picks a place, given the one that it was making for.
pub(super) fn pick(
    around: &Surroundings,
    here: TrackPosition,
    lane: LaneSample,
    habits: &Habits,
    place: Fx,
    preferred_offset: Fx,
) -> Line {
    let rider = around.rider();
    let ground = around.ground;
    let forward = here.forward.direction();
    let pace = rider.velocity.level().dot(forward).max(fx!(5));
    let ahead = |seconds: Fx| ground.lane(here.progress + pace * seconds).unwrap_or(lane);
    let soon = ahead(fx!(0.6));
    let later = ahead(fx!(1.2));
    let edge = lane.half_width.min(soon.half_width).min(later.half_width) - VERGE;

    // A curve takes its share of the grip, and leaves more for moving out than for moving in.
    let grip = snow(rider.footing.surface()).grip * fx!(0.6);
    let taken = (pace.squared() * soon.curvature / 2).within(grip * fx!(0.8));
    let spare = Interval { from: -grip - taken, to: grip - taken };
    let drifting = rider.velocity.level().dot(forward.right());
    // The edge takes a step to come on, so every move begins alike.
    let mut path = [here.offset; STEPS + 1];
    path[1] += drifting / STEPS_A_SECOND;
    // The inside of a curve is the shorter way, but the last metres of the lane leave no room to err.
    let inside = ((soon.curvature + later.curvature) * 60).within(Fx::ONE) * edge * habits.craft / 2;
    let mut candidates: [Candidate; PLACES as usize + 1] = core::array::from_fn(|index| {
        let tried = if index == 0 { place.within(edge) } else { edge * (2 * index as i32 - PLACES - 1) / (PLACES - 1) };
        let cost = (tried - inside - preferred_offset * habits.wander).abs() / 5 + (tried - place).abs() / 4;
        Candidate { place: tried, path, played: 2, drifting, pace, spare, cost, solid_in: None, rock_in: None }
    });

    let clear_for = avoid_rocks(&mut candidates, around, here, pace, habits);
    race_others(&mut candidates, around, here, pace, habits);
    let crate_in = fetch_crates(&mut candidates, around, here, pace, habits);
    let bend_in = ((lane.next_bend - here.progress) / pace).max(Fx::ZERO);
    let clear_for = clear_for.min(bend_in).min(crate_in);

    let best = candidates.iter().min_by_key(|candidate| candidate.cost).unwrap_or(&candidates[0]);
    let lip_in = (lane.next_lip - here.progress) / pace;
    let room_to_fly = (lane.next_bend - lane.next_lip) / pace > fx!(2.8) && habits.park > Fx::ZERO;
    Line {
        aim: best.place,
        clear_for: clear_for.min(lip_in.max(Fx::ZERO)),
        kicker_in: if room_to_fly && lip_in < habits.foresight { lip_in.max(Fx::ZERO) } else { Fx::ZERO },
        rock_in: best.rock_in.unwrap_or_default(),
        blocked: (best.solid_in.is_some_and(|seconds| seconds < habits.nerve * 2) && pace > HARMLESS_SPEED).into(),
    }
}

/// Returns the seconds for which a jump from here would be safe.
fn avoid_rocks(
    candidates: &mut [Candidate],
    around: &Surroundings,
    here: TrackPosition,
    pace: Fx,
    habits: &Habits,
) -> Fx {
    let ground = around.ground;
    let mut clear_for = habits.foresight;
    if habits.margin == Fx::ZERO {
        return clear_for;
    }
    let point = |share: Fx| ground.point(here.progress + pace * habits.foresight * share, Fx::ZERO);
    let near = point(Fx::ZERO);
    let middle = point(Fx::HALF);
    let far = point(Fx::ONE);
    let first = Area::spanning(near, middle);
    let second = Area::spanning(middle, far);
    let area = Area { min: Area::spanning(first.min, second.min).min, max: Area::spanning(first.max, second.max).max };
    ground.obstacles(area.grown(fx!(22)), around.tick, &mut |obstacle| {
        let track = ground.track(obstacle.foot.level());
        let seconds = (track.progress - here.progress) / pace;
        if seconds < Fx::ZERO || seconds > habits.foresight {
            return;
        }
        clear_for = clear_for.min(seconds);
        let low = obstacle.kind == ObstacleKind::Rock;
        let radius = obstacle.radius * HIT_SCALE + RIDER_RADIUS;
        let cost = (fx!(1.05) - seconds / habits.foresight).squared() * if low { 25 } else { 120 };
        for candidate in candidates.iter_mut() {
            let gap = (candidate.offset(seconds) - track.offset).abs() - radius;
            candidate.cost += cost * (Fx::ONE - gap / (habits.margin + fx!(0.3))).clamp(Fx::ZERO, fx!(1.8)).squared();
            if gap < if low { fx!(0.3) } else { Fx::ZERO } {
                let first = if low { &mut candidate.rock_in } else { &mut candidate.solid_in };
                *first = Some(first.map_or(seconds, |nearest| nearest.min(seconds)));
            }
        }
    });
    clear_for
}

/// Makes for the crates that are in sight, and returns the seconds to the first, or else to the end of its sight.
fn fetch_crates(
    candidates: &mut [Candidate],
    around: &Surroundings,
    here: TrackPosition,
    pace: Fx,
    habits: &Habits,
) -> Fx {
    let mut first_in = habits.foresight;
    if !around.fetches() || habits.margin == Fx::ZERO {
        return first_in;
    }
    for loose in around.crowd.crates() {
        let seconds = (loose.progress - here.progress) / pace;
        if seconds > Fx::ZERO && seconds < habits.foresight {
            first_in = first_in.min(seconds);
            for candidate in candidates.iter_mut() {
                let miss = (candidate.offset(seconds) - loose.offset).abs() / CRATE_REACH;
                candidate.cost -= (Fx::HALF + habits.craft) * 8 / (Fx::ONE + miss.squared());
            }
        }
    }
    first_in
}

/// Sits in a draft while it gains, and pulls out to pass.
fn race_others(candidates: &mut [Candidate], around: &Surroundings, here: TrackPosition, pace: Fx, habits: &Habits) {
    for (_, other) in around.riders.iter().enumerate().filter(|&(seat, _)| seat != around.seat) {
        let between = other.position - around.rider().position;
        if between.x.abs().max(between.z.abs()) > DRAFT_RANGE.to * 2 {
            continue;
        }
        let track = around.ground.track(other.position.level());
        let ahead = track.progress - here.progress;
        if ahead > -Fx::ONE && ahead < DRAFT_RANGE.to + fx!(6) {
            let pull = if ahead > fx!(5) { habits.craft } else { fx!(-3) };
            for candidate in candidates.iter_mut() {
                let miss = (candidate.offset((ahead / pace).max(Fx::HALF)) - track.offset).abs();
                candidate.cost -= pull * (Fx::ONE - miss / (DRAFT_WIDTH * 2)).unit();
            }
        }
    }
}

/// The steering, tuck and brake that make for `line`: the curve's own turn, less what the hill gives,
/// and then the move across.
pub(super) fn follow(rider: &Rider, ground: &dyn Ground, here: TrackPosition, line: &Line, habits: &Habits) -> Input {
    let forward = here.forward.direction();
    let speed = rider.speed().max(fx!(3));
    let pace = rider.velocity.level().dot(forward).max(fx!(3));
    // The edge answers a moment late, so the track is read a moment ahead.
    let Some(lane) = ground.lane(here.progress + pace / 10) else { return Input::NONE };
    let curve = pace.squared() * lane.curvature / (Fx::ONE - lane.curvature * here.offset).max(Fx::HALF);
    let hill = -rider.footing.lie.dot(rider.course.direction().right()) * GRAVITY * rider.footing.gravity;
    let across = sidestep(line.aim - here.offset, rider.velocity.level().dot(forward.right()), pace);
    let snow = snow(rider.footing.surface());
    let wanted = (curve - hill + across.within(snow.grip * fx!(0.7))).within(snow.grip);

    let upright = speed * (TURN_RATE * Fx::TAU).min(speed / TURN_RADIUS) * snow.steering;
    let limit = lane.safe_speed * habits.daring;
    // Once on, the brake stays on for a moment: a flutter would hush a crowd for nothing.
    let brake_above = if rider.held.holds(Button::Brake) { limit - Fx::ONE } else { limit };
    let braking = speed > brake_above || line.blocked();
    let tucked = !braking && wanted.abs() < upright * TUCK_STEERING && speed < limit - Fx::ONE;
    let full_edge = if tucked { upright * TUCK_STEERING } else { upright };
    Input::NONE
        .steering((wanted / full_edge * Input::STEER_STEPS).round())
        .with(Button::Tuck, tucked)
        .with(Button::Brake, braking)
        .with(Button::Boost, speed < limit - fx!(6) && line.clear_for > Fx::ONE && rider.tricks.boost > Fx::ZERO)
}

/// Seconds of air left. A lane's grade changes under a jump, so the flight is played out over it.
pub(super) fn time_to_land(rider: &Rider, ground: &dyn Ground) -> Fx {
    let airborne = |seconds: Fx| {
        let at = rider.position + rider.velocity * seconds;
        at.y - GRAVITY * seconds.squared() / 2 > ground.patch(at.level()).height
    };
    let times = (1..40).map(|step| Fx::ratio(step, STEPS_A_SECOND));
    times.take_while(|&seconds| airborne(seconds)).last().unwrap_or_default()
}
