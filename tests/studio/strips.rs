//! Strips of frames of each thing that a rider does, for judging motion. Each is a real ride: a bot gets up to speed,
//! and then a script of inputs takes over.

use crate::scene::LEAD_IN;
use crate::sheets::save_frames;
use crate::take::Take;
use anyhow::{Context, Result, ensure};
use powderline_sim::rider::{Flag, LandingGrade, RiderMode};
use powderline_sim::tuning::{COUNTDOWN_TICKS, LOAD_TICKS};
use powderline_sim::{
    Button, EventKind, Ground, GroundSpec, Input, Length, Look, MAX_RIDERS, Pilot, Race, RaceSetup, Rules, Seed, step,
};
use powderline_view::{FrameContents, Framing, Quality, Renderer};
use std::path::PathBuf;

const FRAMES: u32 = 8;
/// A script is first tried this many ticks after "go", and then again every so many more.
const FIRST_TAKEOVER: u32 = 330;
const TAKEOVER_STEP: u32 = 23;
/// A script whose moment has not come after this many ticks has failed.
const LONGEST_SCRIPT: u32 = 240;
/// A carve is set up by one the other way, of this many ticks.
const SET_UP_TICKS: u32 = 24;
/// A ride in which one of these comes first shows something else.
const DISTRACTIONS: [EventKind; 5] =
    [EventKind::Rail, EventKind::Glance, EventKind::Stun, EventKind::NearMiss, EventKind::Brush];

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
    /// Render only the strips whose names hold one of these comma-separated parts
    #[arg(long, default_value = "")]
    only: String,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "medium")]
    quality: Quality,
    /// Pixels across each frame
    #[arg(long, default_value_t = 240, value_parser = clap::value_parser!(i32).range(64..=1024))]
    pub size: i32,
    /// Instead of each strip's own spacing; 1 gives consecutive frames at 60 a second
    #[arg(long)]
    ticks_apart: Option<u32>,
    /// Instead of each strip's own angle: degrees round the rider from behind
    #[arg(long, allow_hyphen_values = true)]
    angle: Option<f32>,
    /// Film with the chase camera
    #[arg(long, conflicts_with = "angle")]
    chase: bool,
}

struct Strip {
    name: &'static str,
    script: Script,
    moment: Moment,
    /// How long before the moment it begins.
    ticks_early: u32,
    ticks_apart: u32,
    /// Round the rider from behind, towards their heels.
    degrees: f32,
}

#[derive(Clone, Copy)]
enum Script {
    /// To the right, or to the left.
    Carve(i32),
    /// A full pop, and then this input over these ticks of the flight.
    Jump { input: Input, from: u32, to: u32 },
    /// The bot rides on.
    Finish,
}

#[derive(Clone, Copy)]
enum Moment {
    /// The script turns in.
    Turn,
    Event(EventKind),
    Landing(LandingGrade),
}

/// A script, and the tick at which it takes over.
#[derive(Clone, Copy)]
struct Ride {
    script: Script,
    takeover: u32,
}

fn strips() -> Vec<Strip> {
    use Moment::{Event, Landing, Turn};
    let strip = |name, script, moment, [ticks_early, ticks_apart]: [u32; 2], degrees| Strip {
        name,
        script,
        moment,
        ticks_early,
        ticks_apart,
        degrees,
    };
    let grabbing = Input::NONE.with(Button::Grab, true);
    let grab = |name, input, degrees| {
        strip(name, Script::Jump { input, from: 6, to: 36 }, Event(EventKind::Jump), [0, 6], degrees)
    };
    let straight_air = Script::Jump { input: Input::NONE, from: 0, to: 0 };
    let late_spin = |from| Script::Jump { input: Input::NONE.steering(Input::STEER_STEPS), from, to: u32::MAX };
    vec![
        strip("toe-side carve", Script::Carve(1), Turn, [0, 5], -35.0),
        strip("heel-side carve", Script::Carve(-1), Turn, [0, 5], 35.0),
        strip("pop", straight_air, Event(EventKind::Jump), [12, 4], -80.0),
        grab("indy grab", grabbing, -100.0),
        grab("melon grab", grabbing.steering(-1), 70.0),
        grab("weddle grab", grabbing.steering(1), -90.0),
        grab("nose grab", grabbing.with(Button::Tuck, true), -90.0),
        grab("tail grab", grabbing.with(Button::Brake, true), -90.0),
        strip("stomp", straight_air, Landing(LandingGrade::Perfect), [10, 5], -120.0),
        strip("sketchy landing", late_spin(30), Landing(LandingGrade::Sketchy), [4, 8], -70.0),
        strip("tumble", late_spin(30), Landing(LandingGrade::Wipeout), [0, 11], -100.0),
        strip("celebration", Script::Finish, Event(EventKind::Finish), [0, 21], 170.0),
    ]
}

