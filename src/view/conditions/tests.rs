use super::*;
use powderline_sim::course::CourseDesign;

/// Every time in every weather, on seeds that have every kind of night.
fn every_mood() -> impl Iterator<Item = Conditions> {
    let named = TimeOfDay::ALL.into_iter().flat_map(|time| Weather::ALL.map(|weather| (time, weather)));
    named
        .flat_map(|(time, weather)| (1..=8).map(move |seed| Conditions::of(Seed(seed)).with(Some(time), Some(weather))))
}

fn down_the_run(conditions: Conditions) -> impl Iterator<Item = Daylight> {
    (0..4000).step_by(10).map(move |metres| conditions.daylight_at(metres as f32))
}

#[test]
fn no_weather_hides_the_next_two_seconds() {
    const TWO_SECONDS_IN_METRES: f32 = 70.0;
    let hidden = |light: Daylight| {
        let mist = light.mist_profile();
        1.0 - 1.0 / (1.0 + (TWO_SECONDS_IN_METRES - mist.clear_within).max(0.0) * mist.density)
    };
    let worst = every_mood().flat_map(down_the_run).map(hidden).fold(0.0, f32::max);
    assert!(worst < 0.4, "the mist hides {worst} of what is 70 m ahead");
    assert!(worst > 0.2, "the thickest mist was not met");
}

#[test]
fn the_shape_of_the_snow_shows_in_every_light_even_between_the_lamps() {
    for conditions in every_mood() {
        for light in down_the_run(conditions) {
            let contrast = (light.sunlit - light.shade).element_sum() / 3.0;
            assert!(contrast > 0.17, "{conditions:?} has a contrast of {contrast}");
        }
    }
}

#[test]
fn the_weather_changes_smoothly_along_a_run_and_the_sun_stays_where_its_shadows_were_baked() {
    for conditions in every_mood() {
        let lights: Vec<Daylight> = down_the_run(conditions).collect();
        for pair in lights.windows(2) {
            assert_eq!(pair[0].sun, pair[1].sun);
            assert!((pair[0].mist - pair[1].mist).abs() < 0.1, "{conditions:?}");
            assert!(pair[0].sunlit.distance(pair[1].sunlit) < 0.02, "{conditions:?}");
        }
    }
}

#[test]
fn the_stages_have_every_time_of_day_and_every_weather() {
    let stages = powderline_assets::STAGES.map(|json| {
        let ground = GroundSpec::Course(CourseDesign::from_json(json).unwrap().into());
        Conditions::of_race(&ground, Seed(0))
    });
    assert!(TimeOfDay::ALL.iter().all(|&time| stages.iter().any(|stage| stage.time == time)));
    assert!(Weather::ALL.iter().all(|&weather| stages.iter().any(|stage| stage.weather == weather)));
}

#[test]
fn seeds_deal_every_time_in_every_weather() {
    let dealt: Vec<Conditions> = (0..500).map(|seed| Conditions::of(Seed(seed))).collect();
    for mood in every_mood() {
        assert!(dealt.iter().any(|other| other.time == mood.time && other.weather == mood.weather), "{mood:?}");
    }
}

#[test]
fn a_time_and_a_weather_can_be_named_and_a_wrong_name_lists_the_right_ones() {
    let named = Conditions::of(Seed(1)).with("golden".parse().ok(), "snow".parse().ok());
    assert_eq!(named.describe(), "golden hour, snow");
    assert_eq!("teatime".parse::<TimeOfDay>(), Err("a time is morning, noon, golden, dusk or night"));
    assert_eq!("rain".parse::<Weather>(), Err("the weather is clear, cloudy or snow"));
}
