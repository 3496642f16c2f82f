//! What the chase camera shows, and how it moves.

use super::{ASPECTS, Ride, TALL_PHONE, TICKS_A_FRAME, WIDE, chase_on_every_ground, is_in_picture, quantile};
use crate::camera::{Camera, FlightForecast};
use crate::markers::blind_run::{self, Dash};
use crate::math::{map_position, on_snow, precise, vector};
use crate::run_shape::{WAYS, floor_edge, line_offset, outside, progress_after, snow_at};
use glam::{DVec3, Vec3};
use powderline_sim::rider::RiderMode;
use powderline_sim::{EventKind, GroundSpec, Length, Pilot, fx};
use std::collections::BTreeMap;

const SECONDS_AHEAD: f64 = 2.0;
const FRAMES_A_SECOND: usize = 60 / TICKS_A_FRAME as usize;

/// How many frames of one kind of place there were, and in how many the ground hid the run ahead.
#[derive(Clone, Copy, Debug, Default)]
struct Sightings {
    frames: f32,
    /// Behind a rollover or a lip of the run itself.
    over_a_brow: f32,
    /// Behind other ground, such as the inside of a bend.
    round_a_corner: f32,
    /// Of those, the ones in which it hid the run one second ahead as well.
    round_a_near_corner: f32,
    /// Of all that hid it, the ones in which no dashed edge showed where it goes.
    unmarked: f32,
}

/// The snow from the rider to where they will be in two seconds, by each way that they are on. It is empty unless they
/// are racing down the run.
fn paths_ahead(ride: &Ride) -> Vec<[DVec3; 9]> {
    /// A knock turns the rider in one tick, and the camera takes this many to follow.
    const TICKS_TO_RECOVER: u32 = 20;

    let rider = ride.rider();
    let ground = ride.ground();
    let mut knocks = ride.race.events().iter().filter(|event| event.kind() == EventKind::Glance);
    let is_reeling = knocks.any(|knock| ride.race.tick() <= knock.tick + TICKS_TO_RECOVER);
    if rider.speed() < fx!(12) || rider.mode() == RiderMode::Tumble || is_reeling {
        return Vec::new();
    }
    let metres = precise(rider.speed()) * SECONDS_AHEAD;
    let shares: [f64; 9] = std::array::from_fn(|step| step as f64 / 8.0);
    if ride.place == "slope" && ground.racing_line(rider.position.z, WAYS[0]).room.to > fx!(25) {
        // The open slope has no line but the rider's own.
        let travel = vector(rider.velocity).as_dvec3() * SECONDS_AHEAD;
        return vec![shares.map(|share| on_snow(ground, ride.position() + travel * share))];
    }
    let track = ground.track(rider.position.level());
    let here = precise(track.progress);
    let path = |way| {
        let aside = precise(track.offset) - line_offset(ground, here, way);
        let there = progress_after(ground, here, way, metres);
        shares.map(|share| {
            let progress = here + (there - here) * share;
            let [left, right] = [-1.0, 1.0].map(|side| floor_edge(ground, progress, way, side));
            snow_at(ground, progress, (line_offset(ground, progress, way) + aside).clamp(left, right)).position
        })
    };
    WAYS.into_iter().filter(|&way| outside(ground, track, way) < 0.0).map(path).collect()
}

/// Whether the ground would hide the body of a rider who stood on this `snow`.
fn is_hidden(ride: &Ride, snow: DVec3) -> bool {
    let mut sight_line = (1..24).map(|step| ride.camera().eye.lerp(snow + DVec3::Y, f64::from(step) / 24.0));
    sight_line.any(|point| point.y < on_snow(ride.ground(), point).y)
}

/// Whether a strong dash of the run's edge is in the picture, about as far down the run as this `snow`.
fn is_dashed(ride: &Ride, snow: DVec3) -> bool {
    const METRES_ALONG: f64 = 5.0;
    let progress = |position: DVec3| precise(ride.ground().track(map_position(position)).progress);
    let is_level_with = |dash: &Dash| (progress(dash.middle) - progress(snow)).abs() < METRES_ALONG;
    let dashes = blind_run::dashes(ride.subject(), ride.ground());
    dashes.iter().any(|dash| dash.strength > 0.7 && ride.shows(dash.middle) && is_level_with(dash))
}

/// Whether the path itself stands more than a metre over the straight line between its ends.
fn has_brow(path: &[DVec3; 9]) -> bool {
    path.iter().zip(0..).any(|(point, step)| point.y > path[0].lerp(path[8], f64::from(step) / 8.0).y + 1.0)
}

