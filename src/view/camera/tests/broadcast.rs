//! The director's choices, what its cameras show, and the podium's camera.

use super::clearance::what_holds_the_eye;
use super::{ASPECTS, Ride, SMALL_PHONE, WIDE};
use crate::camera::clearance::is_hidden_by_snow;
use crate::camera::{Director, FollowCamera, FollowSettings, Followed, Framing, Podium, Shot, Subject};
use crate::ui::Rect;
use glam::DVec3;
use powderline_fixtures::Strip;
use powderline_sim::rider::RiderMode;
use powderline_sim::{GroundSpec, Input, Length, Look, MAX_RIDERS, Pilot, Race, fx, step};
use std::collections::BTreeSet;

const SHOTS: [Shot; 3] = [Shot::Follow, Shot::Trackside, Shot::Aerial];

/// What a director has on the air at one tick.
#[derive(Clone, Copy)]
struct OnAir {
    race: Race,
    seat: usize,
    framing: Framing,
}

/// Every sixth tick of a race between sixteen.
fn broadcast(seed: u64) -> Vec<OnAir> {
    let pilots: Vec<Pilot> = [Pilot::Hard, Pilot::Medium, Pilot::Easy, Pilot::Reckless].repeat(MAX_RIDERS / 4);
    let Ride { built, mut race, .. } = Ride::new(GroundSpec::Mountain(Length::default()), seed, &pilots, WIDE);
    let mut director = Director::default();
    let mut broadcast = Vec::new();
    while !race.is_over() {
        director.watch(&race, built.ground(), None);
        if race.tick().is_multiple_of(6) {
            broadcast.push(OnAir { race, seat: director.focus(), framing: director.framing() });
        }
        step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    broadcast
}

#[test]
fn a_broadcast_uses_every_camera_shows_several_riders_airs_crashes_and_the_win_and_never_cuts_in_haste() {
    let mut big_airs = 0;
    let mut crashes = 0;
    for seed in 0..3 {
        let broadcast = broadcast(seed);
        let shots: Vec<&[OnAir]> = broadcast.chunk_by(|a, b| (a.seat, a.framing) == (b.seat, b.framing)).collect();
        for shot in &shots[..shots.len() - 1] {
            assert!((19..150).contains(&shot.len()), "a shot of {} tenths of a second on seed {seed}", shot.len());
        }
        assert!(SHOTS.into_iter().all(|wanted| shots.iter().any(|shot| shot[0].framing == Framing::Shot(wanted))));
        assert!(shots.iter().map(|shot| shot[0].seat).collect::<BTreeSet<_>>().len() >= 5);

        let win = broadcast.iter().find(|now| now.race.runs().iter().any(|run| run.finish().is_some())).unwrap();
        // The lead may change too late for a cut, but only in a finish so close that both are in the shot.
        let winner = win.race.standings()[0];
        assert!(win.race.runs()[winner].progress - win.race.runs()[win.seat].progress < fx!(4), "on seed {seed}");
        let mut soon_after =
            broadcast.iter().filter(|now| (0..150).contains(&now.race.tick().wrapping_sub(win.race.tick())));
        assert!(soon_after.any(|now| now.seat == winner), "on seed {seed}");

        let opens_on =
            |mode: RiderMode| shots.iter().filter(|shot| shot[0].race.riders()[shot[0].seat].mode() == mode).count();
        big_airs += opens_on(RiderMode::Air);
        crashes += opens_on(RiderMode::Tumble);
    }
    assert!(big_airs >= 10 && crashes >= 1, "it cuts to {big_airs} airs and {crashes} crashes");
}

#[test]
fn each_of_a_broadcasts_cameras_keeps_the_rider_in_sight_and_is_never_inside_anything() {
    let grounds = [GroundSpec::Mountain(Length::default()), GroundSpec::Mountain(Length::default()), GroundSpec::Derby];
    let mut faults = Vec::new();
    for shot in SHOTS {
        let mut frames = 0;
        let mut hidden = 0;
        for (index, ground) in grounds.iter().cycle().take(6).enumerate() {
            let mut ride = Ride::new(ground.clone(), index as u64, &[Pilot::Hard], ASPECTS[index % ASPECTS.len()]);
            ride.settings.framing = Framing::Shot(shot);
            ride.film(|ride| {
                let body = ride.position() + DVec3::Y;
                faults.extend(what_holds_the_eye(ride).map(|holder| format!("the eye is in {holder} {ride}")));
                assert!(ride.shows(body), "{ride}");
                frames += 1;
                hidden += u32::from(is_hidden_by_snow(ride.camera().eye, body, ride.ground()));
            });
        }
        assert!(hidden * 25 < frames, "the snow hides the rider from {shot:?} in {hidden} frames of {frames}");
    }
    assert!(faults.is_empty(), "{} frames: {:#?}", faults.len(), &faults[..faults.len().min(20)]);
}

#[test]
fn the_podium_stands_whole_in_what_a_menu_leaves_of_the_screen() {
    let between_columns = Rect::new(0.31, 0.0, 0.38, 1.0);
    let over_a_menu = Rect::new(0.0, 0.0, 1.0, 0.25);
    let framing = Framing::Podium(Podium::new(Look::HOUSE).unwrap());
    let deck = DVec3::Y * 4.0;
    for (aspect, uncovered) in [(WIDE, between_columns), (4.0 / 3.0, between_columns), (SMALL_PHONE, over_a_menu)] {
        let settings = FollowSettings { uncovered, ..FollowSettings::plain(framing, aspect) };
        let stage = Followed { subject: Subject { position: deck, ..Subject::default() }, ..Followed::default() };
        let mut follower = FollowCamera::default();
        for _ in 0..30 {
            follower.follow(stage, &Strip::new(fx!(0.4)), settings, 1.0);
            // The outer riders' feet and hands, and the winner's hands in mid-leap.
            for [x, y] in [[-2.6, 0.6], [2.6, 0.6], [-2.6, 2.9], [2.6, 2.9], [0.0, 3.85]] {
                let on_screen = follower.camera.project(deck + DVec3::new(x, y, 0.0)).unwrap();
                assert!(uncovered.contains(on_screen), "{x}, {y} is at {on_screen} at {aspect}");
            }
        }
    }
}
