//! All that moves with the race and is remembered between frames: riders, ghosts and what they do to the snow.

use super::{DrawList, SceneSettings};
use crate::camera::{FollowCamera, Framing};
use crate::effects::{Effects, Viewer, avalanche};
use crate::math::{Ramp, precise};
use crate::rider::{Mood, RiderAnimator, impact_speed};
use crate::{RaceView, markers};
use glam::Vec3;
use powderline_sim::tuning::TICK_RATE;
use powderline_sim::{Event, EventKind, Ground, MAX_RIDERS, Race};

/// The share of their spray that a rider throws, by metres from the eye.
const SPRAY_BY_DISTANCE: Ramp = Ramp { zero_at: 100.0, one_at: 20.0 };
/// A rival throws this share of what the followed rider would.
const SPRAY_OF_RIVAL: f32 = 0.4;
/// The seconds by which each rider fidgets out of step with the one before.
const STAGGER: f32 = 2.9;
/// A sphere of this many metres round the board holds a rider and their shadow.
const RIDER_CULLING_RADIUS: f32 = 12.0;

#[derive(Default)]
pub(super) struct Actors {
    /// By seat.
    pub riders: [RiderAnimator; MAX_RIDERS],
    pub ghosts: Vec<RiderAnimator>,
    effects: Effects,
}

impl Actors {
    /// Moves on by `seconds`, to the moment in `view`. The camera is told of cuts and knocks.
    pub fn animate(
        &mut self,
        view: &RaceView,
        ground: &dyn Ground,
        settings: &SceneSettings,
        follower: &mut FollowCamera,
        seconds: f32,
    ) {
        let race = view.race();
        let density = settings.quality.detail().particle_density;
        self.effects.advance(seconds);

        for (seat, (animator, rider)) in self.riders.iter_mut().zip(race.riders()).enumerate() {
            let ticks = [&view.frames[0].riders()[seat], rider];
            animator.seconds_out_of_step = seat as f32 * STAGGER;
            animator.mood = Mood::after_run(race, seat);
            animator.showing_off = settings.framing == Framing::Wardrobe;
            let teleported = animator.follow(ticks, race.tick(), view.between, ground, seconds);
            if teleported && seat == view.focus {
                follower.cut();
            }
            animator.equip(rider, race.rules().crowd && animator.mood == Some(Mood::Triumphant), seconds);
            let spray = spray_share(animator, seat == view.focus, follower.camera.relative(animator.board).length());
            self.effects.follow(seat, animator, rider, density * spray, seconds);
        }

        self.ghosts.resize_with(view.ghosts.len(), RiderAnimator::default);
        for (animator, ghost) in self.ghosts.iter_mut().zip(view.ghosts) {
            animator.follow(ghost.riders.each_ref(), race.tick(), view.between, ground, seconds);
        }

        for event in view.events {
            let Some(rider) = race.riders().get(event.rider()) else { continue };
            let animator = &mut self.riders[event.rider()];
            let distance = follower.camera.relative(animator.board).length();
            let spray = spray_share(animator, event.rider() == view.focus, distance);
            self.effects.react(event, animator, rider, density * spray);
            animator.react(event);
            if event.rider() == view.focus {
                follower.shake(camera_shake(event));
            }
        }
    }

    /// Queues them, and the markers of the race, since a sling's bands follow its rider.
    pub fn queue(&self, list: &mut DrawList, view: &RaceView, settings: &SceneSettings) {
        let camera = list.camera;
        let followed = self.riders[view.focus].subject;
        let in_picture = |rider: &RiderAnimator| camera.sees_sphere(camera.relative(rider.board), RIDER_CULLING_RADIUS);

        let is_racing = settings.framing == Framing::Chase && self.riders[view.focus].mood.is_none();
        let viewer = Viewer {
            eye_velocity: if settings.calm { Vec3::ZERO } else { followed.velocity },
            tracks_are_quick: is_racing && view.race().rules().close_racing,
            ..Viewer::new(view.focus, followed, list.ground)
        };
        self.effects.queue(list, &viewer);
        markers::queue(list, view, &self.riders);
        if matches!(settings.framing, Framing::Podium(_)) {
            return;
        }
        if settings.framing == Framing::Chase {
            markers::queue_landing(list, &view.race().riders()[view.focus]);
        }
        if is_racing {
            markers::blind_run::queue(list, followed);
        }
        for (seat, setup) in view.riders.iter().enumerate().take(view.race().riders().len()) {
            let rider = &self.riders[seat];
            // Nobody else may stand in front of the look that is being chosen.
            let rivals_show = settings.framing != Framing::Wardrobe;
            if seat == view.focus {
                rider.queue(list, setup.look);
            } else if rivals_show && in_picture(rider) {
                rider.queue_rival(list, setup.look, &self.riders[view.focus]);
            }
        }
        for (animator, ghost) in self.ghosts.iter().zip(view.ghosts) {
            if in_picture(animator) {
                animator.queue_ghost(list, ghost.setup.look, ghost.colour, followed.position);
            }
        }
        if let [Some(before), Some(now)] = view.frames.each_ref().map(Race::avalanche) {
            let front = precise(before) + precise(now - before) * f64::from(view.between);
            avalanche::queue(list, front, followed.position, view.clock() as f32 / TICK_RATE as f32);
        }
    }
}

/// The share of their spray that a rider throws, who is `distance` metres from the eye.
fn spray_share(animator: &RiderAnimator, followed: bool, distance: f32) -> f32 {
    if animator.showing_off {
        0.0
    } else if followed {
        1.0
    } else {
        SPRAY_OF_RIVAL * SPRAY_BY_DISTANCE.at(distance)
    }
}

/// How hard an event shakes the camera of the rider to whom it happens.
fn camera_shake(event: &Event) -> f32 {
    /// A landing at this many m/s would have a strength of 1.
    const HARD_LANDING: f32 = 14.0;
    const MOST_FROM_A_LANDING: f32 = 0.8;
    match event.kind() {
        EventKind::Wipeout => 1.6,
        EventKind::Stun => 1.0,
        EventKind::Glance | EventKind::Bump => 0.5,
        EventKind::Landing => (impact_speed(event) / HARD_LANDING).min(MOST_FROM_A_LANDING),
        _ => 0.0,
    }
}
