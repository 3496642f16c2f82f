//! `survey`.

use crate::program::{Home, json, keys};

#[test]
fn a_survey_tells_of_the_mountain_and_its_parts_add_up() {
    let survey = json("survey --seed 7 --from 0 --to 6000 --json");
    assert_eq!(keys(&survey), "hikers ice_fraction kickers lifts mean_slope_deg rails regions");
    assert!((survey["mean_slope_deg"].as_f64().unwrap() - 23.0).abs() < 1.0);
    let regions = survey["regions"].as_array().unwrap();
    assert_eq!(keys(&regions[0]), "from_m kind rocks_per_chunk to_m trees_per_chunk");
    assert_eq!(regions[0]["kind"], "open_slopes");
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
    let home = Home::new();
    home.printed("survey --seed 7 --from 1000000 --to 1000300 --map map.png");
    let reader = png::Decoder::new(std::fs::File::open(home.path("map.png")).unwrap()).read_info().unwrap();
    assert_eq!(reader.info().size(), (560, 300));
}
