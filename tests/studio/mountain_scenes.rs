//! The moments that are shot on the mountain.

use crate::scene::{Film, LEAD_IN, Scene};
use powderline_sim::mountain::{ChunkId, Lift, Region, RegionKind};
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::{
    Area, BuiltGround, Button, Fx, Ground, GroundSpec, Length, Mountain, ObstacleKind, Pilot, Race, Rider, Surface,
    Vec2, fx,
};
use powderline_view::conditions::TimeOfDay::{self, Dusk, GoldenHour, Morning};
use powderline_view::conditions::Weather;
use powderline_view::hud::region_name;
use powderline_view::{Framing, Quality, real};

pub fn all() -> Vec<Scene> {
    [landscapes(), stills(), films()].into_iter().flatten().collect()
}

fn scene(name: &str, time: TimeOfDay, moment: impl Fn(&Rider, &Race, &Mountain) -> bool + 'static) -> Scene {
    let moment = move |race: &Race, ground: &BuiltGround| match ground {
        BuiltGround::Mountain(mountain) => moment(&race.riders()[0], race, mountain),
        _ => false,
    };
    Scene { time: Some(time), ..Scene::new(name, GroundSpec::Mountain(Length::CHOICES[2]), field(Pilot::Hard), moment) }
}

/// For what the shaped mountain keeps off its run, or far from it.
fn on_the_open_slope(scene: Scene) -> Scene {
    Scene { ground: GroundSpec::OpenSlope(Length::CHOICES[2]), ..scene }
}

/// The followed rider, and the rest.
fn field(pilot: Pilot) -> Vec<Pilot> {
    vec![pilot, Pilot::Hard, Pilot::Hard, Pilot::Hard, Pilot::Medium]
}

fn depth(rider: &Rider) -> f32 {
    real(rider.position.z)
}

fn ahead(rider: &Rider, metres: i32) -> Vec2 {
    rider.position.level() + rider.course.direction() * metres
}

fn cruising(rider: &Rider, mountain: &Mountain) -> bool {
    rider.mode() == RiderMode::Carve
        && [0, 5, 10, 15].iter().all(|&metres| mountain.surface(ahead(rider, metres)) != Surface::Ice)
}

fn carving(rider: &Rider, _: &Race, mountain: &Mountain) -> bool {
    cruising(rider, mountain)
        && depth(rider) > 200.0
        && real(rider.edge).abs() > 0.95
        && !rider.held.holds(Button::Tuck)
}

/// A portrait wants nobody else in front of the lens, and no tree's shade.
fn carving_alone(rider: &Rider, race: &Race, mountain: &Mountain) -> bool {
    let is_apart = |other: &Rider| (other.position - rider.position).length() > fx!(8);
    carving(rider, race, mountain) && race.riders()[1..].iter().all(is_apart) && is_clear_of_trees(rider, mountain)
}

fn is_clear_of_trees(rider: &Rider, mountain: &Mountain) -> bool {
    let view = Area::spanning(ahead(rider, 0), ahead(rider, 25)).grown(fx!(10));
    let mut trees = 0;
    mountain.obstacles(view, 0, &mut |obstacle| trees += u32::from(obstacle.kind == ObstacleKind::Pine));
    trees == 0
}

fn tricking(rider: &Rider, _: &Race, _: &Mountain) -> bool {
    rider.mode() == RiderMode::Air
        && rider.mode_ticks == 45
        && real(rider.clearance()) > 3.0
        && rider.held.holds(Button::Grab)
}

fn grinding(rider: &Rider, _: &Race, _: &Mountain) -> bool {
    rider.mode() == RiderMode::Grind && rider.mode_ticks == 22
}

fn crashing(rider: &Rider, race: &Race, _: &Mountain) -> bool {
    let struck = race.events().iter().all(|event| {
        event.rider() != 0 || event.kind() != powderline_sim::EventKind::Landing || event.tick + 30 < race.tick()
    });
    rider.mode() == RiderMode::Tumble && rider.mode_ticks == 16 && struck
}

fn in_moguls(rider: &Rider, _: &Race, mountain: &Mountain) -> bool {
    // A tree close ahead would hide them.
    cruising(rider, mountain)
        && [0, 25, 50].iter().all(|&metres| mountain.terrain().mogul_field(ahead(rider, metres)) == Fx::ONE)
        && Region::at(mountain.terrain(), rider.position.z).kind != RegionKind::Piste
        && is_clear_of_trees(rider, mountain)
}

fn on_open_snow(rider: &Rider, _: &Race, mountain: &Mountain) -> bool {
    depth(rider) > 260.0 && cruising(rider, mountain)
}

fn in_the_open(rider: &Rider, race: &Race, mountain: &Mountain) -> bool {
    on_open_snow(rider, race, mountain) && is_clear_of_trees(rider, mountain)
}

