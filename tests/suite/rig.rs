//! What the tests ride on, and how they read it.

pub use powderline_fixtures::Strip;
use powderline_sim::course::CourseDesign;
use powderline_sim::mountain::GRADE;
use powderline_sim::rider::RiderMode;
use powderline_sim::*;
use std::sync::Arc;

pub fn real(value: Fx) -> f64 {
    value.bits() as f64 / 65536.0
}

pub fn fixed(value: f64) -> Fx {
    Fx::from_bits((value * 65536.0).round() as i64)
}

pub fn at(x: f64, z: f64) -> Vec2 {
    Vec2::new(fixed(x), fixed(z))
}

pub fn metres(length: u32) -> Length {
    Length::try_from(length).unwrap()
}

pub fn hold(buttons: &[Button]) -> Input {
    buttons.iter().fold(Input::NONE, |input, &button| input.with(button, true))
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    assert!(count > 0, "nothing was measured");
    sum / f64::from(count)
}

/// Prints a figure, for `--nocapture`, and checks it.
#[track_caller]
pub fn expect(what: &str, value: f64, range: std::ops::RangeInclusive<f64>) {
    println!("{what}: {value:.3}");
    assert!(range.contains(&value), "{what} is {value:.3}, outside {range:?}");
}

/// The time that this thread spends on `work`. Unlike the clock's, it does not grow on a busy machine.
pub fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let began = cpu_time::ThreadTime::now();
    work();
    began.elapsed().as_secs_f64()
}

/// Even snow at the mountain's pitch.
pub fn slope() -> Strip {
    Strip::new(GRADE)
}

/// Something standing on `strip`.
pub fn stand(strip: &mut Strip, kind: ObstacleKind, x: f64, z: f64, radius: f64, height: f64) {
    let foot = at(x, z).at_height(strip.patch(at(x, z)).height);
    strip.obstacles.push(Obstacle {
        foot,
        radius: fixed(radius),
        height: fixed(height),
        span: Vec2::ZERO,
        kind,
        look: 0,
    });
}

/// The files of the five stages.
pub const STAGES: [&str; 5] = [
    include_str!("../../assets/courses/1-first-tracks.json"),
    include_str!("../../assets/courses/2-rock-garden.json"),
    include_str!("../../assets/courses/3-glacier.json"),
    include_str!("../../assets/courses/4-giants-stairs.json"),
    include_str!("../../assets/courses/5-the-serpent.json"),
];

pub fn stage(index: usize) -> Arc<CourseDesign> {
    CourseDesign::from_json(STAGES[index]).unwrap().into()
}

