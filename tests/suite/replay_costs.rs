//! No replay or link, honest or not, takes long or much memory to open, and a false one is found out early.

use crate::support::handmade_replay::{Body, StoredInputs, seal, seal_deflated};
use crate::support::*;
use powderline_sim::course::limits::MAX_ROCKS;
use powderline_sim::replay::{Replay, ReplayCheck, ReplayError, RiderResult};
use powderline_sim::tuning::{COUNTDOWN_TICKS, RUN_OUT_TICKS, TICK_RATE};
use powderline_sim::*;

const MOST_SECONDS: f64 = 0.5;
const MOST_MIB: f64 = 64.0;
const LONGEST_POSE_COUNT: usize = Replay::MAX_TICKS as usize / 6 + 1;

/// Opens `file` and begins its check, within the budget. The file itself counts towards the memory.
fn open_within_budget(what: &str, file: &[u8]) -> Result<Replay, ReplayError> {
    let mut opened = Err(ReplayError::Foreign);
    let mut seconds = 0.0;
    let memory = allocation_counter::measure(|| {
        seconds = cpu_seconds(|| {
            opened = Replay::from_bytes(file);
            drop(opened.clone().and_then(ReplayCheck::new));
        });
    });
    expect(&format!("{what}: s"), seconds, 0.0..=MOST_SECONDS);
    let mebibytes = (memory.bytes_max as f64 + file.len() as f64) / f64::from(1 << 20);
    expect(&format!("{what}: MiB"), mebibytes, 0.0..=MOST_MIB);
    opened
}

/// The longest race of this many riders, each with this many poses and this many changes of input.
fn longest_race(riders: usize, poses: usize, changes: usize) -> Body {
    let mut body = Body::new(riders, Replay::most_ticks(riders));
    let gap = Replay::most_ticks(riders) / changes as u32 - 1;
    let inputs = StoredInputs { kinds: vec![[1, 0]], gaps: vec![gap; changes], kind_indices: vec![0; changes] };
    body.inputs = vec![inputs; riders];
    body.poses = vec![vec![vec![0; poses]; 10]; riders];
    body
}

#[test]
fn the_largest_replays_open_in_half_a_second_and_64_mib() {
    let most_poses = longest_race(8, LONGEST_POSE_COUNT, 458_000);
    assert!(open_within_budget("every pose", &most_poses.to_file()).is_ok());
    let most_changes = longest_race(8, 70_000, Replay::MAX_TICKS as usize);
    assert!(open_within_budget("a change at every tick", &most_changes.to_file()).is_ok());
    let most_riders = longest_race(MAX_RIDERS, LONGEST_POSE_COUNT / 2 + 1, 229_000);
    assert!(open_within_budget("every rider", &most_riders.to_file()).is_ok());
    let too_many_poses = longest_race(MAX_RIDERS, 95_000, 1);
    assert_eq!(open_within_budget("too many poses", &too_many_poses.to_file()), Err(ReplayError::TooLong));

    let body = postcard::to_allocvec(&most_poses).unwrap();
    let uncompressed = seal_deflated(2, &miniz_oxide::deflate::compress_to_vec(&body, 0));
    assert!(uncompressed.len() > Replay::MAX_BYTES * 99 / 100);
    assert!(open_within_budget("the largest file", &uncompressed).is_ok());
}

#[test]
fn a_list_of_millions_is_refused_before_room_is_made_for_it() {
    let small = postcard::to_allocvec(&Body::new(1, 6)).unwrap();
    // A format 1 body for one rider, as far as its count of results.
    let old_start = b"\x02\x01\x01\x00\x00\xd0\x0f\x01\x01A\x0b0BEVP-NJV4W\x06\x01\x00";
    let huge_list = postcard::to_allocvec(&vec![[0_u8; 3]; 5_300_000]).unwrap();
    let bombs = [
        ("format 1's results", seal(1, &[old_start, &huge_list[..]].concat())),
        ("seats", seal(2, &[&small[..small.len() - 2], &huge_list].concat())),
        ("riders' poses", seal(2, &[&small[..small.len() - 1], &huge_list].concat())),
        ("channels", seal(2, &[&small[..small.len() - 1], &[1], &huge_list].concat())),
        ("poses", seal(2, &[&small[..small.len() - 1], &[1, 1], &huge_list].concat())),
    ];
    for (what, file) in bombs {
        assert_eq!(open_within_budget(what, &file), Err(ReplayError::Damaged), "{what}");
    }
}

