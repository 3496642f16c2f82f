//! Animates riders through real rides, and checks the body that would be drawn in every frame.

use super::mesh::BOARD_OUTLINE;
use super::paints::{Activity, finishes};
use super::skeleton::BINDINGS;
use super::snow_contact::{MITT_RADIUS, PlacedSkeleton};
use super::{Mood, RiderAnimator};
use crate::math::{SIDES, on_snow, vector, world_position};
use glam::{DVec3, Vec3, vec3};
use powderline_fixtures::Strip;
use powderline_sim::rider::{Flag, Grab, LandingGrade, RiderMode};
use powderline_sim::tuning::{COUNTDOWN_TICKS, LOAD_TICKS, TICK_RATE};
use powderline_sim::{
    Button, EventKind, Fx, Ground, Input, Length, Look, LookPart, MAX_RIDERS, Mountain, Pilot, Race, Rng, Seed, fx,
    step,
};
use std::collections::BTreeSet;

const FRAME_SECONDS: f32 = 1.0 / TICK_RATE as f32;

/// One rider, as a view shows them.
#[derive(Default)]
struct Shown {
    animator: RiderAnimator,
    /// How many of the race's events they have reacted to.
    told: u64,
    /// In the frame before, unless they have since been put somewhere else.
    last_joints: Option<Vec<DVec3>>,
    last_velocity: Vec3,
}

impl Shown {
    /// Shows one frame, and checks all that must hold of every frame. Returns the furthest that a joint moved, in
    /// metres, besides what the rider's own speed accounts for.
    fn frame(&mut self, [before, now]: [&Race; 2], ground: &dyn Ground) -> f32 {
        let rider = &now.riders()[0];
        self.animator.mood = Mood::after_run(now, 0);
        let teleported = self.animator.follow([&before.riders()[0], rider], now.tick(), 1.0, ground, FRAME_SECONDS);
        for event in now.events().since(self.told.min(now.events().count())) {
            self.animator.react(event);
        }
        self.told = now.events().count();

        let body = &self.animator.body;
        for (side, binding) in BINDINGS.iter().enumerate() {
            let adrift = body.skeleton.foot(side).position.distance(binding.sole);
            assert!(adrift < 0.005, "a foot is {adrift} m out of its binding at tick {}", now.tick());
        }
        let joints = joints(body);
        let velocity = vector(rider.velocity);
        let travels = [self.last_velocity, velocity].map(|velocity| velocity * FRAME_SECONDS);
        let mut furthest = 0.0_f32;
        if let Some(last_joints) = self.last_joints.take().filter(|_| !teleported) {
            for (&joint, last) in joints.iter().zip(last_joints) {
                let moved = (joint - last).as_vec3();
                furthest = furthest.max(moved.distance(travels[0]).min(moved.distance(travels[1])));
            }
        }
        self.last_joints = Some(joints);
        self.last_velocity = velocity;
        furthest
    }

    /// Metres by which the lowest joint is in the snow.
    fn depth_in_snow(&self, ground: &dyn Ground) -> f64 {
        joints(&self.animator.body).into_iter().map(|joint| on_snow(ground, joint).y - joint.y).fold(f64::MIN, f64::max)
    }
}

/// Every joint, and the ends of the board.
fn joints(body: &PlacedSkeleton) -> Vec<DVec3> {
    let skeleton = &body.skeleton;
    let mut joints = vec![skeleton.pelvis.position, skeleton.neck(), skeleton.head.position];
    for (side, sign) in SIDES.into_iter().enumerate() {
        for limb in [skeleton.arm(side), skeleton.leg(side)] {
            joints.extend([limb.upper.position, limb.lower.position, limb.end]);
        }
        joints.push(BOARD_OUTLINE[BOARD_OUTLINE.len() - 1] * vec3(1.0, 1.0, sign));
    }
    joints.into_iter().map(|joint| body.in_world(joint)).collect()
}

/// Shows a ride at one tick to a frame, until it has lasted `ticks` or is over.
fn ride(
    ground: &dyn Ground,
    mut race: Race,
    ticks: u32,
    mut input: impl FnMut(&Race) -> Input,
    mut check: impl FnMut(&Shown, &Race, f32),
) {
    let mut shown = Shown::default();
    while race.tick() < ticks && !race.is_over() {
        let before = race;
        step(&mut race, ground, &[input(&before); MAX_RIDERS]);
        let furthest = shown.frame([&before, &race], ground);
        check(&shown, &race, furthest);
    }
}

fn even_slope() -> (Strip, Race) {
    let slope = Strip::new(fx!(0.42));
    let race = Race::new(&slope, Seed(1), Length::LONGEST, &[Pilot::Hard]);
    (slope, race)
}

