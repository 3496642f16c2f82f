//! The podium: three steps on a stage that stands out from the slope, with the valley behind it and a crowd before it.

use super::{arch, crowd};
use crate::batches::{Banner, Motif};
use crate::camera::{PODIUM_DISTANCE, Solid, Subject};
use crate::math::{CosmeticRng, SIDES, fixed, on_snow, precise, radians, transform, yaw_towards};
use crate::models::Model;
use crate::palette::{DYE, GOLD, MEDALS, NIGHT, PAPER, SIGNAL};
use crate::rider::{Mood, StandingRider};
use crate::run_shape::{line_offset, snow_at};
use crate::scene::DrawList;
use crate::{Podium, RaceView};
use glam::{DVec3, Quat, Vec3};
use powderline_sim::{ForkWay, Ground, Length};
use std::f32::consts::PI;

/// From first place to third.
const STEPS: [Step; 3] = [
    Step { across: 0.0, height: 1.25, numeral: Model::FirstSign, mood: Mood::Triumphant },
    Step { across: -1.0, height: 0.9, numeral: Model::SecondSign, mood: Mood::Pleased },
    Step { across: 1.0, height: 0.62, numeral: Model::ThirdSign, mood: Mood::Pleased },
];
// In metres.
const STEP_WIDTH: f32 = 1.8;
const STEP_DEPTH: f32 = 1.4;
const DECK_WIDTH: f32 = 9.0;
const DECK_DEPTH: f32 = 3.6;

/// Where the podium stands. In its own axes, `x` is to the right and `z` is down the run, away from the camera.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// The middle of its deck.
    deck: DVec3,
    /// The angle in which the run goes there.
    heading: f32,
}

struct Step {
    /// Steps to the right of the middle.
    across: f32,
    /// In metres.
    height: f32,
    numeral: Model,
    mood: Mood,
}

impl Stage {
    /// The clearest spot on the run a little past the finish or, in a race that has none, a little past the start.
    pub fn site(view: &RaceView, ground: &dyn Ground) -> Self {
        const METRES_PAST_LINE: [f64; 6] = [36.0, 48.0, 60.0, 72.0, 84.0, 24.0];
        /// Metres that it would like clear all round.
        const ROOM: f64 = 6.0;
        /// The deck is this many metres over the snow beneath it, and no lower than the snow under the camera.
        const OVER_SNOW: f64 = 2.4;

        let length = precise(view.race().length());
        let line = if length < f64::from(Length::MAX) { length } else { 0.0 };
        let on_line = |progress: f64| snow_at(ground, progress, line_offset(ground, progress, ForkWay::Safe)).position;
        let ends = |progress: f64| [on_line(progress - f64::from(PODIUM_DISTANCE)), on_line(progress)];
        let clutter = |&past_line: &f64| {
            let [camera, stage] = ends(line + past_line);
            let is_in_the_way = |solid: &&Solid| solid.holds(camera, ROOM) || solid.holds(stage, ROOM);
            Solid::between(camera, stage, ROOM, ground).iter().filter(is_in_the_way).count()
        };
        let progress = line + METRES_PAST_LINE.into_iter().min_by_key(clutter).unwrap_or_default();
        let [camera, stage] = ends(progress);
        let heading = radians(ground.racing_line(fixed(progress), ForkWay::Safe).forward);
        Self { deck: stage.with_y(camera.y.max(stage.y + OVER_SNOW)), heading }
    }

    pub fn subject(self) -> Subject {
        Subject { position: self.deck, velocity: Vec3::ZERO, heading: self.heading }
    }

    pub fn queue(self, list: &mut DrawList, podium: &Podium, seconds: f32) {
        /// Each rider's clock is this many seconds on from the last's, so that no two move as one.
        const STAGGER: f32 = 1.37;

        self.queue_deck(list);
        self.queue_backdrop(list, seconds);
        self.queue_crowd(list, seconds);
        for (place, (step, look)) in STEPS.iter().zip(podium.looks).enumerate() {
            self.queue_step(list, step, MEDALS[place]);
            if let Some(look) = look {
                let position = self.position(Vec3::new(step.across * STEP_WIDTH, step.height, 0.0));
                let seconds = seconds + place as f32 * STAGGER;
                StandingRider { look, position, facing: self.heading + PI, mood: step.mood, seconds }.queue(list);
            }
        }
    }

    /// A tower of cloth that reaches well into the snow, with a carpet on top and the game's name across its front.
    fn queue_deck(self, list: &mut DrawList) {
        // In metres.
        const TOWER_HEIGHT: f32 = 12.0;
        const CARPET: f32 = 0.12;
        const NAME_HALF_HEIGHT: f32 = 0.6;
        const NAME: Banner = Banner { motif: Motif::GameName, background: NIGHT, foreground: GOLD };

        let tower = Vec3::new(DECK_WIDTH, TOWER_HEIGHT, DECK_DEPTH);
        self.queue_block(list, Vec3::NEG_Y * (TOWER_HEIGHT / 2.0 + CARPET), tower, NIGHT);
        let carpet = Vec3::new(DECK_WIDTH + CARPET, CARPET, DECK_DEPTH + CARPET);
        self.queue_block(list, Vec3::NEG_Y * CARPET / 2.0, carpet, SIGNAL);
        let name = self.relative(list, Vec3::new(0.0, -CARPET - NAME_HALF_HEIGHT, -(DECK_DEPTH + CARPET) / 2.0));
        let across = self.turn() * Vec3::X * NAME_HALF_HEIGHT * NAME.motif.aspect();
        list.banners.queue(name, across, Vec3::Y * NAME_HALF_HEIGHT, NAME);
    }

