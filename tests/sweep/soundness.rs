//! Whether riders who aim at nothing always get down, and never pass through the ground or a solid.
//!
//! The footprints are worked out here from the drawn sizes, so that they check the simulation's own hit shapes.

use crate::measures::{fixed, mean, metres, real};
use crate::report::{Aim, Report};
use crate::ride::{Ride, TICK_SECONDS, whereabouts};
use crate::trouble::Troubles;
use powderline_sim::tuning::{HIGHEST_STEP, HIT_SCALE, LIMIT_TICKS_PER_KM, STALL_SPEED, ticks};
use powderline_sim::*;

const LENGTH_METRES: u32 = 4000;
const FAR_DOWN_METRES: u32 = 900_000;
const LONGEST_STALL_TICKS: u32 = ticks(3000);
/// A tick's path is checked at this many points, which are at most about 0.1 m apart.
const PATH_POINTS: i32 = 6;
/// A rider who rises this many metres more in a tick than their speed explains has been lifted up a face.
const LIFT: Fx = fx!(1);

#[derive(Default)]
struct Findings {
    unfinished: Troubles,
    stalls: Troubles,
    through_ground: Troubles,
    through_solids: Troubles,
    longest_stall_ticks: u32,
    longest_stall_at: String,
    times: Vec<f64>,
    /// The metres back up the hill that each reset went.
    setbacks: Vec<f64>,
}

pub fn measure(seeds: &[Seed], report: &mut Report) {
    for (top, pilot) in [0, FAR_DOWN_METRES].into_iter().flat_map(|top| [(top, Pilot::Idle), (top, Pilot::Random)]) {
        let mut findings = Findings::default();
        for &seed in seeds {
            findings.ride(&Mountain::new(seed), seed, pilot, top);
        }
        let who = format!("{} from {} km", pilot.name(), top / 1000);
        if !findings.times.is_empty() {
            report.note(&format!("{who}: time of those that finish, s"), mean(findings.times));
        }
        let setback = findings.setbacks.iter().sum::<f64>() / seeds.len() as f64;
        report.note(&format!("{who}: lost to resets in a ride, m"), setback);
        let stall = f64::from(findings.longest_stall_ticks) * TICK_SECONDS;
        report.note(&format!("{who}: longest stall ({}), s", findings.longest_stall_at), stall);
        for (what, troubles) in [
            ("rides unfinished", findings.unfinished),
            ("stalls of 3 s", findings.stalls),
            ("ticks through the ground", findings.through_ground),
            ("passes into a solid", findings.through_solids),
        ] {
            report.judge(&format!("{who}: {what}"), troubles.count() as f64, Aim::AtMost(0.0));
            troubles.print(what);
        }
    }
}