/// With `--nocapture` it prints the shares that docs/rendering.md gives.
#[test]
fn on_every_ground_the_run_two_seconds_ahead_is_on_screen_and_in_view_or_dashed_through_what_hides_it() {
    let mut places: BTreeMap<&str, Sightings> = BTreeMap::new();
    chase_on_every_ground(&[Pilot::Hard, Pilot::Easy, Pilot::Medium], |ride| {
        let mut paths = paths_ahead(ride);
        if paths.is_empty() {
            return;
        }
        paths.retain(|path| ride.shows(path[8]));
        assert!(!paths.is_empty(), "the run is out of the picture {ride}");
        let sightings = places.entry(ride.place).or_default();
        sightings.frames += 1.0;
        if !paths.iter().all(|path| is_hidden(ride, path[8])) {
            return;
        }
        sightings.unmarked += f32::from(!paths.iter().any(|path| is_dashed(ride, path[8])));
        if paths.iter().any(has_brow) {
            sightings.over_a_brow += 1.0;
        } else {
            sightings.round_a_corner += 1.0;
            sightings.round_a_near_corner += f32::from(paths.iter().all(|path| is_hidden(ride, path[4])));
        }
    });
    println!("{:16}{:>8}{:>8}{:>8}{:>8}{:>10}", "", "frames", "brow", "corner", "at 1 s", "unmarked");
    for (place, Sightings { frames, over_a_brow, round_a_corner, round_a_near_corner, unmarked }) in places {
        let [brow, corner, near, unmarked] =
            [over_a_brow, round_a_corner, round_a_near_corner, unmarked].map(|n| 100.0 * n / frames);
        println!("{place:16}{frames:8}{brow:7.1}%{corner:7.1}%{near:7.1}%{unmarked:9.1}%");
        // These wind between walls that are higher than any camera which keeps the rider large.
        let is_walled = ["gully", "ice_cave", "cliff_band"].contains(&place);
        assert!(brow < 33.0 && near < 2.0 && (is_walled || corner < 5.0) && unmarked < 1.0, "in {place}");
    }
}

#[test]
fn the_horizon_is_high_in_the_picture_and_the_rider_is_a_fifth_of_its_height() {
    /// From the board to the top of a rider who is carving, in metres.
    const RIDER_HEIGHT: f64 = 1.55;
    for aspect in ASPECTS {
        let mut sizes = Vec::new();
        let mut horizons = Vec::new();
        Ride::on_mountain(1, &[Pilot::Medium], aspect).film(|ride| {
            let camera = ride.camera();
            let row = |position: DVec3| camera.project(position).expect("it is before the eye").y;
            if ride.rider().mode() == RiderMode::Carve {
                let up = vector(ride.rider().footing.normal()).as_dvec3();
                sizes.push(row(ride.position()) - row(ride.position() + up * RIDER_HEIGHT));
                horizons.push(row(camera.eye + camera.forward.with_y(0.0).as_dvec3() * 1000.0));
            }
        });
        let size = quantile(&mut sizes, 0.5);
        let [highest, lowest] = [0.05, 0.95].map(|share| quantile(&mut horizons, share));
        assert!(size >= 0.2, "{size} at {aspect}");
        assert!(highest > 0.0 && lowest < 0.34, "{highest} to {lowest} at {aspect}");
    }
}

/// One frame of a flight.
struct InFlight {
    camera: Camera,
    rider: DVec3,
    metres_over_snow: f64,
    forecast: Option<FlightForecast>,
}

/// Calls `check` with each flight that a hard bot lands on eight mountains, at the moment that they do.
fn each_flight(mut check: impl FnMut(&[InFlight], &Ride)) {
    for seed in 0..8 {
        let mut flight = Vec::new();
        Ride::on_mountain(seed, &[Pilot::Hard], ASPECTS[seed as usize % 2]).film(|ride| {
            if ride.rider().mode() == RiderMode::Air {
                let rider = ride.position();
                let metres_over_snow = rider.y - on_snow(ride.ground(), rider).y;
                let forecast = FlightForecast::of(ride.rider(), ride.ground());
                return flight.push(InFlight { camera: ride.camera().clone(), rider, metres_over_snow, forecast });
            }
            if !flight.is_empty() && ride.rider().mode() == RiderMode::Carve && !ride.was_reset {
                check(&flight, ride);
            }
            flight.clear();
        });
    }
}

#[test]
fn for_the_last_second_of_a_long_flight_its_landing_is_in_the_picture_and_is_where_it_is_marked() {
    let mut errors = Vec::new();
    each_flight(|flight, ride| {
        if flight.len() > FRAMES_A_SECOND * 4 / 3 {
            let last_second = &flight[flight.len() - FRAMES_A_SECOND..];
            assert!(last_second.iter().all(|frame| is_in_picture(&frame.camera, ride.position())), "{ride}");
            errors.push(last_second[0].forecast.expect("it lands").landing.distance(ride.position()) as f32);
        }
    });
    assert!(errors.len() > 20 && quantile(&mut errors, 0.9) < 1.0, "{errors:?}");
}

