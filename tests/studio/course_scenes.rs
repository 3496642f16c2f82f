//! The moments that are shot on courses.

use crate::scene::{Film, LEAD_IN, Scene};
use powderline_sim::course::CourseDesign;
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::{COUNTDOWN_TICKS, MAX_CRATES};
use powderline_sim::{BuiltGround, Course, Fx, GroundSpec, Pilot, Race, Surface, fx};
use powderline_view::conditions::TimeOfDay;
use powderline_view::{Framing, Quality, real};

fn scene(name: &str, ground: &GroundSpec, moment: impl Fn(&Race, &Course) -> bool + 'static) -> Scene {
    let moment =
        move |race: &Race, built: &BuiltGround| matches!(built, BuiltGround::Course(course) if moment(race, course));
    let pilots = if *ground == GroundSpec::Derby { vec![Pilot::Hard, Pilot::Rival] } else { vec![Pilot::Hard] };
    Scene::new(name, ground.clone(), pilots, moment)
}

/// Whether `progress` lies this many metres ahead of the rider, to within two.
fn ahead(race: &Race, progress: Fx, metres: f32) -> bool {
    (real(progress - race.runs()[0].progress) - metres).abs() < 2.0
}

/// Whether the rider is this many metres before a corner that turns right round.
fn before_hairpin(race: &Race, course: &Course, metres: f32) -> bool {
    course.corners().iter().any(|corner| corner.turn.abs() > fx!(120) && ahead(race, corner.from, metres))
}

fn crate_ahead(race: &Race, _: &Course) -> bool {
    race.riders()[0].crates >= 4
        && race.hype(0).hush == 0
        && race.riders()[0].mode() == RiderMode::Carve
        && !race.riders()[0].is(Flag::Switch)
        && race.crates().any(|thrown| ahead(race, thrown.progress, 24.0))
}

pub fn all() -> Vec<Scene> {
    let stage = |index: usize| {
        GroundSpec::Course(
            CourseDesign::from_json(powderline_assets::STAGES[index]).expect("the stages are tested").into(),
        )
    };
    let derby = |name: &str, time, moment: fn(&Race, &Course) -> bool| Scene {
        time: Some(time),
        ..scene(name, &GroundSpec::Derby, moment)
    };
    let laden = |race: &Race, _: &Course| {
        let rider = &race.riders()[0];
        rider.crates == MAX_CRATES && rider.mode() == RiderMode::Carve && real(rider.speed()) > 57.5
    };
    let won = |race: &Race, _: &Course| {
        let time = race.runs()[0].finish().filter(|_| race.standings()[0] == 0);
        time.is_some_and(|time| race.tick() > COUNTDOWN_TICKS + time.floor() as u32 + 100)
    };
    vec![
        scene("stage-1-sling", &stage(0), |race, _| race.tick() == LEAD_IN + 25),
        scene("stage-1-bends", &stage(0), |race, course| ahead(race, course.corners()[2].from, 10.0)),
        scene("stage-1-finish", &stage(0), |race, course| ahead(race, course.length(), 50.0)),
        scene("stage-2-rocks", &stage(1), |race, course| ahead(race, course.rocks()[2].progress, 16.0)),
        scene("stage-3-ice", &stage(2), |race, course| {
            let icy = |metres| course.station(race.runs()[0].progress + Fx::int(metres)).surface == Surface::Ice;
            !icy(0) && icy(2) && real(race.runs()[0].progress) > 300.0
        }),
        scene("stage-4-crest", &stage(3), |race, course| ahead(race, course.crests()[1], 22.0)),
        scene("stage-5-warning", &stage(4), |race, course| before_hairpin(race, course, 44.0)),
        scene("stage-6-kickers", &stage(5), |race, course| ahead(race, course.kickers()[1].progress, 20.0)),
        scene("stage-7-pipe", &stage(6), |race, course| ahead(race, course.corners()[1].from, 10.0)),
        derby("derby-gates", TimeOfDay::Dusk, |race, _| race.tick() == LEAD_IN + 25),
        derby("derby-crowd", TimeOfDay::Morning, crate_ahead),
        Scene { quality: Quality::Low, ..derby("derby-low", TimeOfDay::Morning, crate_ahead) },
        derby("derby-hairpin", TimeOfDay::GoldenHour, |race, course| {
            before_hairpin(race, course, 5.0) && race.riders()[0].crates > 3
        }),
        derby("derby-eight-crates", TimeOfDay::GoldenHour, laden),
        Scene { framing: Framing::Portrait(255.0), ..derby("derby-megaphone", TimeOfDay::Morning, won) },
        Scene {
            film: Some(Film { frames: 12, ticks_apart: 30, ticks_early: 0 }),
            ..derby("film-hairpin", TimeOfDay::Morning, |race, course| before_hairpin(race, course, 110.0))
        },
        Scene {
            film: Some(Film { frames: 24, ticks_apart: 240, ticks_early: 0 }),
            ..derby("film-heat", TimeOfDay::GoldenHour, |race, _| race.tick() > 400)
        },
        Scene {
            film: Some(Film { frames: 12, ticks_apart: 6, ticks_early: 0 }),
            ..scene("film-sling", &stage(0), |race, _| race.tick() == COUNTDOWN_TICKS - 10)
        },
    ]
}
