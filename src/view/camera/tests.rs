//! Follows bots down whole runs, and checks what the camera keeps in the picture.

use super::{Camera, FollowCamera, FollowSettings, Followed, Framing, Subject};
use crate::math::{map_position, on_snow, precise, radians, vector, world_position};
use crate::run_shape::{WAYS, line_offset, outside, progress_after, snow_at};
use glam::DVec3;
use powderline_sim::mountain::{LandformKind, PlaceKind};
use powderline_sim::rider::RiderMode;
use powderline_sim::{
    EventKind, ForkWay, Fx, Ground, GroundSpec, Input, MAX_RIDERS, Mountain, Pilot, Race, RaceSetup, Rules, Seed, step,
};
use std::collections::BTreeSet;

const PILOTS: [Pilot; 2] = [Pilot::Hard, Pilot::Reckless];
const WIDE: f32 = 16.0 / 9.0;
const TALL_PHONE: f32 = 390.0 / 843.0;
const SMALL_PHONE: f32 = 320.0 / 568.0;
/// In metres.
const LEAST_CLEARANCE: f64 = 0.9;

/// Follows the first rider to the finish, moving the camera every `stride` ticks.
fn ride(ground: &dyn Ground, race: Race, aspect: f32, stride: u32, check: impl FnMut(&Camera, &Race)) {
    ride_with(FollowCamera::default(), ground, race, aspect, stride, check);
}

/// Follows each kind of pilot down shaped mountains, on each shape of screen, until they have met every kind of place.
fn ride_every_place(pilots: &[Pilot], mut check: impl FnMut(&Camera, &Race, &Mountain, PlaceKind)) {
    let mut met = BTreeSet::new();
    for index in 0..24 {
        let seed = Seed(index as u64);
        let mountain = Mountain::new(seed);
        let race = Race::new(&mountain, seed, Default::default(), &[pilots[index / 2 % pilots.len()]]);
        let mut last_place = PlaceKind::Headwall;
        ride_with(FollowCamera::default(), &mountain, race, [WIDE, TALL_PHONE][index % 2], 1, |camera, race| {
            if let Some(place) = mountain.terrain().place_at(race.riders()[0].position.z) {
                last_place = place.kind;
                met.insert((place.kind, index % 2));
            }
            check(camera, race, &mountain, last_place);
        });
    }
    assert_eq!(met.len(), 2 * PlaceKind::all().count());
}

