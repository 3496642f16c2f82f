//! How a bot rides where there are no fences: a fan of courses is weighed against what lies ahead on each.
//!
//! All of it is in the run's own coordinates, so it works on a curved ground too. Between fences
//! there is no room for a fan, and [`between_fences`](super::between_fences) picks instead.

use super::{Habits, Line, Surroundings};
use crate::mountain::kicker;
use crate::tuning::*;
use crate::{
    Area, Button, FeatureKind, Fx, Ground, Input, ObstacleKind, Rider, Surface, TrackPosition, Vec2, degrees, fx,
};

/// The courses tried, in metres sideways per metre ahead, from the present aim.
const FAN: [Fx; 9] =
    [fx!(0), fx!(-0.025), fx!(0.025), fx!(-0.07), fx!(0.07), fx!(-0.15), fx!(0.15), fx!(-0.3), fx!(0.3)];
/// No course is tried that goes further sideways than this.
const WIDEST: Fx = fx!(0.6);
/// A bot that is further than this from its line stands up to turn, and does not boost.
const SWERVE: Fx = degrees!(9);
/// How far to either side a bot looks, in metres.
const SIDE_VIEW: Fx = fx!(14);

/// One course that is being weighed.
#[derive(Clone, Copy, Default)]
struct Candidate {
    slope: Fx,
    /// Metres ahead in which the turn onto it is made.
    turn: Fx,
    /// How much the slope changes per metre of that turn, times 64 to keep its digits.
    bend: Fx,
    cost: Fx,
    solid_at: Option<Fx>,
    rock_at: Option<Fx>,
    kicker_at: Option<Fx>,
}

struct Fan {
    here: TrackPosition,
    /// The present course, as a slope.
    slope: Fx,
    /// Metres of progress a second.
    pace: Fx,
    /// Metres looked ahead.
    reach: Fx,
    candidates: [Candidate; FAN.len()],
}

/// Picks a course, given the one that it was aiming for.
pub(super) fn pick(around: &Surroundings, habits: &Habits, aim: Fx, preferred_offset: Fx) -> Line {
    let &Surroundings { seat, riders, ground, tick, .. } = around;
    let rider = around.rider();
    let mut fan = Fan::new(rider, ground, habits, aim);
    let far = ground.point(fan.here.progress + fan.reach, fan.here.offset + fan.slope * fan.reach);
    let area = Area::spanning(rider.position.level(), far).grown(SIDE_VIEW);

    let clear_for = fan.avoid_obstacles(ground, area, tick, habits);
    fan.seek_park(ground, area, habits);
    fan.race_others(seat, riders, ground, habits);
    fan.read_snow(ground, habits, preferred_offset);

    let best = fan.candidates.iter().min_by_key(|candidate| candidate.cost).copied().unwrap_or_default();
    let seconds = |metres: Option<Fx>| metres.map_or(Fx::ZERO, |metres| metres / fan.pace);
    // Braking takes longer from a higher speed; the hill is already netted out of the brake.
    let nerve = habits.nerve * fan.pace * (Fx::HALF + fan.pace / (BRAKE * 3));
    Line {
        aim: Vec2::new(best.slope, Fx::ONE).angle(),
        clear_for,
        kicker_in: seconds(best.kicker_at),
        rock_in: seconds(best.rock_at),
        blocked: (best.solid_at.is_some_and(|metres| metres < nerve) && fan.pace > HARMLESS_SPEED).into(),
    }
}

/// The steering, tuck, brake and boost that make for `line`.
pub(super) fn follow(rider: &Rider, forward: Fx, line: &Line) -> Input {
    /// Seconds of clear snow that a bot wants before it boosts.
    const CLEAR_TO_BOOST: Fx = fx!(1.5);
    /// It saves a meter that is lower than this, unless it is already burning it.
    const WORTH_BOOSTING: Fx = fx!(0.15);
    let error = (forward + line.aim - rider.course).wrapped() - rider.skid / 2;
    let swerving = error.abs() > SWERVE;
    // The edge that is already on damps the correction.
    let axis = (error * 48 - rider.edge * fx!(0.25)).within(Fx::ONE);
    let has_boost = rider.tricks.boost > WORTH_BOOSTING || rider.held.holds(Button::Boost);
    Input::NONE
        .steering(rider.held.following(axis).steer_steps())
        .with(Button::Tuck, !swerving)
        .with(Button::Brake, line.blocked())
        .with(Button::Boost, line.clear_for > CLEAR_TO_BOOST && !swerving && has_boost)
}

impl Fan {
    fn new(rider: &Rider, ground: &dyn Ground, habits: &Habits, aim: Fx) -> Self {
        let here = ground.track(rider.position.level());
        let tangent = |angle: Fx| angle.sin() / angle.cos().max(fx!(0.3));
        let slope = tangent(rider.course - here.forward);
        let pace = rider.velocity.level().dot(here.forward.direction()).max(fx!(5));
        let snow = snow(rider.footing.surface());
        let radians_a_second = (snow.grip / pace).min(TURN_RATE * Fx::TAU * TUCK_STEERING * snow.steering);
        let candidates = FAN.map(|change| {
            let wanted = (tangent(aim) + change).within(WIDEST);
            let turn = pace * (fx!(0.36) + (wanted - slope).abs() / radians_a_second);
            // Going sideways is distance wasted, and turning is grip spent.
            let cost = wanted.squared() * 30 + change.abs() * 3;
            Candidate { slope: wanted, turn, bend: (wanted - slope) * 64 / turn, cost, ..Candidate::default() }
        });
        Self { here, slope, pace, reach: pace * habits.foresight + fx!(6), candidates }
    }

