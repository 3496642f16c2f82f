//! The table that `powderline sim --trace` writes: what each rider is doing, ten times a second.

use powderline_app::report::kmh;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Button, Fx, Ground, Input, MAX_RIDERS, Race, RaceSetup, step};
use powderline_view::precise;

const HEADER: &str = "tick,rider,progress,offset,speed_kmh,edge,tuck,brake,height\n";
const TICKS_PER_ROW: u32 = 6;

/// Rides the race with every seat on autopilot. Each rider has rows from "go" until their run ends.
pub fn csv(setup: &RaceSetup) -> String {
    let built = setup.build_ground();
    let ground = built.ground();
    let mut race = setup.start(&built);
    let mut table = String::from(HEADER);
    while !race.is_over() {
        let since_go = race.tick().checked_sub(COUNTDOWN_TICKS);
        if since_go.is_some_and(|ticks| ticks.is_multiple_of(TICKS_PER_ROW)) {
            for (seat, run) in race.runs().iter().enumerate() {
                if run.ending().is_none() {
                    table += &row(&race, seat, ground);
                }
            }
        }
        step(&mut race, ground, &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    table
}

fn row(race: &Race, seat: usize, ground: &dyn Ground) -> String {
    let rider = &race.riders()[seat];
    let tick = race.tick();
    let progress = precise(race.runs()[seat].progress);
    let offset = precise(ground.track(rider.position.level()).offset);
    let speed = kmh(rider.speed());
    let edge = precise(rider.edge);
    let tuck = u8::from(rider.held.holds(Button::Tuck));
    let brake = u8::from(rider.held.holds(Button::Brake));
    let height = precise(rider.clearance().max(Fx::ZERO));
    format!("{tick},{seat},{progress:.2},{offset:.2},{speed:.1},{edge:.3},{tuck},{brake},{height:.2}\n")
}
