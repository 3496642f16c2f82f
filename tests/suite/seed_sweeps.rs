//! Whole runs over many seeds, by riders who do not cooperate.

use crate::support::*;
use powderline_sim::rider::RiderMode;
use powderline_sim::{Button::*, *};

/// Each of a seed's two mountains.
const MOUNTAINS: [fn(Seed) -> Mountain; 2] = [Mountain::new, Mountain::open];

/// Rides for 30 s on each of 1,000 seeds, on either mountain, from the gate or from further down, then lets go.
fn survive(pilot: Pilot, input: Input) {
    for seed in 0..1000 {
        let mountain = MOUNTAINS[seed as usize / 4 % 2](Seed(seed));
        let depth = [0.0, 900.0, 4000.0, 1_000_000.0][seed as usize % 4];
        let mut lone = LoneRider::piloted(&mountain, pilot, on_track(&mountain, depth, 0.0, 1.5, 0));
        for tick in 0..1800 + 180 {
            let rider = lone.hold(if tick < 1800 { input } else { Input::NONE }, 1).rider();
            let sunk = mountain.patch(rider.position.level()).height - (rider.position.y - rider.reach);
            assert!(sunk <= Fx::ZERO, "seed {seed}, {input:?}: {sunk:?} m under the snow at tick {tick}");
        }
        // A fall into a crevasse is a stop, and must end as any tumble does.
        assert!(lone.until(Input::NONE, |lone| lone.rider().mode() != RiderMode::Tumble) <= tuning::TUMBLE_TICKS);
        assert!(lone.speed() >= 2.0, "seed {seed}, {input:?}: stuck at {:?}", lone.rider());
    }
}

#[test]
fn a_rider_who_presses_nothing_never_sinks_or_sticks() {
    survive(Pilot::Idle, Input::NONE);
}

#[test]
fn a_rider_who_holds_left_or_right_never_sinks_or_sticks() {
    for steps in [-7, 7] {
        survive(Pilot::Idle, Input::NONE.steering(steps));
    }
}

#[test]
fn a_rider_who_holds_any_one_button_never_sinks_or_sticks() {
    for button in [Tuck, Brake, Jump, Grab, Boost, Reset] {
        survive(Pilot::Idle, hold(&[button]));
    }
}

#[test]
fn a_rider_who_mashes_never_sinks_or_sticks() {
    survive(Pilot::Random, Input::AUTOPILOT);
}

#[test]
fn any_bytes_are_a_safe_input_for_eight_riders_through_a_whole_race() {
    for seed in 0..40 {
        let mountain = Mountain::new(Seed(seed));
        let mut rng = Rng::new(seed);
        let mut race = Race::new(&mountain, Seed(seed), metres(600), &Pilot::ALL);
        let mut inputs = [Input::NONE; MAX_RIDERS];
        while !race.is_over() {
            inputs[rng.below(8) as usize] = bytemuck::cast(rng.roll() as u16);
            step(&mut race, &mountain, &inputs);
            assert!(
                race.riders().iter().all(|rider| rider.clearance() >= Fx::ZERO && rider.speed() < fx!(70)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn gravity_alone_brings_a_rider_down_the_open_slope_with_no_stall_of_3_s() {
    let stalls = (0..1000).map(|seed| {
        let race = ride_out(&Mountain::open(Seed(seed)), seed, 2000, &[Pilot::Idle]);
        let stall = race.runs()[0].longest_stall_ticks;
        assert!(seconds(&race).is_some() && stall < 180, "seed {seed}: {:?}", race.runs()[0]);
        stall
    });
    println!("longest stall: {} ticks", stalls.max().unwrap());
}

#[test]
fn the_reckless_rider_wipes_out() {
    let wipeouts =
        (0..100).map(|seed| ride_out(&Mountain::new(Seed(seed)), seed, 2000, &[Pilot::Reckless]).runs()[0].wipeouts);
    expect("reckless wipeouts in 2 km", mean(wipeouts.map(f64::from)), 3.0..=30.0);
}

#[test]
fn mogul_air_alone_wipes_out_nobody_whatever_they_press_in_it() {
    let mut hops = 0;
    for seed in 0..1000 {
        let ground = BareGround(Mountain::open(Seed(seed)), |mountain: &Mountain, at| mountain.terrain().patch(at));
        let mut rng = Rng::new(seed);
        let mut lone = LoneRider::new(&ground, at(0.0, 4000.0), 0.0, 30.0);
        for _ in 0..1200 {
            let hopping = lone.rider().mode() == RiderMode::Hop;
            hops += usize::from(hopping && lone.rider().mode_ticks == 0);
            let wild = hold(&[[Tuck, Brake, Grab][rng.below(3) as usize]]).steering(7 * rng.side());
            lone.tick(if hopping { wild } else { hold(&[Tuck]) });
        }
        assert_eq!(lone.count(EventKind::Wipeout), 0, "seed {seed}");
    }
    assert!(hops > 3000, "only {hops} hops were ridden");
}