/// Sixteen bots who are stuck for an hour behind a thousand boulders: the dearest ticks that a link can ask for.
fn pile_up() -> Replay {
    let boulders: Vec<String> = (0..MAX_ROCKS as i32)
        .map(|index| format!(r#"{{ "at": {}, "offset": {}, "size": "boulder" }}"#, 20 + index / 100, index % 5 * 2 - 4))
        .collect();
    let sections = format!(r#"{{ "length": 20000, "width": 10, "rocks": [{}] }}"#, boulders.join(","));
    let ground = GroundSpec::Course(course(&sections).design().clone());
    let setup = RaceSetup::new(Seed(1), ground, Rules::RACE).with_pilots(&[Pilot::Hard; MAX_RIDERS]);
    let time_limit = setup.start(&setup.build_ground()).ticks_left();
    Replay {
        rules: RULES_ID,
        terrain: TERRAIN_ID,
        setup,
        results: vec![RiderResult { splits: Vec::new(), ending: None, score: 0 }; MAX_RIDERS],
        hash: 0,
        inputs: std::iter::repeat_n([Input::AUTOPILOT; MAX_RIDERS], time_limit as usize).collect(),
        poses: Vec::new(),
    }
}

#[test]
fn a_link_that_is_dear_to_ride_opens_at_once_and_is_checked_only_as_far_as_is_asked() {
    let replay = open_within_budget("a pile-up", &pile_up().to_bytes()).unwrap();
    let total = replay.inputs.ticks();
    let mut check = ReplayCheck::new(replay).unwrap();
    for slice in 1..=10 {
        assert!(check.advance(60).is_none());
        assert_eq!(check.progress(), (slice * 60, total));
    }
}

#[test]
fn a_check_in_slices_of_any_size_gives_the_whole_replay() {
    let replay = record_race(player_setup(2, GroundSpec::Mountain(metres(200)), 2), |_, _| Input::NONE);
    for slice in [1, 7, 500, u32::MAX] {
        let mut check = ReplayCheck::new(Replay::from_code(&replay.to_code()).unwrap()).unwrap();
        let slices_needed = replay.inputs.ticks().div_ceil(slice);
        assert!((1..slices_needed).all(|_| check.advance(slice).is_none()));
        let (checked, race) = check.advance(slice).unwrap().unwrap();
        assert!(checked == replay && race.checksum() == replay.hash);
    }
}

#[test]
fn a_claim_that_no_riding_could_make_true_is_refused_without_riding() {
    let honest = record_race(player_setup(2, GroundSpec::Mountain(metres(200)), 0), |_, _| Input::NONE);
    let refusal = |change: &dyn Fn(&mut Replay)| {
        let mut forged = honest.clone();
        change(&mut forged);
        ReplayCheck::new(forged).err()
    };
    let times = Some(ReplayError::Untrue("times"));
    assert_eq!(refusal(&|_| {}), None);
    assert_eq!(refusal(&|run| run.results[0].splits.swap(0, 1)), times);
    assert_eq!(refusal(&|run| run.results[0].splits.truncate(3)), times);
    assert_eq!(refusal(&|run| run.results[0].ending = None), times);
    let buried = RiderResult { splits: Vec::new(), ending: Some((Ending::Buried, 9000)), score: 0 };
    assert_eq!(refusal(&|run| run.results[0] = buried.clone()), times);

    let whole_race = Some(ReplayError::Untrue("whole race"));
    let padding = [[Input::NONE; MAX_RIDERS]; 2];
    assert_eq!(refusal(&|run| run.inputs = run.inputs.iter().chain(padding).collect()), whole_race);
    assert_eq!(refusal(&|run| run.results[0] = RiderResult { ending: None, ..buried.clone() }), whole_race);
    assert_eq!(refusal(&|run| run.rules += 1), Some(ReplayError::OtherRules(RULES_ID + 1)));
}

#[test]
fn a_check_stops_within_a_second_of_the_first_false_claim() {
    let honest = record_race(player_setup(2, GroundSpec::Mountain(metres(2000)), 0), |_, _| Input::NONE);
    let stops_at = |forged: Replay, claim| {
        let mut check = ReplayCheck::new(forged).unwrap();
        assert_eq!(check.advance(u32::MAX).unwrap().map(drop), Err(ReplayError::Untrue(claim)));
        f64::from(check.progress().0.saturating_sub(COUNTDOWN_TICKS)) / f64::from(TICK_RATE)
    };
    let first_split = f64::from(honest.results[0].splits[0]) / 1000.0;
    let mut late = honest.clone();
    late.results[0].splits[0] += 5000;
    expect("a split that is too late, s", stops_at(late, "times"), first_split..=first_split + 1.0);

    let mut early = honest.clone();
    early.results[0].splits[0] = 3000;
    expect("a split that is too early, s", stops_at(early, "times"), 3.0..=4.0);

    let swerve =
        |(tick, inputs): (usize, Inputs)| if tick < 480 { inputs } else { [Input::NONE.steering(7); MAX_RIDERS] };
    let swerving = Replay { inputs: honest.inputs.iter().enumerate().map(swerve).collect(), ..honest.clone() };
    expect("poses that leave the inputs after 5 s, s", stops_at(swerving, "poses"), 5.0..=6.0);
    assert!(honest.inputs.ticks() > COUNTDOWN_TICKS + 4000 + RUN_OUT_TICKS, "the whole race is far longer");
}

#[test]
fn ten_thousand_ordinary_records_open_in_a_second_and_a_half() {
    let file = Replay::from_bytes(include_bytes!("../samples/format-1/mountain.powder")).unwrap().to_bytes();
    let seconds = cpu_seconds(|| {
        for _ in 0..2000 {
            Replay::from_bytes(&file).unwrap();
        }
    });
    expect("seconds for 10,000 lone runs of 2 km", seconds * 5.0, 0.0..=1.5);
}