fn ride_with(
    mut follower: FollowCamera,
    ground: &dyn Ground,
    mut race: Race,
    aspect: f32,
    stride: u32,
    mut check: impl FnMut(&Camera, &Race),
) {
    let settings = FollowSettings::plain(Framing::Chase, aspect);
    while race.runs()[0].finish().is_none() && !race.is_over() {
        for _ in 0..stride {
            step(&mut race, ground, &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        let rider = race.riders()[0];
        let subject = Subject {
            position: world_position(rider.position),
            velocity: vector(rider.velocity),
            heading: radians(rider.course),
        };
        if race.events().iter().any(|event| event.kind() == EventKind::Reset && event.tick + stride >= race.tick()) {
            follower.cut();
        }
        follower.follow(Followed::new(subject, &race, 0, ground), ground, settings, stride as f32 / 60.0);
        check(&follower.camera, &race);
    }
}

fn in_picture(camera: &Camera, position: DVec3) -> bool {
    camera.project(position).is_some_and(|at| (at - 0.5).abs().max_element() < 0.5)
}

fn clearance(camera: &Camera, ground: &dyn Ground) -> f64 {
    camera.eye.y - on_snow(ground, camera.eye).y
}

#[test]
fn on_the_open_slope_the_rider_and_the_snow_a_second_and_a_half_ahead_show_and_the_eye_is_above_the_snow() {
    // A knock turns the rider in one tick, and the camera takes a fifth of a second to follow.
    const TICKS_TO_RECOVER: u32 = 12;
    for index in 0..30 {
        let seed = Seed(index as u64);
        let mountain = Mountain::open(seed);
        let race = Race::new(&mountain, seed, Default::default(), &[PILOTS[index % 2]]);
        let mut last_knock = 0;
        ride(&mountain, race, [WIDE, TALL_PHONE, SMALL_PHONE][index % 3], 1, |camera, race| {
            if let Some(knock) = race.events().iter().filter(|event| event.kind() == EventKind::Glance).last() {
                last_knock = knock.tick;
            }
            let rider = race.riders()[0];
            let position = world_position(rider.position);
            let ahead = on_snow(&mountain, position + vector(rider.velocity).as_dvec3() * 1.5);
            let steady = rider.mode() != RiderMode::Tumble && race.tick() > last_knock + TICKS_TO_RECOVER;
            let tick = race.tick();
            assert!(in_picture(camera, position), "{seed:?}, tick {tick}");
            assert!(in_picture(camera, ahead) || !steady, "{seed:?}, tick {tick}");
            assert!(clearance(camera, &mountain) > LEAST_CLEARANCE, "{seed:?}, tick {tick}");
        });
    }
}

#[test]
fn in_a_derby_the_lane_a_second_and_a_half_ahead_stays_in_the_picture_and_the_eye_inside_the_fence() {
    for index in 0..12 {
        let seed = Seed(index as u64);
        let built = GroundSpec::Derby.build(seed);
        let ground = built.ground();
        let race =
            RaceSetup::new(seed, GroundSpec::Derby, Rules::DERBY).with_pilots(&[PILOTS[index % 2]]).start(&built);
        ride(ground, race, [WIDE, TALL_PHONE, 1.0][index % 3], 1, |camera, race| {
            let rider = race.riders()[0];
            let track = ground.track(rider.position.level());
            let ahead = ground.point(track.progress + rider.speed() * 3 / 2, track.offset);
            let ahead = world_position(ahead.at_height(ground.patch(ahead).height));
            let eye = ground.track(map_position(camera.eye));
            let tick = race.tick();
            assert!(in_picture(camera, world_position(rider.position)), "{seed:?}, tick {tick}");
            assert!(in_picture(camera, ahead), "{seed:?}, tick {tick}");
            assert!(
                ground.lane(eye.progress).is_some_and(|lane| eye.offset.abs() < lane.fence),
                "{seed:?}, tick {tick}"
            );
            assert!(clearance(camera, ground) > LEAST_CLEARANCE, "{seed:?}, tick {tick}");
        });
    }
}

#[test]
fn the_camera_moves_alike_at_any_frame_rate() {
    let mountain = Mountain::open(Seed(1));
    let [quick, slow] = [1, 3].map(|stride| {
        let mut eyes = Vec::new();
        let race = Race::new(&mountain, Seed(1), Default::default(), &[Pilot::Plain]);
        ride(&mountain, race, 1.6, stride, |camera, race| {
            if race.tick().is_multiple_of(30) {
                eyes.push(camera.eye);
            }
        });
        eyes
    });
    assert!(!slow.is_empty());
    assert!(quick.iter().zip(&slow).all(|(a, b)| a.distance(*b) < 0.25));
}

/// The eye is over the snow, its near plane is clear of any wall, and the rider is in the picture.
#[track_caller]
fn assert_is_clear(camera: &Camera, mountain: &Mountain, rider: DVec3, moment: &str) {
    assert!(clearance(camera, mountain) > LEAST_CLEARANCE, "the eye is in the snow {moment}");
    for ray in camera.corner_rays() {
        let corner = camera.eye + (ray * super::NEAR_PLANE / ray.dot(camera.forward)).as_dvec3();
        assert!(corner.y > on_snow(mountain, corner).y, "the picture cuts a wall {moment}");
    }
    assert!(in_picture(camera, rider), "the rider is out of the picture {moment}");
}

#[test]
fn in_every_kind_of_place_the_eye_stays_out_of_the_ground_and_under_the_roof_of_a_cave() {
    /// Metres over the floor.
    const UNDER_ROOF: f64 = 5.0;
    let mut ticks_in_caves = 0;
    ride_every_place(&[Pilot::Hard, Pilot::Reckless, Pilot::Medium, Pilot::Random], |camera, race, mountain, kind| {
        let rider = race.riders()[0];
        let moment = format!("in {kind:?} at tick {}", race.tick());
        assert_is_clear(camera, mountain, world_position(rider.position), &moment);

        let eye = map_position(camera.eye);
        let is_roofed = |depth: Fx| {
            let landforms = mountain.terrain().landforms(depth, depth);
            landforms.iter().any(|landform| landform.kind == LandformKind::Cave)
        };
        if is_roofed(eye.z) && outside(mountain, mountain.track(rider.position.level()), ForkWay::Bold) < 0.0 {
            let floor = snow_at(mountain, camera.eye.z, line_offset(mountain, camera.eye.z, ForkWay::Bold)).position;
            assert!(camera.eye.y < floor.y + UNDER_ROOF, "the eye is in the roof {moment}");
            ticks_in_caves += 1;
        }
    });
    assert!(ticks_in_caves > 100, "{ticks_in_caves}");
}

#[test]
fn a_rider_who_has_stopped_under_a_face_or_down_a_crevasse_is_still_seen() {
    let settings = FollowSettings::plain(Framing::Chase, TALL_PHONE);
    let mut faces = 0;
    for seed in 0..6 {
        let mountain = Mountain::new(Seed(seed));
        for metres in 0..2000 {
            let on_line = |depth: f64| snow_at(&mountain, depth, line_offset(&mountain, depth, ForkWay::Bold));
            let snow = on_line(metres.into());
            let is_under_face = on_line(f64::from(metres - 3)).position.y > snow.position.y + 4.0;
            if !is_under_face || snow.sample.is(powderline_sim::SnowFlag::Wall) {
                continue;
            }
            let mut follower = FollowCamera::default();
            follower.follow(
                Followed { subject: Subject { position: snow.position, ..Subject::default() }, ..Followed::default() },
                &mountain,
                settings,
                1.0,
            );
            let moment = format!("on seed {seed} at {metres} m");
            assert_is_clear(&follower.camera, &mountain, snow.position, &moment);
            for step in 0..20 {
                let on_sight_line = (snow.position + DVec3::Y * 1.6).lerp(follower.camera.eye, f64::from(step) / 20.0);
                assert!(on_sight_line.y > on_snow(&mountain, on_sight_line).y, "the rider is hidden {moment}");
            }
            faces += 1;
        }
    }
    assert!(faces > 20, "{faces}");
}

#[test]
fn in_every_kind_of_place_the_run_a_second_and_a_half_ahead_stays_in_the_picture() {
    /// In m/s.
    const RACING_SPEED: Fx = Fx::int(12);
    let mut misses = std::collections::BTreeMap::new();
    ride_every_place(&[Pilot::Hard, Pilot::Easy, Pilot::Medium], |camera, race, mountain, kind| {
        let rider = race.riders()[0];
        let track = mountain.track(rider.position.level());
        let mut ways = WAYS.into_iter().filter(|&way| outside(mountain, track, way) < 0.0).peekable();
        if ways.peek().is_none() || rider.speed() < RACING_SPEED || rider.mode() == RiderMode::Tumble {
            return;
        }
        let shows = |way: ForkWay| {
            let progress = progress_after(mountain, precise(track.progress), way, precise(rider.speed()) * 1.5);
            in_picture(camera, snow_at(mountain, progress, line_offset(mountain, progress, way)).position)
        };
        if !ways.any(shows) {
            *misses.entry(kind).or_insert(0) += 1;
        }
    });
    assert!(misses.is_empty(), "ticks without the run in the picture: {misses:?}");
}

#[test]
fn the_landing_of_a_long_flight_is_in_the_picture_for_its_last_second() {
    const LONG_FLIGHT_TICKS: usize = 80;
    const LAST_TICKS: usize = 60;
    let mut flight: Vec<Camera> = Vec::new();
    let mut flights = 0;
    ride_every_place(&[Pilot::Hard, Pilot::Medium], |camera, race, _, kind| {
        let rider = race.riders()[0];
        if rider.mode() == RiderMode::Air {
            return flight.push(camera.clone());
        }
        if flight.len() > LONG_FLIGHT_TICKS && rider.mode() == RiderMode::Carve {
            let shows = |camera: &Camera| in_picture(camera, world_position(rider.position));
            assert!(flight.iter().rev().take(LAST_TICKS).all(shows), "in {kind:?} at tick {}", race.tick());
            flights += 1;
        }
        flight.clear();
    });
    assert!(flights > 30, "{flights}");
}
