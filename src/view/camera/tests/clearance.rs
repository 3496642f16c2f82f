//! The camera is never inside anything.

use super::{Ride, TALL_PHONE, chase_on_every_ground, is_in_picture};
use crate::camera::{Camera, FollowCamera, FollowSettings, Followed, Framing, NEAR_PLANE, Subject, dissolve};
use crate::math::{fixed, map_position, on_snow, precise, real, world_position};
use crate::run_shape::{line_offset, outside, snow_at};
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use powderline_sim::mountain::LandformKind;
use powderline_sim::{Area, BuiltGround, ForkWay, Ground, Mountain, Obstacle, ObstacleKind, Pilot, Seed, SnowFlag};

/// What the eye is in, if anything. A tree that is no longer drawn does not count.
pub(super) fn what_holds_the_eye(ride: &Ride) -> Option<String> {
    /// Metres over a cave's floor.
    const ROOF: f64 = 5.0;

    let eye = ride.camera().eye;
    let ground = ride.ground();
    let track = ground.track(map_position(eye));
    let mut holder = None;
    let around = Area::spanning(map_position(eye), map_position(eye)).grown(fixed(1.0));
    ground.obstacles(around, ride.race.tick(), &mut |obstacle| {
        let [foot, rider] = [world_position(obstacle.foot), ride.position()].map(|at| ride.camera().relative(at));
        let opacity = dissolve::opacity(foot, real(obstacle.radius), real(obstacle.height), rider);
        let has_dissolved = obstacle.kind == ObstacleKind::Pine && opacity == 0.0;
        if is_inside(obstacle, eye) && !has_dissolved {
            holder = Some(format!("{:?}", obstacle.kind));
        }
    });
    if cuts_the_snow(ride.camera(), ground) {
        Some("the snow".into())
    } else if ground.lane(track.progress).is_some_and(|lane| track.offset.abs() >= lane.fence) {
        Some("the crowd".into())
    } else if is_over_a_caves_floor(ride) {
        let floor = snow_at(ground, eye.z, line_offset(ground, eye.z, ForkWay::Bold)).position;
        (ROOF..2.0 * ROOF).contains(&(eye.y - floor.y)).then(|| "the roof".into())
    } else {
        holder
    }
}

/// Whether the eye, or a corner of its near plane, is under the snow.
fn cuts_the_snow(camera: &Camera, ground: &dyn Ground) -> bool {
    let corner = |ray: Vec3| camera.eye + (ray * NEAR_PLANE / ray.dot(camera.forward)).as_dvec3();
    camera.corner_rays().map(corner).into_iter().chain([camera.eye]).any(|point| point.y <= on_snow(ground, point).y)
}

fn is_over_a_caves_floor(ride: &Ride) -> bool {
    let BuiltGround::Mountain(mountain) = &ride.built else { return false };
    let eye = map_position(ride.camera().eye);
    let is_roofed = mountain.terrain().landforms(eye.z, eye.z).iter().any(|form| form.kind == LandformKind::Cave);
    is_roofed && outside(mountain, mountain.track(eye), ForkWay::Bold) < 0.0
}

/// A pine is a cone on a trunk, a building is a box, a long rock is a row of cylinders, and all else is one.
fn is_inside(obstacle: &Obstacle, position: DVec3) -> bool {
    let offset = position - world_position(obstacle.foot);
    let [radius, height, boughs] = [obstacle.radius, obstacle.height, Obstacle::CANOPY_BASE].map(precise);
    let span = DVec2::new(precise(obstacle.span.x), precise(obstacle.span.z));
    let is_within_outline = match obstacle.kind {
        ObstacleKind::Bush | ObstacleKind::Stander | ObstacleKind::Hiker => false,
        ObstacleKind::Pine if offset.y < boughs => offset.xz().length() < precise(obstacle.base_radius()),
        ObstacleKind::Pine => offset.xz().length() < radius * (height - offset.y) / (height - boughs),
        ObstacleKind::Chalet | ObstacleKind::Terminal => offset.x.abs() < radius && offset.z.abs() < radius,
        _ => (-4..=4).any(|step| offset.xz().distance(span * f64::from(step) / 4.0) < radius - span.length()),
    };
    is_within_outline && offset.y < height
}

#[test]
fn on_every_ground_the_rider_shows_and_the_eye_is_never_in_snow_a_roof_a_tree_a_rock_or_a_building() {
    let mut frames_in_caves = 0;
    let mut faults = Vec::new();
    chase_on_every_ground(&[Pilot::Hard, Pilot::Reckless, Pilot::Random], |ride| {
        faults.extend(what_holds_the_eye(ride).map(|holder| format!("the eye is in {holder} {ride}")));
        if !ride.shows(ride.position()) {
            faults.push(format!("the rider is out of the picture {ride}"));
        }
        frames_in_caves += u32::from(ride.place.contains("cave") && is_over_a_caves_floor(ride));
    });
    assert!(faults.is_empty(), "{} frames: {:#?}", faults.len(), &faults[..faults.len().min(20)]);
    assert!(frames_in_caves > 50, "{frames_in_caves}");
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
            if !is_under_face || snow.sample.is(SnowFlag::Wall) {
                continue;
            }
            let mut follower = FollowCamera::default();
            let subject = Subject { position: snow.position, ..Subject::default() };
            follower.follow(Followed { subject, ..Followed::default() }, &mountain, settings, 1.0);
            let camera = &follower.camera;
            let moment = format!("on seed {seed} at {metres} m");
            assert!(!cuts_the_snow(camera, &mountain), "the eye is in the snow {moment}");
            assert!(is_in_picture(camera, snow.position), "the rider is out of the picture {moment}");
            for step in 0..20 {
                let on_sight_line = (snow.position + DVec3::Y * 1.6).lerp(camera.eye, f64::from(step) / 20.0);
                assert!(on_sight_line.y > on_snow(&mountain, on_sight_line).y, "the rider is hidden {moment}");
            }
            faces += 1;
        }
    }
    assert!(faces > 20, "{faces}");
}