    /// Calls `weigh` with each candidate and how far to its side a point `ahead` and `aside` lies.
    fn weigh_each(&mut self, ahead: Fx, aside: Fx, mut weigh: impl FnMut(&mut Candidate, Fx)) {
        for candidate in &mut self.candidates {
            let turning = ahead.min(candidate.turn);
            let offset =
                self.slope * turning + candidate.bend * turning * turning / 128 + candidate.slope * (ahead - turning);
            weigh(candidate, aside - offset);
        }
    }

    /// How far ahead and to the right a point is.
    fn locate(&self, ground: &dyn Ground, at: Vec2) -> (Fx, Fx) {
        let track = ground.track(at);
        (track.progress - self.here.progress, track.offset - self.here.offset)
    }

    /// Returns the seconds for which a jump from here would be safe.
    fn avoid_obstacles(&mut self, ground: &dyn Ground, area: Area, tick: u32, habits: &Habits) -> Fx {
        let mut clear = self.reach;
        if habits.margin == Fx::ZERO {
            return clear / self.pace;
        }
        ground.obstacles(area, tick, &mut |obstacle| {
            let (ahead, aside) = self.locate(ground, obstacle.foot.level());
            if ahead < Fx::ZERO || ahead > self.reach {
                return;
            }
            if (aside - self.slope * ahead).abs() < obstacle.radius + fx!(1.2) {
                clear = clear.min(ahead);
            }
            let radius = obstacle.base_radius() * HIT_SCALE + RIDER_RADIUS;
            let harm = match obstacle.kind {
                ObstacleKind::Bush => 25,
                ObstacleKind::Rock => 70,
                _ => 100,
            };
            let cost = (fx!(1.1) - ahead / self.reach).squared() * harm;
            let margin = habits.margin + ahead / 60;
            self.weigh_each(ahead, aside, |candidate, miss| {
                let gap = miss.abs() - radius;
                if gap < margin {
                    candidate.cost += cost * (Fx::ONE - gap / margin).squared().min(fx!(3));
                }
                let first = match obstacle.kind {
                    _ if gap > fx!(0.05) => return,
                    ObstacleKind::Bush => return,
                    ObstacleKind::Rock => &mut candidate.rock_at,
                    _ => &mut candidate.solid_at,
                };
                *first = Some(first.map_or(ahead, |nearest| nearest.min(ahead)));
            });
        });
        clear / self.pace
    }

    fn seek_park(&mut self, ground: &dyn Ground, area: Area, habits: &Habits) {
        ground.features(area, &mut |feature| {
            let kicker = feature.kind == FeatureKind::Kicker;
            let (ahead, aside) = self.locate(ground, if kicker { feature.end } else { feature.start }.level());
            if ahead < Fx::ZERO || ahead > self.reach + fx!(12) {
                return;
            }
            // Within `width` of its middle a rider takes it, and beyond `berth` they are well clear of it.
            let width = if kicker { kicker::HALF_WIDTH - Fx::HALF } else { fx!(0.35) };
            let berth = if kicker { kicker::HALF_WIDTH + fx!(2) } else { fx!(1.2) };
            self.weigh_each(ahead, aside, |candidate, miss| {
                // A crooked take-off lands outside the cleared path.
                let straight = candidate.slope.abs() < fx!(0.05) + ahead / 130;
                if miss.abs() < width && kicker {
                    candidate.kicker_at = Some(ahead);
                }
                if habits.park == Fx::ZERO || !straight {
                    candidate.cost += if miss.abs() < berth { fx!(8) } else { Fx::ZERO };
                } else {
                    candidate.cost -= habits.park * 12 / (Fx::ONE + (miss / (width + ahead / 14)).squared());
                }
            });
        });
    }

    /// Sits in a draft while it gains, and pulls out to pass.
    fn race_others(&mut self, index: usize, riders: &[Rider], ground: &dyn Ground, habits: &Habits) {
        for (_, other) in riders.iter().enumerate().filter(|&(other, _)| other != index) {
            let (ahead, aside) = self.locate(ground, other.position.level());
            if ahead < -Fx::ONE || ahead > DRAFT_RANGE.to + fx!(6) || aside.abs() > fx!(6) {
                continue;
            }
            let can_draft = ahead > fx!(5);
            let pull = if can_draft { habits.craft * 2 } else { fx!(-3) };
            let look = if can_draft { ahead.max(self.pace / 2) } else { self.pace / 2 };
            self.weigh_each(look, aside, |candidate, miss| {
                candidate.cost -= pull * (Fx::ONE - miss.abs() / (DRAFT_WIDTH * 2)).unit()
            });
        }
    }

    /// Prefers the corridor, its own place in it, and snow that is not powder.
    fn read_snow(&mut self, ground: &dyn Ground, habits: &Habits, preferred_offset: Fx) {
        let here = self.here;
        let look = self.reach * fx!(0.6);
        let edge = ground.half_width() - fx!(6);
        self.weigh_each(look, Fx::ZERO, |candidate, miss| {
            let offset = here.offset - miss;
            candidate.cost +=
                (offset.abs() - edge).max(Fx::ZERO) + (offset - preferred_offset).abs() * habits.wander / 5;
            if habits.craft > Fx::ZERO && ground.surface(ground.point(here.progress + look, offset)) == Surface::Powder
            {
                candidate.cost += habits.craft * 3;
            }
        });
    }
}
