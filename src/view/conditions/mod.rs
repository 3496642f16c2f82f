//! The light and the weather of a race, as one value that the seed chooses. They are only seen and heard: nothing
//! here reaches the simulation.

mod daylight;
mod moods;
#[cfg(test)]
mod tests;

pub use daylight::Daylight;
pub use powderline_sim::{TimeOfDay, Weather};

use crate::math::CosmeticRng;
use powderline_sim::{GroundSpec, Rng, Seed};

/// The light and the weather of one race. [`daylight_at`](Self::daylight_at) says how they look at each point of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    pub time: TimeOfDay,
    pub weather: Weather,
    /// What lights the sky, if the time is night.
    pub night_sky: NightSky,
    /// Morning, the golden hour and dusk each have two palettes. This picks the second.
    pub alternative_palette: bool,
    /// The side of the fall line that the sun is on: -1 for the left and 1 for the right.
    pub sun_side: f32,
    /// From 0 in still air to 1 in a gale. It blows from the sun's side.
    pub wind: f32,
    /// How many metres down the run the middle of a layer of cloud lies, if the weather is cloudy.
    pub cloud_layer_at: f32,
}

/// The run is floodlit under all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NightSky {
    Stars,
    Moon,
    Aurora,
}

// Each choice has a random stream of its own. These ones give each of the first five stages a different mood.
const TIME_STREAM: i32 = -103707;
const WEATHER_STREAM: i32 = -206;
const NIGHT_SKY_STREAM: i32 = -66;
const DETAILS_STREAM: i32 = -1;

impl Conditions {
    /// Those of a mountain's seed.
    pub fn of(seed: Seed) -> Self {
        use {NightSky::*, TimeOfDay::*, Weather::*};
        const CLOUD_LAYER_METRES: std::ops::Range<f32> = 420.0..760.0;

        let stream = |key| Rng::new(seed.0).fork(key);
        let mut rng = CosmeticRng::new(stream(DETAILS_STREAM).roll());
        Self {
            time: weighted(stream(TIME_STREAM), &[(Morning, 6), (Noon, 4), (GoldenHour, 5), (Dusk, 3), (Night, 2)]),
            weather: weighted(stream(WEATHER_STREAM), &[(Clear, 11), (Cloudy, 5), (Snow, 4)]),
            night_sky: weighted(stream(NIGHT_SKY_STREAM), &[(Stars, 1), (Moon, 1), (Aurora, 1)]),
            sun_side: rng.jitter(1.0).signum(),
            wind: rng.unit(),
            cloud_layer_at: rng.within(CLOUD_LAYER_METRES),
            alternative_palette: rng.chance(0.5),
        }
    }

    /// Those of a race on any ground. A course may name its own time and weather.
    pub fn of_race(ground: &GroundSpec, seed: Seed) -> Self {
        let dealt = Self::of(scenery_seed(ground, seed));
        match ground {
            GroundSpec::Course(design) => dealt.with(design.time, design.weather),
            _ => dealt,
        }
    }

    /// The same, but for whichever of the time and the weather is named outright.
    #[must_use]
    pub fn with(self, time: Option<TimeOfDay>, weather: Option<Weather>) -> Self {
        Self { time: time.unwrap_or(self.time), weather: weather.unwrap_or(self.weather), ..self }
    }

    /// For the studio's captions, such as "dusk" or "night, snow".
    pub fn describe(&self) -> String {
        match self.weather {
            Weather::Clear => self.time.name().into(),
            weather => format!("{}, {}", self.time.name(), weather.name()),
        }
    }
}

/// The seed of the light, the woods and the ranges. A designed course names its own.
pub(crate) fn scenery_seed(ground: &GroundSpec, seed: Seed) -> Seed {
    match ground {
        GroundSpec::Course(design) => design.seed(),
        _ => seed,
    }
}

/// One of the choices, each as likely as its weight.
fn weighted<T: Copy>(mut rng: Rng, choices: &[(T, u32)]) -> T {
    let mut roll = rng.below(choices.iter().map(|(_, weight)| weight).sum());
    for &(choice, weight) in choices {
        if roll < weight {
            return choice;
        }
        roll -= weight;
    }
    unreachable!("the roll is less than the sum of the weights")
}
