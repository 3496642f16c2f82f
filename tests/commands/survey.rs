//! `survey`.

use crate::program::{Home, json, keys};
use powderline_sim::mountain::PlaceKind;
use powderline_sim::{Fx, Ground, Mountain, Seed};
use powderline_view::palette::{NIGHT, SIGNAL};
use serde_json::Value;

const FIELDS: &str = "character hikers ice_fraction kickers lifts mean_slope_deg pitch_deg places rails regions";
/// It turns right round, so that only a measure along the run gives its grades.
const COURSE: &str = r#"{"name": "Hairpin", "sections": [
    {"length": 100, "grade": 8}, {"left": 180, "radius": 60}, {"length": 111.5, "grade": 20, "surface": "ice"}
]}"#;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

struct Map {
    width: usize,
    height: usize,
    rgb: Vec<u8>,
}

impl Map {
    fn drawn(home: &Home, flags: &str) -> Self {
        home.printed(&format!("survey {flags} --map map.png"));
        let mut reader = png::Decoder::new(std::fs::File::open(home.path("map.png")).unwrap()).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        Self { width: frame.width as usize, height: frame.height as usize, rgb }
    }

    /// The columns at which row `y` has this colour.
    fn columns_of(&self, colour: glam::Vec3, y: usize) -> Vec<usize> {
        let pixel = |x: usize| glam::Vec3::from_array([0, 1, 2].map(|c| self.rgb[(y * self.width + x) * 3 + c].into()));
        (0..self.width).filter(|&x| pixel(x).abs_diff_eq(colour * 255.0, 2.0)).collect()
    }
}

#[test]
fn a_survey_tells_of_the_open_slope_and_its_parts_add_up() {
    let survey = json("survey --seed 7 --ground open --from 0 --to 6000 --json");
    assert_eq!(keys(&survey), FIELDS);
    assert!(survey["character"].is_null() && survey["places"].as_array().unwrap().is_empty());
    assert!((survey["mean_slope_deg"].as_f64().unwrap() - 23.0).abs() < 1.0);
    let regions = survey["regions"].as_array().unwrap();
    assert_eq!(keys(&regions[0]), "from_m kind rocks_per_chunk to_m trees_per_chunk");
    assert_eq!(regions[0]["kind"], "open_slopes");
    assert!(regions.windows(2).all(|pair| pair[0]["to_m"] == pair[1]["from_m"]));
    assert!((17.0..23.0).contains(&regions[0]["trees_per_chunk"].as_f64().unwrap()));
    assert_eq!(keys(&survey["lifts"][0]), "from_m to_m");

    let halves = ["--from 0 --to 2933", "--from 2933 --to 6000"]
        .map(|stretch| json(&format!("survey --seed 7 --ground open {stretch} --json")));
    for count in ["kickers", "rails", "hikers"] {
        let whole = survey[count].as_u64().unwrap();
        assert!(whole > 0 && whole == halves.iter().map(|half| half[count].as_u64().unwrap()).sum::<u64>(), "{count}");
    }
}

#[test]
fn a_surveys_map_is_a_png_with_a_pixel_to_the_metre() {
    let map = Map::drawn(&Home::new(), "--seed 7 --from 1000000 --to 1000300");
    assert_eq!((map.width, map.height), (560, 300));
}

#[test]
fn a_survey_of_the_shaped_mountain_gives_its_character_its_places_in_order_and_a_wider_pitch() {
    let survey = json("survey --seed 7 --from 0 --to 4000 --json");
    assert_eq!(keys(&survey), FIELDS);
    assert_eq!(survey["character"], Mountain::new(Seed(7)).terrain().character().unwrap().id());
    let places = survey["places"].as_array().unwrap();
    assert!(places.len() >= 10 && places.windows(2).all(|pair| number(&pair[0]["to_m"]) <= number(&pair[1]["from_m"])));
    for place in places {
        assert_eq!(keys(place), "fork from_m kind to_m");
        let kind = PlaceKind::all().find(|kind| place["kind"] == kind.id()).unwrap();
        assert_eq!(place["fork"], kind.is_fork());
    }
    let inside = number(&places[3]["from_m"]) + 10.0;
    let part = json(&format!("survey --seed 7 --from {inside} --to {} --json", inside + 10.0));
    assert_eq!(part["places"].as_array().unwrap()[..], places[3..4]);

    let open = json("survey --seed 7 --ground open --from 0 --to 4000 --json");
    assert!(number(&survey["pitch_deg"]["min"]) < number(&open["pitch_deg"]["min"]));
    assert!(number(&survey["pitch_deg"]["max"]) > number(&open["pitch_deg"]["max"]));
}

#[test]
fn a_survey_of_a_course_measures_along_its_run() {
    let home = Home::new();
    home.write("c.json", COURSE);
    let survey = |flags| {
        serde_json::from_str::<Value>(&home.printed(&format!("survey --course c.json {flags} --json"))).unwrap()
    };
    let is_near = |value: &Value, wanted: f64| (number(value) - wanted).abs() < 0.3;
    let whole = survey("");
    assert_eq!(keys(&whole), FIELDS);
    assert!(is_near(&whole["pitch_deg"]["min"], 8.0) && is_near(&whole["pitch_deg"]["max"], 20.0), "{whole}");
    assert!((number(&whole["ice_fraction"]) - 111.5 / 400.0).abs() < 0.01, "{whole}");
    assert_eq!(whole, survey("--from 0 --to 2000"));
    for flags in ["--from 120 --to 270", "--from 120 --to 125"] {
        let bend = survey(flags);
        assert!(is_near(&bend["mean_slope_deg"], 8.0) && is_near(&bend["pitch_deg"]["max"], 8.0), "{bend}");
    }
    assert!(home.refusal("survey --course c.json --from 500").contains("above the course's finish, at 400 m"));

    let map = Map::drawn(&home, "--course c.json");
    // The hairpin is 120 m across and a little more for the easing into it, and each margin is 80 m.
    assert!((280..=284).contains(&map.width), "{}", map.width);
    let legs: Vec<usize> = map.columns_of(SIGNAL, 140);
    assert!(legs.len() >= 4 && legs[legs.len() - 1] - legs[0] > 120, "both legs have edges: {legs:?}");
}

#[test]
fn a_map_follows_the_run_round_its_bends_and_brackets_and_labels_each_place() {
    let mountain = Mountain::new(Seed(7));
    let map = Map::drawn(&Home::new(), "--seed 7 --from 0 --to 2000");
    let middle = |depth: usize| (mountain.point(Fx::int(depth as i32), Fx::ZERO).x.round() + 280) as usize;
    let dashed: Vec<usize> = (2..2000).step_by(10).collect();
    assert!(dashed.iter().any(|&depth| middle(depth).abs_diff(280) > 30), "the run leaves the straight corridor");
    let has_both_edges = |&&depth: &&usize| {
        let edges = map.columns_of(SIGNAL, depth);
        edges.iter().any(|&x| x < middle(depth)) && edges.iter().any(|&x| x > middle(depth))
    };
    // A tree may hide a dash.
    assert!(dashed.iter().filter(has_both_edges).count() * 10 > dashed.len() * 8);

    for place in mountain.terrain().places(Fx::ZERO, Fx::int(2000)) {
        let top = place.from.round() as usize;
        let bottom = place.to.round().min(2000) as usize;
        assert!((top..bottom).all(|depth| map.columns_of(NIGHT, depth).contains(&10)), "{place:?}");
        assert!(map.columns_of(NIGHT, top.midpoint(bottom) - 10).len() > 40, "{place:?} has no label");
    }
}
