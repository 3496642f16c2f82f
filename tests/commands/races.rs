//! `sim` and `verify`.

use crate::program::{Home, json, keys};

#[test]
fn sim_prints_a_result_whose_fields_agree_and_which_depends_on_the_seed_alone() {
    let field = "idle,tuck,random,reckless,easy,medium,hard";
    let result = json(&format!("sim --seed Powder --length 1000 --riders {field} --json"));
    let respelled = json("sim --json --seed=POWDER --length=1000 --riders IDLE,tuck,random,reckless,easy,medium,Hard");
    let elsewhere = json(&format!("sim --seed powdery --length 1000 --riders {field} --json"));
    assert_eq!(result, respelled);
    assert_ne!(result["hash"], elsewhere["hash"]);
    assert_eq!(keys(&result), "hash riders ticks");

    let mut riders = result["riders"].as_array().unwrap().clone();
    assert_eq!(keys(&riders[0]), "finish_ms longest_stall_ms name place top_speed_kmh wipeouts");
    assert_eq!(riders[0]["name"], "idle");
    riders.sort_by_key(|rider| rider["place"].as_u64());
    assert!(riders.iter().map(|rider| rider["place"].as_u64().unwrap()).eq(1..=7));
    assert!(riders.iter().map(|rider| rider["finish_ms"].as_u64().unwrap_or(u64::MAX)).is_sorted());
}

#[test]
fn what_sim_records_verify_gives_the_same_result_for_on_every_ground() {
    let home = Home::new();
    let file = home.path("run.powder").display().to_string();
    let stage = concat!("--course ", env!("CARGO_MANIFEST_DIR"), "/assets/courses/3-glacier.json");
    for ground in ["--seed 4 --length 500", "--seed 4 --length 500 --ground open", "--seed 4 --derby", stage] {
        let result = json(&format!("sim {ground} --riders hard,random,rival --record {file} --json"));
        assert_eq!(result, json(&format!("verify {file} --json")));
        assert_eq!(result, json(&format!("sim {ground} --riders hard,random,rival --json")));
    }
}

#[test]
fn a_course_is_the_same_however_its_accents_were_saved() {
    let home = Home::new();
    let replays = ["Névé", "Ne\u{301}ve\u{301}"].map(|name| {
        home.write("c.json", format!(r#"{{"name": "{name}", "sections": [{{"length": 100}}]}}"#));
        home.printed("sim --course c.json --riders hard --record run");
        home.read("run")
    });
    assert_eq!(replays[0], replays[1]);
}
