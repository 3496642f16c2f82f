//! The rule that keeps a race close.

use crate::support::*;
use powderline_sim::tuning::*;
use powderline_sim::*;

fn setup(seed: u64, is_close: bool, pilots: &[Pilot]) -> RaceSetup {
    let rules = Rules::RACE.with_close_racing(is_close);
    RaceSetup::new(Seed(seed), GroundSpec::Mountain(metres(1000)), rules).with_pilots(pilots)
}

#[test]
fn the_leader_rides_exactly_as_without_it_and_whoever_is_behind_gains() {
    for seed in 0..6 {
        let [close, plain] =
            [true, false].map(|is_close| setup(seed, is_close, &[Pilot::Hard, Pilot::Easy]).ride_out());
        assert_eq!(close.runs()[0].finish(), plain.runs()[0].finish(), "seed {seed}");
        assert!(close.runs()[1].finish() < plain.runs()[1].finish(), "seed {seed}");
    }
}

#[test]
fn a_lone_rider_gains_nothing_from_their_own_track() {
    for pilot in [Pilot::Hard, Pilot::Random] {
        let [close, plain] = [true, false].map(|is_close| setup(3, is_close, &[pilot]).ride_out());
        assert_eq!(close.riders(), plain.riders());
    }
}

/// The follower after 2 s, who set off 60 m behind the leader and `aside` of their track.
fn follower(aside: i32) -> Rider {
    let setup = RaceSetup::new(Seed(1), GroundSpec::OpenSlope(metres(1000)), Rules::RACE.with_close_racing(true));
    let setup = setup.with_pilots(&[Pilot::Idle; 2]);
    let slope = powderline_fixtures::Strip::new(mountain::GRADE);
    let mut race = setup.start(&setup.build_ground());
    let place = |race: &mut Race, seat: usize, offset: i32| {
        race.drop_in(&slope, seat, Rider::moving(&slope, slope.point(Fx::ZERO, Fx::int(offset)), Fx::ZERO, fx!(24)));
    };
    place(&mut race, 0, 0);
    while race.runs()[0].progress < fx!(60) {
        place(&mut race, 1, aside);
        step(&mut race, &slope, &[Input::NONE; MAX_RIDERS]);
    }
    for _ in 0..ticks(2000) {
        step(&mut race, &slope, &[Input::NONE; MAX_RIDERS]);
    }
    assert_eq!(race.riders()[0].tricks.boost, Fx::ZERO);
    race.riders()[1]
}

#[test]
fn a_track_is_quicker_than_the_snow_beside_it_and_the_gap_fills_only_a_little_of_the_meter() {
    let [in_track, beside] = [0, 8].map(follower);
    assert_eq!(beside.track_glide, Fx::ZERO);
    expect("m/s gained in the track", real(in_track.speed() - beside.speed()), 1.0..=4.0);
    expect("boost", real(beside.tricks.boost), 0.2..=0.26);
    assert_eq!(beside.tricks.earned, 0);
}
