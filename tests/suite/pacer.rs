//! The runs that medals' ghosts ride.

use powderline_assets::STAGES;
use powderline_sim::course::CourseDesign;
use powderline_sim::{GroundSpec, Length, Pacer, Pilot, RaceSetup, Rules, Seed};

/// A ghost may be this many milliseconds inside its medal's time.
const MOST_TO_SPARE: u32 = 500;

/// The most milliseconds that any of the runs to `times` has to spare. Each is checked as a player's is.
fn most_to_spare(setup: &RaceSetup, times: [u32; 3]) -> u32 {
    let pacer = Pacer::new(setup);
    let spare = |time: u32| {
        let run = pacer.run_within(time).unwrap_or_else(|| panic!("no run in {time} ms on {:?}", setup.seed));
        let finish = run.check().expect("its inputs give its time").0.own_result().finish().unwrap();
        time.checked_sub(finish).expect("it earns its medal")
    };
    times.map(spare).into_iter().max().unwrap()
}

fn most_on_mountains(seeds: std::ops::Range<u64>) -> u32 {
    let mut most = 0;
    for seed in seeds {
        let ground = [GroundSpec::Mountain, GroundSpec::OpenSlope][seed as usize % 2](Length::default());
        let setup = RaceSetup::new(Seed(seed), ground, Rules::RACE).with_bots(1, Pilot::Hard);
        let bot = powderline_sim::Run::milliseconds(setup.ride_out().runs()[0].finish().unwrap());
        let spare = most_to_spare(&setup, [100, 109, 122].map(|percent| (bot * percent / 100).next_multiple_of(100)));
        assert!(spare <= MOST_TO_SPARE, "{spare} ms to spare on seed {seed}");
        most = most.max(spare);
    }
    most
}

#[test]
fn every_medal_of_every_stage_has_a_clean_run_that_only_just_earns_it() {
    for text in STAGES {
        let design = CourseDesign::from_json(text).unwrap();
        let (name, times) = (design.name.clone(), design.medals.unwrap().times());
        let setup = RaceSetup::new(Seed(design.scenery.into()), GroundSpec::Course(design.into()), Rules::STAGE);
        let spare = most_to_spare(&setup.with_bots(1, Pilot::Hard), times);
        println!("{name}: {spare} ms to spare at most");
        assert!(spare <= MOST_TO_SPARE, "{name}: {spare} ms to spare");
    }
}

#[test]
fn so_has_every_medal_of_a_mountain() {
    println!("{} ms to spare at most", most_on_mountains(0..6));
}

#[test]
#[ignore = "it rides 200 mountains"]
fn so_has_every_medal_of_many_mountains() {
    println!("{} ms to spare at most", most_on_mountains(0..200));
}

#[test]
fn a_time_that_no_bot_can_match_has_no_run() {
    let setup = RaceSetup::new(Seed(1), GroundSpec::Mountain("200".parse().unwrap()), Rules::RACE);
    assert_eq!(Pacer::new(&setup.with_bots(1, Pilot::Hard)).run_within(3000), None);
}
