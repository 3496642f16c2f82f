//! The derby: its generated course, its crowd and crates, and its rival.

use crate::support::*;
use powderline_sim::course::Corner;
use powderline_sim::tuning::*;
use powderline_sim::{Button::*, *};
use std::ops::Range;

fn derby(seed: u64, pilots: &[Pilot]) -> (BuiltGround, Race) {
    let built = GroundSpec::Derby.build(Seed(seed));
    let race = start(&GroundSpec::Derby, &built, Seed(seed), pilots);
    (built, race)
}

fn hairpins(course: &Course) -> Vec<Corner> {
    course.corners().iter().copied().filter(|corner| corner.turn.abs() > fx!(120)).collect()
}

fn ride_derbies(seeds: Range<u64>) {
    let mut times = Vec::new();
    let mut stall = 0;
    let mut full = 0;
    for seed in seeds {
        let (built, race) = derby(seed, &[Pilot::Idle]);
        let idle = run_out(built.ground(), race).runs()[0];
        assert!(idle.finish().is_some() && idle.longest_stall_ticks < 60, "seed {seed}: {idle:?}");
        stall = stall.max(idle.longest_stall_ticks);

        let hard = run_out(built.ground(), start(&GroundSpec::Derby, &built, Seed(seed), &[Pilot::Hard]));
        let time = seconds(&hard).unwrap_or(f64::INFINITY);
        assert!((95.0..=130.0).contains(&time), "seed {seed}: the hard bot took {time}");
        times.push(time);
        full += usize::from(hard.hype(0).peak == Fx::ONE);

        let player = [Pilot::Hard, Pilot::Idle, Pilot::Medium, Pilot::Random][seed as usize % 4];
        let duel = run_out(built.ground(), start(&GroundSpec::Derby, &built, Seed(seed), &[player, Pilot::Rival]));
        assert!(duel.runs()[1].finish().is_some(), "seed {seed}: the rival is still out against {player:?}");
    }
    times.sort_by(f64::total_cmp);
    let least = times[0];
    let median = times[times.len() / 2];
    let most = times[times.len() - 1];
    println!("hard: {least:.1}, {median:.1} and {most:.1} s, {full} at full hype; longest idle stall: {stall} ticks");
    assert!(full > times.len() / 2, "the gauge can be filled");
}

#[test]
fn on_200_derbies_idling_never_sticks_the_hard_bot_takes_95_to_130_s_and_the_rival_finishes() {
    ride_derbies(0..200);
}

#[test]
#[ignore = "takes a minute"]
fn on_2000_more_derbies_idling_never_sticks_the_hard_bot_is_on_time_and_the_rival_finishes() {
    ride_derbies(200..2200);
}

#[test]
fn every_derby_has_three_crests_and_four_hairpins_that_tighten() {
    for seed in (0..1000).chain([u64::MAX]) {
        let course = Course::derby(Seed(seed));
        let radii: Vec<f64> = hairpins(&course).iter().map(|corner| real(corner.radius)).collect();
        assert!(
            radii.len() == 4
                && radii.iter().zip([72.0, 62.0, 55.0, 46.0]).all(|(radius, near)| (radius - near).abs() < 2.0)
        );
        assert!(course.crests().len() == 3 && course.length() == DERBY_LENGTH, "seed {seed}");
    }
}

#[test]
fn from_top_speed_the_brake_saves_the_tightest_hairpin_within_its_entry_zone() {
    let top = 213.0 / 3.6;
    let mut longest = 0.0_f64;
    for seed in 0..200 {
        let course = Course::derby(Seed(seed));
        let tightest = hairpins(&course)[3];
        let from = real(tightest.from);
        let hold_speed = real(tightest.hold_speed);
        // The brake is stated net of thrust and hill, and riding it shows that it is.
        let needed = (top * top - hold_speed * hold_speed) / (2.0 * real(BRAKE));
        let start = from - real(DERBY_ENTRY_ZONE);
        let mut lone = LoneRider::piloted(&course, Pilot::Idle, on_track(&course, start, 0.0, top, MAX_CRATES));
        lone.until(hold(&[Brake, Tuck, Boost]), |lone| lone.speed() <= hold_speed);
        let ridden = real(lone.run().progress) - start;
        assert!((ridden - needed).abs() < 3.0 && hold_speed < top * 0.7, "seed {seed}: {ridden} m against {needed} m");
        longest = longest.max(needed);
    }
    // The last 12 m of the zone are already curving.
    expect("metres of braking", longest, 0.0..=real(DERBY_ENTRY_ZONE) - 12.0);
}

