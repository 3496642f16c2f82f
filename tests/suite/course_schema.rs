//! The course file's schema and its manual say what the parser does.

use crate::support::*;
use powderline_sim::course::limits::*;
use powderline_sim::course::{CourseDesign, CourseError};
use powderline_sim::*;
use serde_json::{Value, json};

const SCHEMA: &str = include_str!("../../assets/courses/course.schema.json");
const MANUAL: &str = include_str!("../../docs/courses.md");

/// Each kind of object: where the schema describes it, and where the sample holds one.
const OBJECTS: [(&str, &str); 8] = [
    ("", ""),
    ("/$defs/medals", "/medals"),
    ("/$defs/section", "/sections/0"),
    ("/$defs/rock", "/sections/1/rocks/0"),
    ("/$defs/row", "/sections/1/coins/0"),
    ("/$defs/kicker", "/sections/1/kickers/0"),
    ("/$defs/rail", "/sections/1/rails/0"),
    ("/$defs/tree", "/sections/1/trees/0"),
];

/// Reads a sample in which the object at `place` has `value` at `key`.
fn read_with(place: &str, key: &str, value: Value) -> Result<CourseDesign, CourseError> {
    let mut file = json!({
        "name": "Sample",
        "medals": { "gold": 1, "silver": 3600, "bronze": 3600 },
        "sections": [
            { "right": 20, "radius": 100 },
            {
                "length": 2000, "rocks": [{ "at": 50 }], "coins": [{ "at": 10 }],
                "kickers": [{ "at": 100 }], "rails": [{ "at": 200 }], "trees": [{ "at": 300 }],
            },
        ],
    });
    let object = file.pointer_mut(place).unwrap();
    match key {
        "length" if object.get("at").is_none() => *object = json!({}),
        "left" => object["right"] = Value::Null,
        _ => {}
    }
    object[key] = value;
    CourseDesign::from_json(&file.to_string())
}

/// Every key in the schema: the place of its object in the sample, its name, its rules and whether it is required.
fn keys() -> Vec<(&'static str, String, Value, bool)> {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    let mut keys = Vec::new();
    for (definition, place) in OBJECTS {
        let object = schema.pointer(definition).unwrap();
        assert_eq!(object["additionalProperties"], false);
        for (key, rules) in object["properties"].as_object().unwrap() {
            let required = object["required"].as_array().is_some_and(|required| required.contains(&json!(key)));
            keys.push((place, key.clone(), rules.clone(), required));
        }
    }
    keys
}

/// The words that a refusal lists between `before` and `after`, sorted.
fn listed(error: CourseError, before: &str, after: &str) -> Vec<String> {
    let list = error.cause.split_once(before).unwrap().1.split(after).next().unwrap();
    let mut words: Vec<String> = list.split(", ").map(Into::into).collect();
    words.sort();
    words
}

#[test]
fn the_schema_and_the_manual_have_the_parser_s_keys_and_words() {
    let keys = keys();
    for (_, place) in OBJECTS {
        let mut described: Vec<String> = keys.iter().filter(|key| key.0 == place).map(|key| key.1.clone()).collect();
        described.sort();
        assert_eq!(described, listed(read_with(place, "?", json!(1)).unwrap_err(), "the keys here are ", "\n"));
    }
    for (place, key, rules, _) in keys {
        assert!(MANUAL.contains(&format!("`{key}`")), "the manual leaves out {key}");
        if let Ok(mut words) = serde_json::from_value::<Vec<String>>(rules["enum"].clone()) {
            words.sort();
            assert_eq!(words, listed(read_with(place, &key, json!("?")).unwrap_err(), "one of ", ", and found"));
        }
    }
}

#[test]
fn the_schema_has_the_parser_s_types_limits_defaults_and_required_keys() {
    for (place, key, rules, required) in keys() {
        let read = |value: Value| read_with(place, &key, value);
        let cause =
            |value: Value| read(value).err().filter(|error| error.path.ends_with(&key)).map(|error| error.cause);
        let is_missing = read(Value::Null).is_err_and(|error| error.cause == format!("\"{key}\" is missing"));
        assert_eq!(is_missing, required, "{key}");
        let wanted = match rules["type"].as_str() {
            Some("number" | "integer") => "a number",
            Some("string") => "text",
            Some("array") => "a list",
            _ => "",
        };
        assert!(cause(json!(true)).unwrap().starts_with(&format!("expected {wanted}")), "{key}");
        if !rules["default"].is_null() {
            assert_eq!(read(rules["default"].clone()).unwrap(), read(Value::Null).unwrap(), "{key}");
        }
        let nudge = if rules["type"] == "integer" { 1.0 } else { 0.01 };
        for (bound, way) in [("minimum", -nudge), ("maximum", nudge)] {
            let Some(limit) = rules[bound].as_f64() else { continue };
            assert!(cause(json!(limit + way)).is_some(), "{key} is taken past its {bound}");
            assert!(
                cause(json!(limit)).is_none_or(|cause| !cause.contains("outside")),
                "{key} is refused at its {bound}"
            );
        }
        if let Some(most) = rules["maxLength"].as_u64() {
            let [at_limit, past] = [most, most + 1].map(|count| read(json!("é".repeat(count as usize))));
            assert!(at_limit.is_ok() && past.is_err(), "{key}");
        }
        let counts = [
            ("sections", MAX_SECTIONS),
            ("rocks", MAX_ROCKS),
            ("coins", MAX_COINS),
            ("kickers", MAX_KICKERS),
            ("rails", MAX_RAILS),
            ("trees", MAX_TREES),
        ];
        assert_eq!(
            rules["maxItems"].as_u64(),
            counts.iter().find(|(list, _)| *list == key).map(|&(_, most)| most as u64)
        );
    }
}

#[test]
fn the_manual_s_courses_are_read_and_the_hard_bot_finishes_them() {
    let examples: Vec<&str> = MANUAL.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let design = CourseDesign::from_json(example).unwrap();
        let gold = design.medals.map(|medals| f64::from(medals.gold) / 1000.0);
        let spec = GroundSpec::Course(design.into());
        let built = spec.build(Seed(0));
        let time = seconds(&run_out(built.ground(), start(&spec, &built, Seed(0), &[Pilot::Hard]))).unwrap();
        expect("seconds", time, 10.0..=gold.unwrap_or(60.0));
    }
}