/// A course file that has these sections.
pub fn course_file(sections: &str) -> String {
    format!(r#"{{ "name": "Test", "sections": [{sections}] }}"#)
}

#[track_caller]
pub fn course(sections: &str) -> Course {
    Course::new(CourseDesign::from_json(&course_file(sections)).unwrap().into())
}

/// A rider who is going straight down the track, with `crates` bolted on.
pub fn on_track(ground: &dyn Ground, progress: f64, offset: f64, speed: f64, crates: u32) -> Rider {
    let at = ground.point(fixed(progress), fixed(offset));
    let mut rider = Rider::moving(ground, at, ground.track(at).forward, fixed(speed));
    rider.crates = crates;
    rider
}

/// A race by the ground's usual rules: a lone rider on a course rides it as a stage.
pub fn start(spec: &GroundSpec, built: &BuiltGround, seed: Seed, pilots: &[Pilot]) -> Race {
    let is_stage = matches!(spec, GroundSpec::Course(_)) && pilots.len() == 1;
    let rules = if is_stage { Rules::STAGE } else { spec.race_rules() };
    RaceSetup::new(seed, spec.clone(), rules).with_pilots(pilots).start(built)
}

/// A whole race on autopilot.
pub fn ride_out(ground: &dyn Ground, seed: u64, length: u32, pilots: &[Pilot]) -> Race {
    run_out(ground, Race::new(ground, Seed(seed), metres(length), pilots))
}

/// The rest of a race, on autopilot.
pub fn run_out(ground: &dyn Ground, mut race: Race) -> Race {
    while !race.is_over() {
        step(&mut race, ground, &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    race
}

/// The first rider's finishing time in seconds, if they finished.
pub fn seconds(race: &Race) -> Option<f64> {
    race.runs()[0].finish().map(|ticks| real(ticks) / 60.0)
}

/// One rider, dropped in at speed, with all that has happened to them.
pub struct Solo<'a> {
    pub ground: &'a dyn Ground,
    pub race: Race,
    pub events: Vec<Event>,
}

impl<'a> Solo<'a> {
    pub fn new(ground: &'a dyn Ground, from: Vec2, degrees: f64, speed: f64) -> Self {
        Self::piloted(ground, Pilot::Idle, Rider::moving(ground, from, fixed(degrees / 360.0), fixed(speed)))
    }

    pub fn piloted(ground: &'a dyn Ground, pilot: Pilot, rider: Rider) -> Self {
        let seed = Seed(rider.footing.height.bits().cast_unsigned());
        let mut race = Race::new(ground, seed, metres(Length::MAX), &[pilot]);
        race.drop_in(ground, 0, rider);
        Self { ground, race, events: Vec::new() }
    }

    /// Alone at the countdown of a venue.
    pub fn starting(venue: &GroundSpec, place: &'a BuiltGround, pilot: Pilot) -> Self {
        Self { ground: place.ground(), race: start(venue, place, Seed(0), &[pilot]), events: Vec::new() }
    }

    pub fn run(&self) -> &Run {
        &self.race.runs()[0]
    }

    pub fn track(&self) -> TrackPosition {
        self.ground.track(self.rider().position.level())
    }

    pub fn rider(&self) -> &Rider {
        &self.race.riders()[0]
    }

    pub fn speed(&self) -> f64 {
        real(self.rider().speed())
    }

    pub fn degrees(&self) -> f64 {
        real(self.rider().course) * 360.0
    }

    pub fn tick(&mut self, input: Input) {
        let seen = self.race.events().count();
        step(&mut self.race, self.ground, &[input; MAX_RIDERS]);
        self.events.extend(self.race.events().since(seen));
    }

    pub fn hold(&mut self, input: Input, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.tick(input));
        self
    }

    /// Holds `input` until `done`, and returns the ticks that took.
    #[track_caller]
    pub fn until(&mut self, input: Input, done: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..3600 {
            if done(self) {
                return ticks;
            }
            self.tick(input);
        }
        panic!("still waiting after a minute: {:?}", self.rider());
    }

    /// Holds `input` until the rider is out of the air.
    pub fn land(&mut self, input: Input) -> u32 {
        self.until(input, |solo| solo.rider().mode() != RiderMode::Air)
    }

    /// Pops a full jump.
    pub fn jump(&mut self) -> &mut Self {
        self.hold(hold(&[Button::Jump]), 32).hold(Input::NONE, 1)
    }

    /// Changes the rider in mid-run.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Rider)) -> &mut Self {
        let mut rider = *self.rider();
        change(&mut rider);
        self.race.drop_in(self.ground, 0, rider);
        self
    }

    pub fn all(&self, kind: EventKind) -> Vec<Event> {
        self.events.iter().copied().filter(|event| event.kind() == kind).collect()
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.all(kind).len()
    }
}

/// A ground with nothing standing on it, and the snow that the function gives.
pub struct Bare<G, F>(pub G, pub F);

impl<G: Ground, F: Fn(&G, Vec2) -> SnowSample> Ground for Bare<G, F> {
    fn patch(&self, at: Vec2) -> SnowSample {
        self.1(&self.0, at)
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
    fn obstacles(&self, _: Area, _: u32, _: &mut dyn FnMut(&Obstacle)) {}
    fn features(&self, _: Area, _: &mut dyn FnMut(&Feature)) {}
}