impl Findings {
    fn ride(&mut self, mountain: &Mountain, seed: Seed, pilot: Pilot, top: u32) {
        let mut race = Race::new(mountain, seed, metres(top + LENGTH_METRES), &[pilot]);
        if top > 0 {
            let at = mountain.point(Fx::int(top as i32), Fx::ZERO);
            race.drop_in(mountain, 0, Rider::moving(mountain, at, mountain.track(at).forward, STALL_SPEED));
        }
        let mut ride = Ride::at_go(mountain, race);
        // A rider who is dropped in has missed checkpoints, so the line and the time limit are judged here.
        let limit = ride.race.tick() + LIMIT_TICKS_PER_KM * (LENGTH_METRES / 1000);
        let mut stalled_ticks = 0;
        while ride.depth() < ride.race.length() {
            let tick = ride.race.tick();
            let before = *ride.rider();
            let record = |troubles: &mut Troubles, what: &str| {
                troubles.add(mountain, seed, before.position.z, what);
            };
            if tick >= limit {
                return record(&mut self.unfinished, "out of time");
            }
            ride.step(Input::AUTOPILOT);
            let rider = ride.rider();
            let is_reset = ride.just_had(EventKind::Reset);
            if is_reset {
                self.setbacks.push(real(before.position.z - rider.position.z).max(0.0));
            }
            let start = if is_reset { rider } else { &before };
            if let Some(fault) = ground_fault(mountain, start, rider) {
                record(&mut self.through_ground, fault);
            }
            if let Some(kind) = solid_entered(mountain, start.position, rider.position, is_reset, tick) {
                let how = if is_reset { "reset".into() } else { format!("{:?}", before.mode()) };
                record(&mut self.through_solids, &format!("{how} into {kind:?}"));
            }
            // A rider who is pinned can keep their velocity, so a stall is also judged by the distance moved.
            let moved = (rider.position - before.position).length() / fixed(TICK_SECONDS);
            stalled_ticks = if moved.min(rider.speed()) < STALL_SPEED { stalled_ticks + 1 } else { 0 };
            if stalled_ticks > self.longest_stall_ticks {
                self.longest_stall_ticks = stalled_ticks;
                let (place, _) = whereabouts(mountain, ride.depth());
                self.longest_stall_at = format!("{place}, {}@{}", seed.0, ride.depth().floor());
            }
            if stalled_ticks == LONGEST_STALL_TICKS {
                record(&mut self.stalls, &format!("{:?}", rider.mode()));
            }
        }
        self.times.push(ride.seconds());
    }
}

fn ground_fault(ground: &dyn Ground, before: &Rider, after: &Rider) -> Option<&'static str> {
    let snow_under = |at: Vec3| ground.patch(at.level()).height;
    let halfway = (before.position + after.position) * Fx::HALF;
    let climb = before.velocity.y.max(Fx::ZERO) * fixed(TICK_SECONDS);
    if after.position.y < snow_under(after.position) {
        Some("under the snow")
    } else if snow_under(halfway) > before.position.y.max(after.position.y) + HIGHEST_STEP {
        Some("through a crest")
    } else if after.position.y - before.position.y > climb + LIFT {
        Some("lifted up a face")
    } else {
        None
    }
}

/// A solid that the path enters from the side. A rider may come down on top of one, and is then eased off it.
fn solid_entered(ground: &dyn Ground, from: Vec3, to: Vec3, is_reset: bool, tick: u32) -> Option<ObstacleKind> {
    let mut entered = None;
    ground.obstacles(Area::spanning(from.level(), to.level()), tick, &mut |obstacle| {
        let is_solid = !matches!(obstacle.kind, ObstacleKind::Rock | ObstacleKind::Bush);
        let is_below_top = from.y.max(to.y) < obstacle.foot.y + obstacle.height * HIT_SCALE;
        if !is_solid || !is_below_top || (!is_reset && covers(obstacle, from)) {
            return;
        }
        if (1..=PATH_POINTS).any(|point| covers(obstacle, from + (to - from) * Fx::ratio(point, PATH_POINTS))) {
            entered = Some(obstacle.kind);
        }
    });
    entered
}

/// Whether a point lies over the part of an obstacle's footprint that is meant to be solid.
fn covers(obstacle: &Obstacle, point: Vec3) -> bool {
    let x = real(point.x - obstacle.foot.x);
    let z = real(point.z - obstacle.foot.z);
    let radius = real(obstacle.base_radius());
    if obstacle.kind.has_wedge() {
        let tip = radius * real(Obstacle::WEDGE_TIP);
        let half_width = radius * ((z + tip) / (tip - radius)).min(1.0);
        return z < radius && x.abs() < half_width;
    }
    let scale = real(HIT_SCALE);
    let span_x = real(obstacle.span.x) * scale;
    let span_z = real(obstacle.span.z) * scale;
    let span = span_x.hypot(span_z);
    let along = if span > 0.0 { ((x * span_x + z * span_z) / span.powi(2)).clamp(-1.0, 1.0) } else { 0.0 };
    (x - span_x * along).hypot(z - span_z * along) < radius * scale - span
}
