//! The built program, run as a script would run it.

mod grounds;
mod kept;

use serde_json::Value;
use std::path::Path;
use std::process::{Command, Output};

fn run_in(settings: &Path, line: &str) -> Output {
    let mut game = Command::new(env!("CARGO_BIN_EXE_powderline"));
    game.args(line.split(' ').filter(|word| !word.is_empty()))
        .env_remove("DISPLAY")
        .env("XDG_CONFIG_HOME", settings)
        .current_dir(settings)
        .output()
        .unwrap()
}

fn run(line: &str) -> Output {
    run_in(tempfile::tempdir().unwrap().path(), line)
}

fn json(line: &str) -> Value {
    let output = run(line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_str(String::from_utf8(output.stdout).unwrap().lines().last().unwrap()).unwrap()
}

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn sim_prints_a_result_whose_fields_agree_and_which_depends_on_the_seed_alone() {
    let result = json("sim --seed Powder --length 1000 --riders idle,tuck,random,reckless,easy,medium,hard --json");
    assert_eq!(
        result,
        json("sim --json --seed=POWDER --length=1000 --riders IDLE,tuck,random,reckless,easy,medium,Hard")
    );
    assert_ne!(
        result["hash"],
        json("sim --seed powdery --length 1000 --riders idle,tuck,random,reckless,easy,medium,hard --json")["hash"]
    );
    assert_eq!(keys(&result), "hash riders ticks");

    let mut riders = result["riders"].as_array().unwrap().clone();
    assert_eq!(
        (keys(&riders[0]).as_str(), &riders[0]["name"]),
        ("finish_ms longest_stall_ms name place top_speed_kmh wipeouts", &"idle".into())
    );
    riders.sort_by_key(|rider| rider["place"].as_u64());
    assert!(riders.iter().map(|rider| rider["place"].as_u64().unwrap()).eq(1..=7));
    assert!(riders.iter().map(|rider| rider["finish_ms"].as_u64().unwrap_or(u64::MAX)).is_sorted());
}

#[test]
fn a_survey_tells_of_the_mountain_and_its_parts_add_up() {
    let survey = json("survey --seed 7 --from 0 --to 6000 --json");
    assert_eq!(keys(&survey), "hikers ice_fraction kickers lifts mean_slope_deg rails regions");
    assert!((survey["mean_slope_deg"].as_f64().unwrap() - 23.0).abs() < 1.0);
    let regions = survey["regions"].as_array().unwrap();
    assert_eq!(
        (keys(&regions[0]).as_str(), &regions[0]["kind"]),
        ("from_m kind rocks_per_chunk to_m trees_per_chunk", &"open_slopes".into())
    );
    assert!(regions.windows(2).all(|pair| pair[0]["to_m"] == pair[1]["from_m"]));
    assert!((17.0..23.0).contains(&regions[0]["trees_per_chunk"].as_f64().unwrap()));
    assert_eq!(keys(&survey["lifts"][0]), "from_m to_m");

    let halves = ["--from 0 --to 2933", "--from 2933 --to 6000"]
        .map(|stretch| json(&format!("survey --seed 7 {stretch} --json")));
    for count in ["kickers", "rails", "hikers"] {
        let whole = survey[count].as_u64().unwrap();
        assert!(whole > 0 && whole == halves.iter().map(|half| half[count].as_u64().unwrap()).sum::<u64>(), "{count}");
    }
}

#[test]
fn a_surveys_map_is_a_png_with_a_pixel_to_the_metre() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run_in(folder.path(), "survey --seed 7 --from 1000000 --to 1000300 --map map.png").status.success());
    let reader = png::Decoder::new(std::fs::File::open(folder.path().join("map.png")).unwrap()).read_info().unwrap();
    assert_eq!(reader.info().size(), (560, 300));
}

#[test]
fn every_command_has_help_and_a_version() {
    for (command, flag) in ["", "ride", "host", "join", "sim", "verify", "open", "export", "import", "survey"]
        .into_iter()
        .flat_map(|command| [(command, "--help"), (command, "--version")])
    {
        let output = run(&format!("{command} {flag}"));
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stdout).contains("powderline"),
            "{command} {flag}"
        );
    }
}

#[test]
fn a_bad_flag_is_named_with_its_cause_and_never_panics() {
    let cases = [
        ("sim --riders hard --fast", "'--fast'"),
        ("sim", "--riders"),
        ("sim --riders hard,brave", "one of idle, tuck"),
        ("sim --riders hard,hard,hard,hard,hard,hard,hard,hard,hard", "at most 8"),
        ("sim --riders hard --length -5", "100 to 1000000"),
        ("sim --riders hard --seed=", "cannot be empty"),
        ("ride --quality ultra", "low, medium or high"),
        ("ride --size big", "like 1280x720"),
        ("ride --bots 8", "--bots"),
        ("ride --mode daily --seed 4", "--seed has no meaning in the daily mode"),
        ("ride --mode sprint", "one of race, trial"),
        ("ride", "DISPLAY is not set"),
        ("join ABCD --headless", "whole link"),
        ("join http://127.0.0.1/ --headless", "names no room"),
        ("join http://127.0.0.1/?room=A --headless --players 9", "2..=8"),
        ("host --listen nowhere", "--listen"),
        ("survey --from 500 --to 100", "further down"),
        ("survey --from 0 --to 2000000", "at most 1000000 m"),
        ("survey --from 0 --to 100 --map no/such/folder.png", "could not write no/such/folder.png"),
    ];
    for (line, cause) in cases {
        let output = run(line);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && said.contains(cause) && output.stdout.is_empty(),
            "{line}: {said}"
        );
    }
}