/// One PNG, with a row for each strip.
pub async fn render(renderer: &mut Renderer, options: &Options) -> Result<()> {
    let ground = GroundSpec::Mountain(Length::CHOICES[0]);
    let setup = RaceSetup::new(Seed(options.seed), ground, Rules::RACE).with_bots(1, Pilot::Hard);
    let mut frames = Vec::new();
    for (number, strip) in strips().iter().enumerate() {
        if !options.only.split(',').any(|part| strip.name.contains(part)) {
            continue;
        }
        let (ride, moment) = find(&setup, strip).with_context(|| format!("no ride shows a {}", strip.name))?;
        println!("{}: at tick {moment}", strip.name);
        let mut take = Take::new(setup.clone(), Some(ride.until(&setup, moment - strip.ticks_early - LEAD_IN)));
        take.dress(Look::HOUSE[number % Look::HOUSE.len()]);
        take.quality = options.quality;
        take.framing =
            if options.chase { Framing::Chase } else { Framing::Portrait(options.angle.unwrap_or(strip.degrees)) };
        for frame in 0..FRAMES {
            let ticks = if frame == 0 { LEAD_IN } else { options.ticks_apart.unwrap_or(strip.ticks_apart) };
            take.roll_with(renderer, ticks, |race| ride.input(race));
            renderer.draw(&FrameContents { hud: None, ..take.picture() }, 0.0);
            frames.push(renderer.read_pixels());
            macroquad::window::next_frame().await;
        }
    }
    ensure!(!frames.is_empty(), "no strip has such a name");
    save_frames(&frames, FRAMES as usize, &options.file)
}

/// The first ride in which the strip's moment comes, and its tick.
fn find(setup: &RaceSetup, strip: &Strip) -> Option<(Ride, u32)> {
    let built = setup.build_ground();
    let mut race = setup.start(&built);
    while !race.is_over() {
        let since_first = race.tick().checked_sub(COUNTDOWN_TICKS + FIRST_TAKEOVER);
        let rider = &race.riders()[0];
        // A rider who is switch has their toes to the other side.
        let is_ready = rider.mode() == RiderMode::Carve && !rider.is(Flag::Switch);
        let is_due = since_first.is_some_and(|ticks| ticks % TAKEOVER_STEP == 0);
        if is_due && (is_ready || matches!(strip.script, Script::Finish)) {
            let ride = Ride { script: strip.script, takeover: race.tick() };
            if let Some(tick) = ride.tick_of(strip.moment, race, built.ground()) {
                return Some((ride, tick));
            }
        }
        step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    None
}

impl Ride {
    fn input(self, race: &Race) -> Input {
        let Some(ticks) = race.tick().checked_sub(self.takeover) else { return Input::AUTOPILOT };
        let rider = &race.riders()[0];
        match self.script {
            Script::Carve(side) if ticks < SET_UP_TICKS => Input::NONE.steering(-side * Input::STEER_STEPS / 2),
            Script::Carve(side) => Input::NONE.steering(side * Input::STEER_STEPS),
            Script::Jump { .. } if ticks <= LOAD_TICKS => Input::NONE.with(Button::Jump, true),
            Script::Jump { input, from, to }
                if rider.mode() == RiderMode::Air && (from..to).contains(&rider.mode_ticks) =>
            {
                input
            }
            Script::Jump { .. } => Input::NONE,
            Script::Finish => Input::AUTOPILOT,
        }
    }

    fn step(self, race: &mut Race, ground: &dyn Ground) {
        let input = self.input(race);
        step(race, ground, &[input; MAX_RIDERS]);
    }

    fn until(self, setup: &RaceSetup, tick: u32) -> Race {
        let built = setup.build_ground();
        let mut race = setup.start(&built);
        while race.tick() < tick {
            self.step(&mut race, built.ground());
        }
        race
    }

    /// Rides on from the takeover. Only the first landing counts, since the script is for one flight.
    fn tick_of(self, moment: Moment, mut race: Race, ground: &dyn Ground) -> Option<u32> {
        for _ in 0..LONGEST_SCRIPT {
            let told = race.events().count();
            self.step(&mut race, ground);
            for event in race.events().since(told) {
                match moment {
                    Moment::Event(kind) if event.kind() == kind => return Some(race.tick()),
                    Moment::Landing(grade) if event.kind() == EventKind::Landing => {
                        return (event.grade() == grade).then_some(race.tick());
                    }
                    _ if DISTRACTIONS.contains(&event.kind()) => return None,
                    _ => {}
                }
            }
            if matches!(moment, Moment::Turn) && race.riders()[0].mode() != RiderMode::Carve {
                return None;
            }
            if matches!(moment, Moment::Turn) && race.tick() == self.takeover + 3 * SET_UP_TICKS {
                return Some(self.takeover + SET_UP_TICKS);
            }
        }
        None
    }
}
