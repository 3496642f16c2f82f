//! Every goal can be met from a keyboard, and none without riding.

use super::keyboard_rider;
use super::keys::{self, Attempt};
use powderline_app::tour::{Goal, STOPS, Stop};
use powderline_sim::mountain::PlaceKind;
use powderline_sim::{Button, GroundSpec, Input, Look, Pilot, TimeOfDay};
use powderline_view::conditions::Conditions;

/// The ways in which the modelled player means to ride: boldly with tricks, boldly for coins, and more and more gently.
const STYLES: [Pilot; 4] = [Pilot::Hard, Pilot::Plain, Pilot::Medium, Pilot::Easy];
const TRIES_PER_STYLE: u64 = 20;
/// Each of these runs of stops is harder than the one before.
const TIERS: [std::ops::Range<usize>; 4] = [1..7, 7..13, 13..18, 18..21];
/// The least percentage of tries that meets any goal, and that meets the first goal of a stop.
const HARDEST_GOAL: u64 = 5;
const HARDEST_FIRST_GOAL: u64 = 50;

fn path(stop: &Stop) -> String {
    format!("{}/../samples/tour/{}.txt", env!("CARGO_MANIFEST_DIR"), stop.id)
}

/// One on each line of the stop's file.
pub fn stored_runs(stop: &Stop) -> Vec<Vec<Input>> {
    std::fs::read_to_string(path(stop)).unwrap_or_default().lines().map(keys::from_text).collect()
}

/// The goals of `stop` for which `met` is `state`.
fn named(stop: &Stop, met: [bool; 3], state: bool) -> impl Iterator<Item = String> {
    let goals = stop.goals.iter().zip(met).filter(move |(_, is_met)| *is_met == state);
    goals.map(|(goal, _)| format!("{}: {}", stop.name, stop.describe(*goal, false)))
}

fn either(first: [bool; 3], second: [bool; 3]) -> [bool; 3] {
    std::array::from_fn(|goal| first[goal] || second[goal])
}

#[test]
fn every_goal_is_met_by_a_stored_run() {
    let mut unmet = Vec::new();
    for stop in &STOPS {
        let met = stored_runs(stop).iter().map(|run| Attempt::replay(stop, run).met()).fold([false; 3], either);
        unmet.extend(named(stop, met, false));
    }
    assert!(unmet.is_empty(), "docs/tour.md says how to make the runs again. None meets {unmet:#?}");
}

#[test]
fn no_goal_is_met_by_pressing_nothing_even_after_a_full_pull_of_the_gate_or_the_sling() {
    let mut met = Vec::new();
    for stop in &STOPS {
        // A sling waits for ever, unless it is touched. Thirty presses last until "go".
        for pull in [0, 1, 30] {
            let attempt = Attempt::replay(stop, &vec![Input::NONE.with(Button::Tuck, true); pull]);
            assert!(pull == 0 || attempt.session.result().is_some(), "{} was not ridden out", stop.name);
            met.extend(named(stop, attempt.met(), true));
        }
    }
    assert!(met.is_empty(), "{met:#?}");
}

#[test]
fn the_safe_way_meets_no_goal_of_a_bold_one_and_a_gap_must_be_jumped() {
    let mut met = Vec::new();
    for stop in &STOPS {
        for (index, goal) in stop.goals.iter().enumerate() {
            let Goal::Bold(fork) = goal else { continue };
            let mut attempts = vec![keyboard_rider::attempt(stop, Pilot::Easy, 0)];
            if matches!(fork, PlaceKind::Glacier | PlaceKind::RoadGap) {
                let grounded = |keys: Input| keys.with(Button::Jump, false);
                attempts.extend((0..3).map(|luck| keyboard_rider::attempt_with(stop, Pilot::Plain, luck, grounded)));
            }
            met.extend(attempts.iter().filter(|attempt| attempt.met()[index]).map(|_| stop.describe(*goal, false)));
        }
    }
    assert!(met.is_empty(), "{met:#?}");
}