/// A course that tells the bots another safe speed, and so changes only where they brake.
struct Misjudged<'a, F>(&'a dyn Ground, F);

impl<F: Fn(LaneSample) -> Fx> Ground for Misjudged<'_, F> {
    fn patch(&self, at: Vec2) -> SnowSample {
        self.0.patch(at)
    }
    fn track(&self, at: Vec2) -> TrackPosition {
        self.0.track(at)
    }
    fn point(&self, progress: Fx, offset: Fx) -> Vec2 {
        self.0.point(progress, offset)
    }
    fn half_width(&self) -> Fx {
        self.0.half_width()
    }
    fn obstacles(&self, area: Area, tick: u32, visit: &mut dyn FnMut(&Obstacle)) {
        self.0.obstacles(area, tick, visit);
    }
    fn features(&self, _: Area, _: &mut dyn FnMut(&Feature)) {}
    fn lane(&self, progress: Fx) -> Option<LaneSample> {
        self.0.lane(progress).map(|lane| LaneSample { safe_speed: self.1(lane), ..lane })
    }
}

#[test]
fn braking_for_the_hairpins_beats_never_braking_and_braking_everywhere_loses() {
    let times = (0..40).map(|seed| {
        let (built, race) = derby(seed, &[Pilot::Plain]);
        let time = |ground: &dyn Ground| seconds(&run_out(ground, race)).unwrap();
        let every_bend = |lane: LaneSample| if lane.curvature == Fx::ZERO { lane.safe_speed } else { fx!(32) };
        let ground = built.ground();
        [time(ground), time(&Misjudged(ground, |_| UNLIMITED_SPEED)), time(&Misjudged(ground, every_bend))]
    });
    let times: Vec<[f64; 3]> = times.collect();
    let [hairpins, never, everywhere] = [0, 1, 2].map(|way| mean(times.iter().map(|times| times[way])));
    println!("braking for hairpins: {hairpins:.1} s");
    expect("seconds lost by never braking", never - hairpins, 1.5..=30.0);
    expect("seconds lost by braking for every bend", everywhere - hairpins, 8.0..=60.0);
    expect(
        "share of derbies that braking wins",
        mean(times.iter().map(|times| f64::from(times[0] < times[1]))),
        0.85..=1.0,
    );
}