/// Somebody who changes what they hold, at random, about three times a second.
fn button_masher(seed: u64) -> impl FnMut(&Race) -> Input {
    let mut rng = Rng::new(seed);
    let mut held = Input::NONE;
    move |_| {
        if rng.below(20) == 0 {
            held = Input::NONE.steering((rng.below(3) as i32 - 1) * Input::STEER_STEPS);
            for (button, one_in) in [(Button::Jump, 3), (Button::Grab, 3), (Button::Tuck, 4), (Button::Brake, 9)] {
                held = held.with(button, rng.below(one_in) == 0);
            }
        }
        held
    }
}

/// The metres that a joint may move in a frame, besides the rider's travel. A head in a somersault moves 0.25.
const LONGEST_MOVE: f32 = 0.45;

#[test]
fn whatever_is_pressed_the_feet_stay_bound_no_joint_is_in_the_snow_and_nothing_snaps() {
    let (slope, race) = even_slope();
    let mut grades = BTreeSet::new();
    for seed in 0..6 {
        ride(&slope, race, 3000, button_masher(seed), |shown, race, furthest| {
            let at = format!("seed {seed}, tick {}, {:?}", race.tick(), race.riders()[0].mode());
            assert!(shown.depth_in_snow(&slope) <= 0.0, "{at}: {} m deep", shown.depth_in_snow(&slope));
            assert!(furthest < LONGEST_MOVE, "{at}: a joint moved {furthest} m");
            let landings = race.events().iter().filter(|event| event.kind() == EventKind::Landing);
            grades.extend(landings.map(|landing| landing.grade()));
        });
    }
    use LandingGrade::{Clean, Perfect, Sketchy, Wipeout};
    assert_eq!(grades, [Perfect, Clean, Sketchy, Wipeout].into());
}

#[test]
fn down_whole_mountains_nothing_snaps_and_no_joint_is_in_the_snow_but_where_they_brush_a_sheer_face() {
    let mut frames = 0;
    let mut brushing = 0;
    for (seed, pilot) in [(1, Pilot::Hard), (2, Pilot::Reckless), (3, Pilot::Reckless), (4, Pilot::Easy)] {
        let mountain = Mountain::new(Seed(seed));
        let race = Race::new(&mountain, Seed(seed), Length::CHOICES[1], &[pilot]);
        let mut last_mood = None;
        ride(&mountain, race, u32::MAX, autopilot, |shown, race, furthest| {
            let at = format!("seed {seed}, tick {}, {:?}", race.tick(), race.riders()[0].mode());
            assert!(furthest < LONGEST_MOVE, "{at}: a joint moved {furthest} m");
            if shown.depth_in_snow(&mountain) > 0.0 {
                assert!(is_beside_face(&mountain, shown.animator.board), "{at}: {} m", shown.depth_in_snow(&mountain));
                brushing += 1;
            }
            frames += 1;
            last_mood = shown.animator.mood;
        });
        assert_eq!(last_mood, Some(Mood::Triumphant));
    }
    assert!(brushing * 500 < frames, "{brushing} frames of {frames} brush a face");
}

fn autopilot(_: &Race) -> Input {
    Input::AUTOPILOT
}

/// Whether the ground within reach of a rider climbs, somewhere, more steeply than any snow that is ridden.
fn is_beside_face(ground: &dyn Ground, board: DVec3) -> bool {
    const STEP: f64 = 0.25;
    const SHEER_RISE: f64 = 0.3;
    let points = (-6..=6).flat_map(|x| (-6..=6).map(move |z| board + DVec3::new(x.into(), 0.0, z.into()) * STEP));
    let rise = |point: DVec3, axis: DVec3| (on_snow(ground, point + axis * STEP).y - on_snow(ground, point).y).abs();
    points.into_iter().any(|point| rise(point, DVec3::X).max(rise(point, DVec3::Z)) > SHEER_RISE)
}

/// A remote rider is shown as if they went on holding what they held, until the truth arrives.
#[test]
fn under_rollback_no_joint_is_in_the_snow_and_nothing_snaps() {
    /// About 130 ms.
    const TICKS_LATE: usize = 8;
    let (slope, start) = even_slope();
    let mut corrections = 0;
    for seed in 0..4 {
        let mut input = button_masher(seed);
        let mut confirmed = start;
        let mut shown = Shown::default();
        let mut last_shown = start;
        while confirmed.tick() < 2000 {
            let inputs = [input(&confirmed); MAX_RIDERS];
            step(&mut confirmed, &slope, &inputs);
            let mut before = confirmed;
            for _ in 1..TICKS_LATE {
                step(&mut before, &slope, &inputs);
            }
            let mut now = before;
            step(&mut now, &slope, &inputs);
            let [was, is] = [last_shown, before].map(|race| world_position(race.riders()[0].position));
            corrections += u32::from(confirmed.tick() > 1 && was.distance(is) > f64::from(LONGEST_MOVE));
            last_shown = now;

            let furthest = shown.frame([&before, &now], &slope);
            let at = format!("seed {seed}, tick {}, {:?}", now.tick(), now.riders()[0].mode());
            assert!(shown.depth_in_snow(&slope) <= 0.0, "{at}: {} m deep", shown.depth_in_snow(&slope));
            assert!(furthest < LONGEST_MOVE, "{at}: a joint moved {furthest} m");
        }
    }
    assert!(corrections > 3, "only {corrections} rollbacks would have snapped, had they been shown as they came");
}

