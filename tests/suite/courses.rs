//! A laned course as ground: its shape, its snow, its fence and its rocks.

use crate::support::*;
use powderline_sim::course::RockSize;
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::*;
use powderline_sim::{Button::*, *};

/// 210 km/h.
const FLAT_OUT: f64 = 58.4;

fn straight() -> Course {
    course(r#"{ "length": 3000 }"#)
}

fn every_kind() -> impl Iterator<Item = Course> {
    let tightest = course(r#"{ "length": 60 }, { "left": 115, "radius": 20, "width": 20 }, { "length": 60 }"#);
    (0..5).map(|index| Course::new(stage(index))).chain((0..5).map(|seed| Course::derby(Seed(seed)))).chain([tightest])
}

#[test]
fn track_coordinates_come_back_from_the_map_from_fence_to_fence_and_end_to_end() {
    let mut rng = Rng::new(1);
    let mut worst = Fx::ZERO;
    for course in every_kind() {
        for _ in 0..20_000 {
            let progress = rng.between(-COURSE_LEAD_IN, course.length() + COURSE_RUN_OUT);
            let offset = rng.around(course.station(progress).fence() + Fx::ONE);
            let at = course.point(progress, offset);
            let track = course.track(at);
            worst = worst.max((track.progress - progress).abs()).max((track.offset - offset).abs());
            assert!((course.patch(at).height - course.height(progress, offset)).abs() < fx!(0.02));
        }
    }
    expect("worst error in metres", real(worst), 0.0..=0.03);
}

#[test]
fn a_turn_comes_to_the_angle_and_the_radius_that_were_stated() {
    let course = course(r#"{ "length": 100 }, { "right": 150, "radius": 50, "bank": 20 }, { "length": 100 }"#);
    expect("degrees turned", real(course.station(course.length()).forward) * 360.0, 149.8..=150.2);
    let apex = course.station(fx!(165));
    expect("radius", 1.0 / real(apex.curvature), 49.9..=50.1);
    expect("bank", real(apex.bank).atan().to_degrees(), 19.5..=20.1);
    expect("drop", -real(course.station(fx!(300)).centre.y) / 300.0, 0.212..=0.213);
    assert_eq!(course.station(Fx::ZERO).centre, Vec3::ZERO);
    assert!(apex.height(fx!(-5)) > apex.height(fx!(5)), "the outside is the higher");
}

#[test]
fn a_corner_holds_just_under_its_hold_speed_and_not_well_over_it() {
    for surface in ["snow", "ice"] {
        let sections =
            format!(r#"{{ "length": 100, "grade": 6 }}, {{ "right": 170, "radius": 60, "surface": "{surface}" }}"#);
        let course = course(&sections);
        let hold = real(course.station(fx!(180)).hold_speed());
        // How far out of the circle a second of full edge ends, at an even speed.
        let drift = |speed: f64| {
            let mut lone = LoneRider::piloted(&course, Pilot::Idle, on_track(&course, 150.0, 0.0, speed, 0));
            for _ in 0..60 {
                lone.adjust(|rider| {
                    rider.edge = Fx::ONE;
                    rider.velocity = rider.velocity * (fixed(speed) / rider.speed());
                });
                lone.tick(Input::NONE.steering(7));
            }
            -real(lone.track().offset)
        };
        assert!(drift(hold * 0.97) < 0.0 && drift(hold * 1.1) > 1.0, "{surface} holds {hold}");
    }
}

#[test]
fn top_speed_is_about_115_bare_155_with_three_crates_and_210_with_eight() {
    let course = straight();
    let speeds: Vec<f64> = (0..=MAX_CRATES)
        .map(|crates| {
            LoneRider::piloted(&course, Pilot::Idle, on_track(&course, 0.0, 0.0, 6.5, crates))
                .hold(hold(&[Tuck]), 2400)
                .speed()
                * 3.6
        })
        .collect();
    expect("km/h bare", speeds[0], 112.0..=118.0);
    expect("km/h with three", speeds[3], 150.0..=161.0);
    expect("km/h with eight", speeds[8], 207.0..=213.0);
    assert!(speeds.windows(3).all(|three| three[2] - three[1] < three[1] - three[0]), "each is worth less: {speeds:?}");
    let early =
        LoneRider::piloted(&course, Pilot::Idle, on_track(&course, 0.0, 0.0, 6.5, 0)).hold(hold(&[Tuck]), 720).speed();
    expect("share of top speed after 12 s", early * 3.6 / speeds[0], 0.93..=1.0);
}

#[test]
fn the_shoulder_costs_ten_times_the_lane_at_the_fence_and_ice_costs_nothing() {
    let course = course(r#"{ "length": 100 }, { "length": 100, "surface": "ice" }"#);
    let friction = |progress: i32, offset: f64| {
        let patch = course.patch(course.point(Fx::int(progress), fixed(offset)));
        real(patch.friction * snow(patch.surface()).friction) / real(snow(Surface::Snow).friction)
    };
    let measured =
        [(50, 7.9), (50, 9.5), (50, -11.0), (150, 0.0), (150, 11.0)].map(|(along, aside)| friction(along, aside));
    assert_eq!(measured.map(|share| (share * 10.0).round()), [10.0, 55.0, 100.0, 0.0, 100.0]);
}

#[test]
fn the_fence_scrubs_a_touch_and_wipes_out_over_8_metres_a_second() {
    let course = straight();
    let meet = |sideways: f64| {
        let mut lone = LoneRider::new(&course, at(10.5, 100.0), (sideways / 30.0).asin().to_degrees(), 30.0);
        lone.hold(hold(&[Tuck]), 10);
        (lone.count(EventKind::Glance), lone.count(EventKind::Wipeout), lone.speed())
    };
    let (glances, wipeouts, speed) = meet(7.5);
    assert_eq!((glances, wipeouts, meet(9.0).1), (1, 0, 1));
    expect("m/s left of 30", speed, 23.0..=27.0);
}

#[test]
fn nobody_passes_the_fence_at_210_km_h_at_any_angle_on_the_snow_or_in_the_air() {
    let mut rng = Rng::new(2);
    let mut touches = 0;
    for course in every_kind() {
        for _ in 0..150 {
            let at = course.point(rng.between(Fx::ZERO, course.length()), rng.around(fx!(5)));
            let heading = course.track(at).forward + rng.around(fx!(0.3));
            let mut lone = LoneRider::new(&course, at, real(heading.wrapped()) * 360.0, FLAT_OUT);
            lone.adjust(|rider| rider.crates = MAX_CRATES);
            let input = hold(&[Tuck]).steering(rng.below(15) as i32 - 7);
            let jumps = rng.below(2) == 0;
            for tick in 0..150 {
                let track = lone.hold(input.with(Jump, jumps && tick == 0), 1).track();
                let spare = course.station(track.progress).fence() - track.offset.abs();
                assert!(spare > RIDER_RADIUS / 2, "{spare:?} m from the fence at {track:?}");
            }
            touches += usize::from(lone.count(EventKind::Wipeout) + lone.count(EventKind::Glance) > 0);
        }
    }
    assert!(touches > 1400, "only {touches} reached the fence");
}

#[test]
fn nobody_passes_a_rock_at_210_km_h_and_it_is_hit_only_across_its_own_width() {
    for (size, tier) in [("slab", RockSize::Slab), ("low", RockSize::Low), ("boulder", RockSize::Boulder)] {
        // After a turn, so that a rock that lay along the map's axes would be found out.
        let course = course(&format!(
            r#"{{ "left": 60, "radius": 50 }}, {{ "length": 200, "rocks": [{{ "at": 100, "size": "{size}" }}] }}"#
        ));
        let rock = real(course.rocks()[0].progress);
        let reach = real(tier.size().0 * HIT_SCALE / 2 + RIDER_RADIUS);
        for (across, phase) in (-30..=30).flat_map(|across| (0..12).map(move |phase| (across, phase))) {
            let offset = f64::from(across) / 12.0;
            let mut lone = LoneRider::piloted(
                &course,
                Pilot::Idle,
                on_track(&course, rock - 5.0 - f64::from(phase) / 12.0, offset, FLAT_OUT, 8),
            );
            for _ in 0..20 {
                let track = lone.hold(hold(&[Tuck]), 1).track();
                let inside = (real(track.progress) - rock).abs() < 1.1 && real(track.offset).abs() < 0.6;
                assert!(tier != RockSize::Boulder || !inside, "inside the boulder from {offset}");
            }
            let hits = [EventKind::Stun, EventKind::Wipeout, EventKind::Glance].map(|kind| lone.count(kind));
            if (offset.abs() - reach).abs() > 0.03 {
                assert_eq!(hits != [0; 3], offset.abs() < reach, "{size} at {offset}: {hits:?}");
            }
        }
    }
}

#[test]
fn a_jump_clears_a_slab_and_a_low_rock_but_not_a_boulder() {
    let hurt = ["slab", "low", "boulder"].map(|size| {
        let course = course(&format!(r#"{{ "length": 200, "rocks": [{{ "at": 100, "size": "{size}" }}] }}"#));
        let mut lone = LoneRider::new(&course, at(0.0, 72.0), 0.0, 30.0);
        lone.jump().hold(Input::NONE, 60);
        lone.count(EventKind::Stun) + lone.count(EventKind::Wipeout)
    });
    assert_eq!(hurt, [0, 0, 1]);
}

#[test]
fn a_crash_costs_the_same_share_of_speed_with_eight_crates_as_with_none() {
    let course = course(r#"{ "length": 400, "rocks": [{ "at": 100, "size": "boulder" }] }"#);
    let [bare, laden] = [(31.7, 0), (FLAT_OUT, 8)].map(|(speed, crates)| {
        let mut lone = LoneRider::piloted(&course, Pilot::Idle, on_track(&course, 95.0, 0.3, speed, crates));
        lone.until(hold(&[Tuck]), |lone| lone.rider().mode() == RiderMode::Tumble);
        lone.until(hold(&[Tuck]), |lone| lone.rider().mode() != RiderMode::Tumble);
        assert_eq!(lone.rider().crates, crates.saturating_sub(CRATES_SPILLED));
        lone.speed() / speed
    });
    expect("share kept with none", bare, 0.53..=0.57);
    expect("share kept with eight", laden, bare - 0.01..=bare + 0.01);
}

#[test]
fn a_crest_throws_a_quick_rider_and_never_holds_a_slow_one() {
    let course = course(r#"{ "length": 100 }, { "length": 26, "grade": 3 }, { "length": 200, "grade": 18 }"#);
    let mut quick = LoneRider::new(&course, at(0.0, 90.0), 0.0, 32.0);
    quick.until(hold(&[Tuck]), |lone| lone.rider().mode() == RiderMode::Air);
    expect("seconds of air", f64::from(quick.land(Input::NONE)) / 60.0, 0.8..=2.0);
    let mut slow = LoneRider::new(&course, at(0.0, 105.0), 0.0, 0.0);
    slow.until(Input::NONE, |lone| lone.run().progress > fx!(140));
    assert!(slow.run().longest_stall_ticks < 30 && course.crests() == [fx!(126)]);
}

#[test]
fn cutting_across_reversing_and_resetting_never_earn_a_checkpoint() {
    // The second checkpoint lies straight across the hairpin from the approach.
    let course = course(r#"{ "length": 130, "grade": 8 }, { "right": 180, "radius": 36 }, { "length": 357 }"#);
    let spec = GroundSpec::Course(course.design().clone());
    let built = spec.build(Seed(0));
    let dropped = |progress: f64, turn: f64, speed: f64| {
        let mut lone = LoneRider::starting(&spec, &built, Pilot::Idle);
        lone.race = Race::new(lone.ground, Seed(0), metres(600), &[Pilot::Idle]);
        let at = course.point(fixed(progress), Fx::ZERO);
        lone.race.drop_in(
            lone.ground,
            0,
            Rider::moving(&course, at, course.track(at).forward + fixed(turn), fixed(speed)),
        );
        lone
    };
    let mut cutter = dropped(70.0, 0.25, FLAT_OUT);
    for tick in 0..100 {
        let before = cutter.run().progress;
        cutter.tick(Input::NONE.steering(7).with(Jump, tick == 0));
        assert!(cutter.run().progress - before < Fx::ONE);
    }
    let mut reverser = dropped(155.0, 0.5, 25.0);
    reverser.until(Input::NONE, |lone| lone.run().progress < fx!(145));
    let mut resetter = dropped(149.0, 0.0, 0.0);
    for tick in 0..12_000 {
        resetter.tick(hold(&[Brake]).with(Reset, tick % 2 == 0));
    }
    assert!(resetter.count(EventKind::Reset) > 60 && resetter.run().progress > -COURSE_LEAD_IN);
    assert!([cutter, reverser, resetter].iter().all(|lone| lone.run().splits().is_empty()));

    let mut twice = dropped(149.0, 0.0, 10.0);
    twice.hold(Input::NONE, 12).hold(hold(&[Reset]), 1);
    assert!(twice.run().progress < fx!(150));
    twice.until(Input::NONE, |lone| lone.run().progress > fx!(160));
    assert_eq!((twice.run().splits().len(), twice.count(EventKind::Checkpoint)), (1, 1));
}
