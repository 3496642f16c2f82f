//! Finds the moments that are shot, by riding until they happen.

use super::Take;
use crate::app::solo::{Solo, bots};
use crate::view::hud::region_name;
use crate::view::palette::TimeOfDay;
use crate::view::{Framing, Quality, real};
use powderline_sim::GroundSpec;
use powderline_sim::mountain::{ChunkId, Lift, Region, RegionKind};
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{
    Area, BuiltGround, Button, Fx, Ground, Input, Length, MAX_RIDERS, Mountain, ObstacleKind, Pilot, Race, Rider, Seed,
    Surface, Vec2, fx, step,
};

/// Each take begins this many ticks before its moment, so that the camera, the trails and the spray are there.
pub const LEAD_IN: u32 = 150;

type Moment = Box<dyn Fn(&Race, &BuiltGround) -> bool>;

/// One moment to be found.
pub struct Scene {
    pub name: String,
    /// Picks the seed.
    pub time: Option<TimeOfDay>,
    pub venue: GroundSpec,
    pub pilots: Vec<Pilot>,
    pub quality: Quality,
    pub framing: Framing,
    pub moment: Moment,
    /// For a sequence: how many frames, the ticks between them, and the ticks by which it begins early.
    pub film: Option<(u32, u32, u32)>,
}

fn scene(name: &str, time: TimeOfDay, moment: impl Fn(&Rider, &Race, &Mountain) -> bool + 'static) -> Scene {
    let moment = move |race: &Race, place: &BuiltGround| matches!(place, BuiltGround::Mountain(mountain) if moment(&race.riders()[0], race, mountain));
    Scene { time: Some(time), ..Scene::new(name, GroundSpec::Mountain(Length::CHOICES[2]), field(Pilot::Hard), moment) }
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
    let clear = || {
        let (mut trees, view) = (0, Area::spanning(ahead(rider, 0), ahead(rider, 25)).grown(fx!(10)));
        mountain.obstacles(view, 0, &mut |obstacle| trees += u32::from(obstacle.kind == ObstacleKind::Pine));
        trees == 0
    };
    cruising(rider, mountain)
        && [0, 25, 50].iter().all(|&metres| mountain.terrain().mogul_field(ahead(rider, metres)) == Fx::ONE)
        && Region::at(mountain.terrain(), rider.position.z).kind != RegionKind::Piste
        && clear()
}