#[test]
fn in_a_big_air_the_rider_rises_to_the_middle_of_the_picture_and_stays_below_the_clock() {
    /// The HUD's clock ends at this share of the picture's height.
    const CLOCK: f32 = 0.13;
    let mut big_airs = 0;
    each_flight(|flight, ride| {
        let highest_row = |metres_over_board: f64| {
            let on_screen = |frame: &InFlight| frame.camera.project(frame.rider + DVec3::Y * metres_over_board);
            flight.iter().filter_map(on_screen).map(|at| at.y).fold(1.0, f32::min)
        };
        assert!(highest_row(1.5) > CLOCK, "their head is at {} {ride}", highest_row(1.5));
        if flight.len() > 2 * FRAMES_A_SECOND && flight.iter().any(|frame| frame.metres_over_snow > 7.0) {
            assert!(highest_row(0.0) < 0.55, "their board is at {} {ride}", highest_row(0.0));
            big_airs += 1;
        }
    });
    assert!(big_airs > 3, "{big_airs}");
}

#[test]
fn the_view_turns_smoothly_and_rolls_only_a_little() {
    const FRAME_SECONDS: f32 = TICKS_A_FRAME as f32 / 60.0;
    for (seed, aspect) in (0..).zip(ASPECTS) {
        let mut forwards: Vec<Vec3> = Vec::new();
        let mut most_degrees_of_roll = 0.0;
        Ride::on_mountain(seed, &[Pilot::Medium], aspect).film(|ride| {
            forwards.push(ride.camera().forward);
            most_degrees_of_roll = ride.camera().right.y.abs().asin().to_degrees().max(most_degrees_of_roll);
        });
        let angular_acceleration = |&[a, b, c]: &[Vec3; 3]| (a - 2.0 * b + c).length() / FRAME_SECONDS.powi(2);
        let mut swerves: Vec<f32> = forwards.array_windows().map(angular_acceleration).collect();
        let [usual, rare] = [0.9, 0.99].map(|share| quantile(&mut swerves, share));
        assert!(usual < 2.0 && rare < 8.0, "{usual} and {rare} radians a second squared on seed {seed}");
        assert!((2.0..7.0).contains(&most_degrees_of_roll), "{most_degrees_of_roll} on seed {seed}");
    }
}

#[test]
fn with_reduced_motion_the_camera_never_rolls_shakes_or_changes_its_lens() {
    for aspect in [WIDE, TALL_PHONE] {
        let [mut steady, mut knocked] = [(); 2].map(|()| Ride::on_mountain(2, &[Pilot::Hard], aspect));
        steady.settings.calm = true;
        knocked.settings.calm = true;
        let mut first_lens = None;
        steady.film(|steady| {
            knocked.follower.shake(1.0);
            knocked.advance(TICKS_A_FRAME);
            let camera = steady.camera();
            assert_eq!((camera.eye, camera.forward), (knocked.camera().eye, knocked.camera().forward), "{steady}");
            assert!(camera.right.y.abs() < 1e-5, "{steady}");
            let lens = camera.view_projection.row(1).length();
            let is_racing = steady.race.runs()[0].finish().is_none();
            assert!(!is_racing || (lens - *first_lens.get_or_insert(lens)).abs() < 1e-4, "{steady}");
        });
    }
}

#[test]
fn an_impact_dips_the_eye_and_it_comes_back() {
    let [mut steady, mut knocked] = [(); 2].map(|()| Ride::on_mountain(1, &[Pilot::Plain], WIDE));
    let mut dip_after = |frames: u32, strength: f32| {
        knocked.follower.shake(strength);
        for _ in 0..frames {
            steady.advance(1);
            knocked.advance(1);
        }
        steady.camera().eye.y - knocked.camera().eye.y
    };
    assert_eq!(dip_after(300, 0.0), 0.0);
    assert!(dip_after(8, 0.8) > 0.25);
    assert!(dip_after(60, 0.0).abs() < 0.02);
}

#[test]
fn past_the_finish_the_camera_faces_up_the_run_with_the_rider_and_the_line_in_the_picture() {
    let grounds =
        [GroundSpec::Mountain(Length::CHOICES[0]), GroundSpec::OpenSlope(Length::CHOICES[0]), GroundSpec::Derby];
    for (seed, ground) in (0..).zip(grounds) {
        let mut ride = Ride::new(ground, seed, &[Pilot::Hard, Pilot::Easy], WIDE);
        ride.film(|_| {});
        for _ in 0..4 * 60 {
            ride.advance(1);
            assert!(ride.shows(ride.position()), "{ride}");
        }
        let line = precise(ride.race.length());
        let offset = precise(ride.ground().track(ride.rider().position.level()).offset);
        assert!(ride.shows(snow_at(ride.ground(), line, offset).position), "{ride}");
    }
}

#[test]
fn the_camera_moves_alike_at_any_frame_rate() {
    let slope = GroundSpec::OpenSlope(Length::default());
    let [mut quick, mut slow] = [(); 2].map(|()| Ride::new(slope.clone(), 1, &[Pilot::Plain], WIDE));
    while slow.race.runs()[0].ending().is_none() {
        slow.advance(3);
        for _ in 0..3 {
            quick.advance(1);
        }
        let apart = quick.camera().eye.distance(slow.camera().eye);
        assert!(apart < 0.25, "{apart} m {slow}");
    }
}