#[test]
fn in_each_grab_either_way_round_the_right_hand_is_on_the_edge_of_the_board() {
    /// A hand has this long to get there, and must then stay.
    const REACHING_TICKS: u32 = 15;
    const GRAB_FROM: u32 = 4;
    let grabs = [
        (Grab::Indy, Input::NONE, 1),
        (Grab::Melon, Input::NONE.steering(-1), 0),
        (Grab::Weddle, Input::NONE.steering(1), 0),
        (Grab::Nose, Input::NONE.with(Button::Tuck, true), 0),
        (Grab::Tail, Input::NONE.with(Button::Brake, true), 1),
    ];
    let (slope, race) = even_slope();
    for (grab, rotation, regular_hand) in grabs {
        for switch in [false, true] {
            let last_jump = COUNTDOWN_TICKS + 400;
            let input = |race: &Race| {
                let rider = &race.riders()[0];
                let loading = |jump: u32| (jump - LOAD_TICKS..jump).contains(&race.tick());
                match rider.mode() {
                    RiderMode::Air if race.tick() > last_jump && rider.mode_ticks >= GRAB_FROM => {
                        rotation.with(Button::Grab, true)
                    }
                    // A first jump turns them round.
                    RiderMode::Air if race.tick() < last_jump && rider.flight.spin < Fx::ratio(2, 5) => {
                        Input::NONE.steering(Input::STEER_STEPS * i32::from(rider.mode_ticks > 1))
                    }
                    _ => Input::NONE.with(Button::Jump, loading(last_jump) || switch && loading(last_jump - 200)),
                }
            };
            let mut frames_held = 0;
            ride(&slope, race, last_jump + 45, input, |shown, race, _| {
                let rider = &race.riders()[0];
                if race.tick() > last_jump + GRAB_FROM + REACHING_TICKS {
                    assert_eq!((rider.flight.grab(), rider.is(Flag::Switch)), (Some(grab), switch));
                    let hand = shown.animator.body.skeleton.arm(regular_hand ^ usize::from(switch)).end;
                    let gap = distance_to_edge(hand);
                    assert!(gap < MITT_RADIUS, "{grab:?}: the palm is {gap} m from the edge");
                    frames_held += 1;
                }
            });
            assert!(frames_held > 20);
        }
    }
}

fn distance_to_edge(point: Vec3) -> f32 {
    let mirrored = vec3(point.x.abs(), point.y, point.z.abs());
    let to_length = |ends: &[Vec3]| {
        let along = ends[1] - ends[0];
        let share = ((mirrored - ends[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0);
        mirrored.distance(ends[0] + along * share)
    };
    BOARD_OUTLINE.windows(2).map(to_length).fold(f32::MAX, f32::min)
}

#[test]
fn a_hard_carve_puts_the_back_hand_to_the_snow_on_the_toes_and_the_front_hand_on_the_heels() {
    const TURN_AT: u32 = COUNTDOWN_TICKS + 500;
    let (slope, race) = even_slope();
    for (steering, hand) in [(1, 1), (-1, 0)] {
        let input =
            |race: &Race| Input::NONE.steering(Input::STEER_STEPS * steering * i32::from(race.tick() > TURN_AT));
        let mut heights = [0.0; 2];
        ride(&slope, race, TURN_AT + 45, input, |shown, _, _| {
            let body = &shown.animator.body;
            let hands = [0, 1].map(|side| body.in_world(body.skeleton.arm(side).end));
            heights = hands.map(|hand| (hand.y - on_snow(&slope, hand).y) as f32);
        });
        assert!(heights[hand] < 2.0 * MITT_RADIUS && heights[1 - hand] > 0.5, "the hands are {heights:?} m up");
    }
}

#[test]
fn every_choice_of_every_part_of_a_look_is_drawn_differently() {
    for part in LookPart::ALL {
        let looks = (0..part.choices()).map(|choice| Look::default().with(part, choice));
        let drawn: Vec<_> = looks.map(|look| finishes(&look.into(), Some(look), Activity::Riding)).collect();
        for (choice, finishes) in drawn.iter().enumerate() {
            assert!(!drawn[..choice].contains(finishes), "{part:?} {choice} is like an earlier one");
        }
    }
}