/// Each region, each time of day, each weather and each quality.
fn landscapes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    for (kind, time) in RegionKind::ALL.into_iter().zip([Morning, GoldenHour].into_iter().cycle()) {
        scenes.push(on_the_open_slope(scene(
            &format!("region-{}", region_name(kind).to_lowercase().replace(' ', "-")),
            time,
            move |rider, _, mountain| {
                let region = Region::at(mountain.terrain(), rider.position.z);
                region.kind == kind
                    && (140.0..300.0).contains(&real(rider.position.z - region.from))
                    && cruising(rider, mountain)
            },
        )));
    }
    for time in TimeOfDay::ALL {
        let open = on_the_open_slope(scene(&format!("time-{}", time.id()), time, in_the_open));
        scenes.push(Scene { weather: Some(Weather::Clear), ..open });
    }
    for weather in [Weather::Cloudy, Weather::Snow] {
        let open = on_the_open_slope(scene(&format!("weather-{}", weather.name()), TimeOfDay::Noon, in_the_open));
        scenes.push(Scene { weather: Some(weather), pilots: vec![Pilot::Hard], ..open });
    }
    let in_woods = move |rider: &Rider, race: &Race, mountain: &Mountain| {
        let region = Region::at(mountain.terrain(), rider.position.z);
        region.kind == RegionKind::DeepWoods
            && depth(rider) > 3000.0
            && real(region.to - rider.position.z) > 500.0
            && on_open_snow(rider, race, mountain)
    };
    scenes.extend(
        Quality::ALL
            .map(|quality| Scene { quality, ..scene(&format!("quality-{}", quality.name()), Morning, in_woods) }),
    );
    scenes
}

/// The moves of a run, and the things that it passes.
fn stills() -> Vec<Scene> {
    let mut scenes = vec![
        scene("start", Morning, |_, race, _| race.tick() == LEAD_IN + 15),
        scene("carve", Morning, carving),
        on_the_open_slope(scene("moguls", GoldenHour, in_moguls)),
        on_the_open_slope(scene("ice-at-50-m", Morning, |rider, _, mountain| {
            depth(rider) > 150.0
                && (0..=16).all(|step| (mountain.surface(ahead(rider, step * 5)) == Surface::Ice) == (step >= 10))
        })),
        scene("kicker", Morning, |rider, _, mountain| {
            rider.mode() == RiderMode::Carve && mountain.patch(ahead(rider, 18)).launches()
        }),
        scene("trick", GoldenHour, tricking),
        on_the_open_slope(scene("grind", Morning, grinding)),
        scene("boost", Dusk, |rider, _, _| rider.is(Flag::Boosting) && real(rider.speed()) > 33.0),
        on_the_open_slope(Scene { pilots: field(Pilot::Tuck), ..scene("crash", Morning, crashing) }),
        on_the_open_slope(scene("lift", GoldenHour, |rider, _, mountain| {
            let lift = Lift::near(mountain.terrain(), rider.position.z);
            (65.0..75.0).contains(&real(lift.from - rider.position.z)) && real(lift.x - rider.position.x).abs() < 45.0
        })),
        on_the_open_slope(scene("hiker", Morning, |rider, race, mountain| {
            let hiker = mountain.chunk(ChunkId::at(ahead(rider, 10))).hiker;
            hiker.is_some_and(|hiker| real((hiker.walk(race.tick()).0 - ahead(rider, 10)).length()) < 5.0)
        })),
        scene("finish", GoldenHour, |rider, race, _| real(race.length()) - depth(rider) < 42.0),
    ];
    for degrees in [70, 170, 280] {
        scenes.push(Scene {
            framing: Framing::Portrait(degrees as f32),
            weather: Some(Weather::Clear),
            ..scene(&format!("rider-{degrees}"), TimeOfDay::Noon, carving_alone)
        });
    }
    scenes
}

fn films() -> Vec<Scene> {
    let edge = |rider: &Rider, _: &Race, _: &Mountain| depth(rider) > 480.0;
    vec![
        Scene {
            film: Some(Film { frames: 12, ticks_apart: 6, ticks_early: 36 }),
            ..scene("film-carve", Morning, carving)
        },
        Scene {
            film: Some(Film { frames: 12, ticks_apart: 4, ticks_early: 0 }),
            ..on_the_open_slope(scene("film-moguls", GoldenHour, in_moguls))
        },
        Scene {
            film: Some(Film { frames: 12, ticks_apart: 16, ticks_early: 75 }),
            ..scene("film-kicker", GoldenHour, tricking)
        },
        Scene {
            film: Some(Film { frames: 12, ticks_apart: 10, ticks_early: 50 }),
            ..scene("film-rail", Morning, grinding)
        },
        Scene {
            film: Some(Film { frames: 12, ticks_apart: 10, ticks_early: 32 }),
            pilots: field(Pilot::Tuck),
            ..scene("film-crash", Morning, crashing)
        },
        Scene {
            film: Some(Film { frames: 24, ticks_apart: 1, ticks_early: 6 }),
            ..scene("film-chunk-edge", Morning, edge)
        },
        Scene {
            film: Some(Film { frames: 110, ticks_apart: 3, ticks_early: 130 }),
            ..scene("film-race", GoldenHour, tricking)
        },
        Scene {
            film: Some(Film { frames: 12, ticks_apart: 100, ticks_early: 0 }),
            framing: Framing::Wardrobe,
            ..scene("film-looks", Morning, on_open_snow)
        },
    ]
}