#[test]
fn hype_climbs_with_speed_and_brings_more_crates_and_braking_stops_them() {
    let course = course(r#"{ "length": 6000 }"#);
    let built = BuiltGround::Course(course);
    let watch = |speed: f64, input: &dyn Fn(u32) -> Input| {
        let mut lone = LoneRider::starting(&GroundSpec::Derby, &built, Pilot::Idle);
        for tick in 0..3600 {
            // Out at the edge, where no crate lands.
            let rider = on_track(lone.ground, real(lone.run().progress), 7.9, speed, 0);
            lone.adjust(|old| *old = rider).tick(input(tick));
        }
        ((real(lone.race.hype(0).peak) * 100.0).round(), lone.count(EventKind::Throw))
    };
    let [slow, bare, flat_out] = [9.0, 31.7, 58.3].map(|speed| watch(speed, &|_| hold(&[Tuck])));
    println!("percent of hype, and crates in a minute: {slow:?}, {bare:?}, {flat_out:?}");
    assert!(
        slow == (0.0, 0)
            && (40.0..50.0).contains(&bare.0)
            && bare.1 > 2
            && flat_out.0 == 100.0
            && flat_out.1 >= 2 * bare.1
    );
    assert_eq!(watch(58.3, &|tick| Input::NONE.with(Brake, tick % 60 == 0)).1, 0);
}

/// Two seats at the first crate of a straight derby, and the seat that gets it.
fn race_for_crate(seed: u64, places: [(f64, f64); 2]) -> (usize, Race) {
    let built = BuiltGround::Course(course(r#"{ "length": 2000, "width": 20 }"#));
    let (ground, mut race) = (built.ground(), start(&GroundSpec::Derby, &built, Seed(seed), &[Pilot::Idle; 2]));
    race.drop_in(ground, 0, on_track(ground, 100.0, 9.8, 30.0, 0));
    while race.crates().all(|lying| lying.lands > race.tick()) {
        step(&mut race, ground, &[Input::NONE; MAX_RIDERS]);
    }
    let lying = *race.crates().next().unwrap();
    for (seat, (behind, aside)) in places.into_iter().enumerate() {
        race.drop_in(
            ground,
            seat,
            on_track(ground, real(lying.progress) - behind, real(lying.offset) + aside, 50.0, 0),
        );
    }
    step(&mut race, ground, &[Input::NONE; MAX_RIDERS]);
    assert!(race.runs().iter().all(|run| run.progress > lying.progress), "both reach it in this tick");
    assert!(race.riders()[0].crates + race.riders()[1].crates == 1 && race.crates().all(|other| *other != lying));
    (race.riders()[1].crates as usize, race)
}

#[test]
fn a_crate_that_two_reach_in_one_tick_goes_to_the_sooner_then_the_squarer_and_never_by_seat() {
    for (better, worse) in [((0.2, 1.2), (0.3, -0.1)), ((0.25, 0.75), (0.25, -1.0))] {
        assert_eq!([[better, worse], [worse, better]].map(|places| race_for_crate(0, places).0), [0, 1]);
    }
    let dead_heats = (0..400).map(|seed| {
        let (winner, race) = race_for_crate(seed, [(0.25, 1.0), (0.25, -1.0)]);
        assert_eq!(race.runs()[winner].slot, 0);
        winner as f64
    });
    expect("dead heats that go to the second seat", mean(dead_heats), 0.4..=0.6);
}

#[test]
fn the_rival_matches_each_crate_a_beat_later() {
    let (built, mut race) = derby(3, &[Pilot::Plain, Pilot::Rival]);
    let mut gained = [Vec::new(), Vec::new()];
    while race.runs().iter().all(|run| run.finish().is_none()) {
        let seen = race.events().count();
        step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        let crates = race.events().since(seen).filter(|event| event.kind() == EventKind::Crate);
        for event in crates {
            gained[event.rider()].push(event.tick);
        }
    }
    // The race may end within a beat of the last crate.
    assert!(gained[1].len() >= 6 && (0..=1).contains(&(gained[0].len() as i32 - gained[1].len() as i32)), "{gained:?}");
    assert!(gained[0].iter().zip(&gained[1]).all(|(own, rival)| rival - own == RIVAL_BEAT_TICKS - 1), "{gained:?}");
}

#[test]
fn the_rival_flinches_for_half_a_second_at_most_once_in_four_and_a_half_and_never_parks() {
    let (built, mut race) = derby(4, &[Pilot::Idle, Pilot::Rival]);
    let mut flinching = Vec::new();
    while race.runs()[1].finish().is_none() {
        assert!(!race.is_over());
        step(&mut race, built.ground(), &[hold(&[Brake]), Input::AUTOPILOT].repeat(MAX_RIDERS / 2).try_into().unwrap());
        if race.is_flinching(1) {
            flinching.push(race.tick());
        }
        assert!(!race.is_flinching(1) || !race.riders()[1].held.holds(Tuck) || race.riders()[1].clearance() > Fx::ZERO);
    }
    let flinches: Vec<&[u32]> = flinching.chunk_by(|a, b| a + 1 == *b).collect();
    assert!(flinches.len() > 10 && flinches.iter().all(|flinch| flinch.len() <= 30));
    assert!(flinches[..flinches.len() - 1].iter().all(|flinch| flinch.len() >= 29), "only the finish cuts one short");
    assert!(flinches.windows(2).all(|pair| pair[1][0] - pair[0][0] >= 270));
    assert_eq!(race.runs()[1].longest_stall_ticks, 0);
}

#[test]
fn the_rival_loses_to_a_good_rider_and_beats_a_poor_one() {
    let wins = |pilot: Pilot| {
        mean((0..20).map(|seed| {
            let (built, race) = derby(seed, &[pilot, Pilot::Rival]);
            f64::from(run_out(built.ground(), race).standings()[0] == 0)
        }))
    };
    expect("the hard bot's share of wins", wins(Pilot::Hard), 0.8..=1.0);
    expect("the easy bot's", wins(Pilot::Easy), 0.0..=0.2);
}