pub fn all() -> Vec<Scene> {
    use TimeOfDay::*;
    let open = |rider: &Rider, _: &Race, mountain: &Mountain| depth(rider) > 260.0 && cruising(rider, mountain);
    let mut scenes = Vec::new();
    for (kind, time) in RegionKind::ALL.into_iter().zip([Morning, GoldenHour].into_iter().cycle()) {
        scenes.push(scene(
            &format!("region-{}", region_name(kind).to_lowercase().replace(' ', "-")),
            time,
            move |rider, _, mountain| {
                let region = Region::at(mountain.terrain(), rider.position.z);
                region.kind == kind
                    && (140.0..300.0).contains(&real(rider.position.z - region.from))
                    && cruising(rider, mountain)
            },
        ));
    }
    scenes.extend(TimeOfDay::ALL.map(|time| scene(&format!("time-{}", time.name().replace(' ', "-")), time, open)));
    let in_woods = move |rider: &Rider, race: &Race, mountain: &Mountain| {
        let region = Region::at(mountain.terrain(), rider.position.z);
        region.kind == RegionKind::DeepWoods
            && depth(rider) > 3000.0
            && real(region.to - rider.position.z) > 500.0
            && open(rider, race, mountain)
    };
    scenes.extend(
        Quality::ALL
            .map(|quality| Scene { quality, ..scene(&format!("quality-{}", quality.name()), Morning, in_woods) }),
    );
    scenes.extend([
        scene("start", Morning, |_, race, _| race.tick() == LEAD_IN + 15),
        scene("carve", Morning, carving),
        scene("moguls", GoldenHour, in_moguls),
        scene("ice-at-50-m", Morning, |rider, _, mountain| {
            depth(rider) > 150.0
                && (0..=16).all(|step| (mountain.surface(ahead(rider, step * 5)) == Surface::Ice) == (step >= 10))
        }),
        scene("kicker", Morning, |rider, _, mountain| {
            rider.mode() == RiderMode::Carve && mountain.patch(ahead(rider, 18)).launches()
        }),
        scene("trick", GoldenHour, tricking),
        scene("grind", Morning, grinding),
        scene("boost", Dusk, |rider, _, _| rider.is(Flag::Boosting) && real(rider.speed()) > 33.0),
        Scene { pilots: field(Pilot::Tuck), ..scene("crash", Morning, crashing) },
        scene("lift", GoldenHour, |rider, _, mountain| {
            let lift = Lift::near(mountain.terrain(), rider.position.z);
            (65.0..75.0).contains(&real(lift.from - rider.position.z)) && real(lift.x - rider.position.x).abs() < 45.0
        }),
        scene("hiker", Morning, |rider, race, mountain| {
            let hiker = mountain.chunk(ChunkId::at(ahead(rider, 10))).hiker;
            hiker.is_some_and(|hiker| real((hiker.walk(race.tick()).0 - ahead(rider, 10)).length()) < 5.0)
        }),
        scene("finish", GoldenHour, |rider, race, _| real(race.length()) - depth(rider) < 42.0),
    ]);
    for degrees in [70, 170, 280] {
        scenes.push(Scene {
            framing: Framing::Portrait(degrees as f32),
            ..scene(&format!("rider-{degrees}"), Morning, carving)
        });
    }
    let edge = |rider: &Rider, _: &Race, _: &Mountain| depth(rider) > 480.0;
    scenes.extend([
        Scene { film: Some((12, 6, 36)), ..scene("film-carve", Morning, carving) },
        Scene { film: Some((12, 4, 0)), ..scene("film-moguls", GoldenHour, in_moguls) },
        Scene { film: Some((12, 16, 75)), ..scene("film-kicker", GoldenHour, tricking) },
        Scene { film: Some((12, 10, 50)), ..scene("film-rail", Morning, grinding) },
        Scene { film: Some((12, 10, 32)), pilots: field(Pilot::Tuck), ..scene("film-crash", Morning, crashing) },
        Scene { film: Some((24, 1, 6)), ..scene("film-chunk-edge", Morning, edge) },
        Scene { film: Some((110, 3, 130)), ..scene("film-race", GoldenHour, tricking) },
        Scene { film: Some((8, 100, 0)), framing: Framing::Wardrobe, ..scene("film-looks", Morning, open) },
    ]);
    scenes.extend(super::courses::all());
    scenes
}

impl Scene {
    pub fn new(
        name: &str,
        venue: GroundSpec,
        pilots: Vec<Pilot>,
        moment: impl Fn(&Race, &BuiltGround) -> bool + 'static,
    ) -> Self {
        let (quality, framing, moment) = (Quality::High, Framing::Chase, Box::new(moment));
        Self { name: name.into(), time: None, venue, pilots, quality, framing, moment, film: None }
    }

    /// The first seed, at this time of day, on which the moment happens.
    pub fn find(&self) -> Take {
        let early = LEAD_IN + self.film.map_or(0, |(_, _, early)| early);
        let race_to_it = |seed: Seed| {
            let place = self.venue.build(seed);
            let is_stage = matches!(self.venue, GroundSpec::Course(_));
            let rules = if is_stage { powderline_sim::Rules::STAGE } else { self.venue.race_rules() };
            let mut race =
                powderline_sim::RaceSetup::new(seed, self.venue.clone(), rules).with_pilots(&self.pilots).start(&place);
            let mut before = std::collections::VecDeque::new();
            while before.len() < early as usize || !(self.moment)(&race, &place) {
                before.drain(..before.len().saturating_sub(early as usize - 1));
                before.push_back(race);
                step(&mut race, place.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
                let ended = race.runs()[0].ending().map(|(_, time)| COUNTDOWN_TICKS + time.floor() as u32);
                ended.is_none_or(|tick| race.tick() < tick + LEAD_IN).then_some(())?;
            }
            Some(Solo::unrecorded(bots(seed, self.venue.clone(), self.pilots.len() as u8), Some(before[0])))
        };
        let solo = (1..500)
            .map(Seed)
            .filter(|&seed| self.time.is_none_or(|time| TimeOfDay::of(seed) == time))
            .find_map(race_to_it);
        Take {
            quality: self.quality,
            framing: self.framing,
            ..Take::new(solo.unwrap_or_else(|| panic!("{} never happens", self.name)))
        }
    }
}
