//! Whether close racing keeps unequal riders together, and still leaves the race to the better ride.

use crate::measures::{mean, metres, real};
use crate::report::{Aim, Report, percent};
use crate::ride::RACE_METRES;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::*;

const NEAR_METRES: f64 = 50.0;
/// The chance that each of two equal riders has, in percent.
const EVEN_ODDS: f64 = 50.0;
/// The gaps that a rider who hangs back keeps, in metres.
const HANGING_GAPS: [f64; 3] = [25.0, 35.0, 50.0];
/// A gap that is in the draft, and too small for close racing to help.
const DRAFTING_GAP: f64 = 10.0;
/// The shares of the race for which they keep them.
const HANGING_SHARES: [f64; 3] = [0.5, 0.8, 0.92];

/// What the first seat does, beyond following its pilot.
#[derive(Clone, Copy)]
enum Plan {
    Ride,
    /// It wipes out at this many metres down.
    WipeOut(f64),
    /// It stays `gap` metres behind and saves its boost, until it is `until` metres down.
    HangBack {
        gap: f64,
        until: f64,
    },
}

struct Duel {
    first_seat_wins: bool,
    /// Of the time until one of the two finishes.
    percent_near: f64,
}

pub fn measure(seeds: &[Seed], report: &mut Report) {
    let duels = |pilots, is_close, plan: &dyn Fn(Seed) -> Plan| -> Vec<Duel> {
        seeds.iter().map(|&seed| duel(seed, pilots, is_close, plan(seed))).collect()
    };
    let near = |duels: &[Duel]| mean(duels.iter().map(|duel| duel.percent_near));
    let wins = |duels: &[Duel]| percent(duels.iter().map(|duel| duel.first_seat_wins));
    let length = f64::from(RACE_METRES);

    let unequal = [Pilot::Hard, Pilot::Easy];
    report.note("without it, hard and easy are within 50 m, %", near(&duels(unequal, false, &|_| Plan::Ride)));
    let close = duels(unequal, true, &|_| Plan::Ride);
    report.judge("hard and easy are within 50 m, %", near(&close), Aim::AtLeast(60.0));
    report.judge("hard beats easy, %", wins(&close), Aim::AtLeast(80.0));
    report.note("hard beats medium, %", wins(&duels([Pilot::Hard, Pilot::Medium], true, &|_| Plan::Ride)));

    let equal = [Pilot::Hard; 2];
    let in_first_third = |seed: Seed| Plan::WipeOut(length / 3.0 * ((seed.0 % 19 + 1) as f64 / 20.0));
    let after_wipeout = wins(&duels(equal, true, &in_first_third));
    report.judge(
        "one of two hard bots wins after a wipeout in the first third, %",
        after_wipeout,
        Aim::Under(EVEN_ODDS),
    );
    let drafting = duels(equal, true, &|_| Plan::HangBack { gap: DRAFTING_GAP, until: length * HANGING_SHARES[1] });
    report.note("only sitting in the draft for 80% of the way, %", wins(&drafting));
    for gap in HANGING_GAPS {
        for share in HANGING_SHARES {
            let hanging = wins(&duels(equal, true, &|_| Plan::HangBack { gap, until: length * share }));
            let what = format!("hanging {gap} m back for {:.0}% of the way, %", share * 100.0);
            report.judge(&what, hanging, Aim::AtMost(EVEN_ODDS));
        }
    }
}

fn duel(seed: Seed, pilots: [Pilot; 2], is_close: bool, mut plan: Plan) -> Duel {
    let rules = Rules::RACE.with_close_racing(is_close);
    let setup = RaceSetup::new(seed, GroundSpec::Mountain(metres(RACE_METRES)), rules).with_pilots(&pilots);
    let built = setup.build_ground();
    let mut race = setup.start(&built);
    let mut were_near = Vec::new();
    while race.riders_left() == 2 && !race.is_over() {
        let progress = real(race.runs()[0].progress);
        let behind = real(race.runs()[1].progress) - progress;
        let mut inputs = [Input::AUTOPILOT; MAX_RIDERS];
        match plan {
            Plan::WipeOut(at) if progress >= at => {
                race.knock_over(0);
                plan = Plan::Ride;
            }
            Plan::HangBack { gap, until } if progress < until && race.tick() >= COUNTDOWN_TICKS => {
                inputs[0] = hang_back(race.ask_pilot(built.ground(), 0), &race.riders()[0], behind < gap);
            }
            _ => {}
        }
        step(&mut race, built.ground(), &inputs);
        if race.tick() > COUNTDOWN_TICKS {
            were_near.push(behind.abs() <= NEAR_METRES);
        }
    }
    Duel { first_seat_wins: race.standings()[0] == 0, percent_near: percent(were_near) }
}

/// One who is too near stands up and saves their boost. Braking instead would spoil their jumps.
fn hang_back(input: Input, rider: &Rider, is_too_near: bool) -> Input {
    if !is_too_near || rider.mode() == rider::RiderMode::Air {
        return input;
    }
    let mut steering = input.steer();
    if input.holds(Button::Tuck) {
        steering *= tuning::TUCK_STEERING;
    }
    input.steering((steering * Input::STEER_STEPS).round()).with(Button::Tuck, false).with(Button::Boost, false)
}