#[test]
fn no_two_stops_share_an_id_and_no_two_mountains_a_light() {
    let light = |stop: &Stop| {
        let setup = stop.setup("Rider".parse().unwrap(), Look::default());
        let Conditions { time, weather, night_sky, alternative_palette, .. } = Conditions::of(setup.seed);
        let variant = if time == TimeOfDay::Night { night_sky as u8 } else { alternative_palette.into() };
        (!matches!(setup.ground, GroundSpec::Course(_))).then_some((time, weather, variant))
    };
    for (index, stop) in STOPS.iter().enumerate() {
        for earlier in &STOPS[..index] {
            assert_ne!(stop.id, earlier.id);
            assert!(light(stop).is_none() || light(stop) != light(earlier), "{} and {}", stop.name, earlier.name);
        }
    }
}

/// With `POWDERLINE_REPIN=1` it writes the stored runs. `POWDERLINE_STOP` keeps it to the stops that it names.
#[test]
#[ignore = "it rides each stop eighty times"]
fn goals_are_within_reach_of_a_keyboard_and_grow_harder() {
    let only = std::env::var("POWDERLINE_STOP").ok();
    let mut rates = Vec::new();
    let mut unfair = Vec::new();
    for stop in STOPS.iter().filter(|stop| only.as_ref().is_none_or(|only| only.contains(stop.id))) {
        let percentages = try_stop(stop);
        let goals =
            stop.goals.iter().zip(percentages).map(|(goal, rate)| format!("{} ({rate}%)", stop.describe(*goal, false)));
        println!("| {} | {} |", stop.name, goals.collect::<Vec<_>>().join(" | "));
        let least = [HARDEST_FIRST_GOAL, HARDEST_GOAL, HARDEST_GOAL];
        unfair.extend(named(stop, std::array::from_fn(|goal| percentages[goal] >= least[goal]), false));
        rates.push(percentages.iter().sum::<u64>() / 3);
    }
    assert!(unfair.is_empty(), "too hard: {unfair:#?}");
    if only.is_none() {
        let means = TIERS.map(|tier| rates[tier.clone()].iter().sum::<u64>() / tier.len() as u64);
        println!("Means of the tiers: {means:?}");
        assert!(means.is_sorted_by(|easier, harder| easier > harder));
    }
}

/// The percentage of tries that meets each goal, in the style that suits it best.
fn try_stop(stop: &'static Stop) -> [u64; 3] {
    let mut best = [0; 3];
    let mut runs = Vec::new();
    for style in STYLES {
        let mut successes = [0; 3];
        for luck in 0..TRIES_PER_STYLE {
            let attempt = keyboard_rider::attempt(stop, style, luck);
            successes = std::array::from_fn(|goal| successes[goal] + u64::from(attempt.met()[goal]));
            runs.push((attempt.met(), attempt.presses));
        }
        best = std::array::from_fn(|goal| best[goal].max(100 * successes[goal] / TRIES_PER_STYLE));
    }
    if std::env::var_os("POWDERLINE_REPIN").is_some() {
        std::fs::write(path(stop), fewest_that_meet_all(&runs)).unwrap();
    }
    best
}

/// As the lines of a file.
fn fewest_that_meet_all(runs: &[([bool; 3], Vec<Input>)]) -> String {
    let mut text = String::new();
    let mut covered = [false; 3];
    loop {
        let gain = |met: &[bool; 3]| (0..3).filter(|&goal| met[goal] && !covered[goal]).count();
        let best = runs.iter().max_by_key(|(met, presses)| (gain(met), std::cmp::Reverse(presses.len())));
        let Some((met, presses)) = best.filter(|(met, _)| gain(met) > 0) else { return text };
        covered = either(covered, *met);
        text += &(keys::to_text(presses) + "\n");
    }
}
