//! Follows bots down whole runs, and checks what the camera keeps in the picture.

use super::{Camera, FollowCamera, FollowSettings, Framing, Subject};
use crate::math::{map_position, on_snow, radians, vector, world_position};
use glam::DVec3;
use powderline_sim::rider::RiderMode;
use powderline_sim::{
    EventKind, Ground, GroundSpec, Input, MAX_RIDERS, Mountain, Pilot, Race, RaceSetup, Rules, Seed, step,
};

const PILOTS: [Pilot; 2] = [Pilot::Hard, Pilot::Reckless];
const WIDE: f32 = 16.0 / 9.0;
const TALL_PHONE: f32 = 390.0 / 843.0;
const SMALL_PHONE: f32 = 320.0 / 568.0;
/// In metres.
const LEAST_CLEARANCE: f64 = 0.9;

/// Follows the first rider to the finish, moving the camera every `stride` ticks.
fn ride(ground: &dyn Ground, mut race: Race, aspect: f32, stride: u32, mut check: impl FnMut(&Camera, &Race)) {
    let mut follower = FollowCamera::default();
    let settings = FollowSettings { framing: Framing::Chase, aspect, calm: false };
    while race.runs()[0].finish().is_none() {
        for _ in 0..stride {
            step(&mut race, ground, &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        let rider = race.riders()[0];
        let subject = Subject {
            position: world_position(rider.position),
            velocity: vector(rider.velocity),
            heading: radians(rider.course),
        };
        follower.follow(subject, ground, settings, stride as f32 / 60.0);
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
fn the_rider_and_the_snow_a_second_and_a_half_ahead_stay_in_the_picture_and_the_eye_above_the_snow() {
    // A knock turns the rider in one tick, and the camera takes a fifth of a second to follow.
    const TICKS_TO_RECOVER: u32 = 12;
    for index in 0..30 {
        let seed = Seed(index as u64);
        let mountain = Mountain::new(seed);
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
    let mountain = Mountain::new(Seed(1));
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