    /// In its medal's colour, with a white rim and its numeral.
    fn queue_step(self, list: &mut DrawList, step: &Step, medal: Vec3) {
        // In metres.
        const RIM: f32 = 0.08;
        const NUMERAL_HEIGHT: f32 = 0.55;
        const NUMERAL_PROUD: f32 = 0.02;

        let across = step.across * STEP_WIDTH;
        let body = step.height - RIM;
        self.queue_block(list, Vec3::new(across, body / 2.0, 0.0), Vec3::new(STEP_WIDTH, body, STEP_DEPTH), medal);
        let rim = Vec3::new(STEP_WIDTH + RIM, RIM, STEP_DEPTH + RIM);
        self.queue_block(list, Vec3::new(across, body + RIM / 2.0, 0.0), rim, PAPER);
        let numeral = self.relative(list, Vec3::new(across, body / 2.0, -STEP_DEPTH / 2.0 - NUMERAL_PROUD));
        let size = Vec3::splat(NUMERAL_HEIGHT * step.height.max(1.0));
        list.models.queue(step.numeral, transform(size, self.turn(), numeral), NIGHT);
    }

    /// A small arch that frames the three, and a flag at each side of it.
    fn queue_backdrop(self, list: &mut DrawList, seconds: f32) {
        // In metres.
        const ARCH_FOOT: Vec3 = Vec3::new(3.3, 0.0, 1.3);
        const ARCH_HEIGHT: f32 = 4.9;
        const ARCH_RADIUS: f32 = 0.27;
        const FLAG_FOOT: Vec3 = Vec3::new(4.2, 0.0, 1.3);
        const FLAG_SIZE: f32 = 0.7;
        // In radians.
        const FLUTTER: f32 = 0.3;
        const FLUTTER_PER_SECOND: f32 = 2.3;

        let feet = SIDES.map(|side| self.relative(list, ARCH_FOOT * Vec3::new(side, 1.0, 1.0)));
        arch::queue_tube(list, feet, feet[0].y + ARCH_HEIGHT, ARCH_RADIUS, [SIGNAL, PAPER]);
        for side in SIDES {
            let flutter = (seconds * FLUTTER_PER_SECOND + side).sin() * FLUTTER;
            let turn = self.turn() * Quat::from_rotation_y(yaw_towards(side) + flutter);
            let foot = self.relative(list, FLAG_FOOT * Vec3::new(side, 1.0, 1.0));
            list.models.queue(Model::FeatherFlag, transform(Vec3::splat(FLAG_SIZE), turn, foot), DYE);
        }
    }

    /// People before the stage and round its ends, but for any whose head would hide it.
    fn queue_crowd(self, list: &mut DrawList, seconds: f32) {
        const PEOPLE: u8 = 90;
        // In metres.
        const HALF_WIDTH: f32 = 11.0;
        const NEAREST_CAMERA: f32 = -6.0;
        const FURTHEST: f32 = 3.0;
        const CLEAR_OF_DECK: f32 = 0.8;
        const UNDER_DECK: f64 = 1.7;

        for person in 0..PEOPLE {
            let mut rng = CosmeticRng::new(person.into());
            let spot = Vec3::new(rng.jitter(HALF_WIDTH), 0.0, rng.within(NEAREST_CAMERA..FURTHEST));
            let is_in_line = spot.x.abs() < DECK_WIDTH / 2.0 + CLEAR_OF_DECK;
            let is_on_deck = is_in_line && spot.z > -DECK_DEPTH / 2.0 - CLEAR_OF_DECK;
            let place = self.position(spot);
            let hides_deck = is_in_line && on_snow(list.ground, place).y > self.deck.y - UNDER_DECK;
            if !is_on_deck && !hides_deck {
                crowd::queue_spectator(list, place, self.turn() * -spot, 1.0, seconds, &mut rng);
            }
        }
    }

    fn queue_block(self, list: &mut DrawList, middle: Vec3, size: Vec3, colour: Vec3) {
        list.models.queue(Model::ClothBlock, transform(size, self.turn(), self.relative(list, middle)), colour);
    }

    fn turn(self) -> Quat {
        Quat::from_rotation_y(self.heading)
    }

    /// From its own axes to a position in the world.
    fn position(self, point: Vec3) -> DVec3 {
        self.deck + (self.turn() * point).as_dvec3()
    }

    fn relative(self, list: &DrawList, point: Vec3) -> Vec3 {
        list.camera.relative(self.position(point))
    }
}
