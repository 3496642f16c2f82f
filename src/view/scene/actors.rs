//! All that moves with the race and is remembered between frames: riders, ghosts and what they do to the snow.

use super::{DrawList, SceneSettings};
use crate::camera::{FollowCamera, Framing};
use crate::effects::{Effects, avalanche};
use crate::math::{Ramp, precise};
use crate::rider::RiderAnimator;
use crate::{RaceView, markers};
use glam::Vec3;
use powderline_sim::tuning::TICK_RATE;
use powderline_sim::{Event, EventKind, Ground, MAX_RIDERS, Race};

/// The share of their spray that a rider throws, by metres from the eye.
const SPRAY_BY_DISTANCE: Ramp = Ramp { zero_at: 120.0, one_at: 40.0 };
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
        let crowd_favourite = crowd_favourite(race);
        self.effects.advance(seconds);

        for (seat, (animator, rider)) in self.riders.iter_mut().zip(race.riders()).enumerate() {
            let ticks = [&view.frames[0].riders()[seat], rider];
            let teleported = animator.follow(ticks, race.tick(), view.between, ground, seconds);
            if teleported && seat == view.focus {
                follower.cut();
            }
            let celebrating = crowd_favourite == Some(seat);
            animator.equip(rider, celebrating, seconds);
            animator.showing_off = celebrating || settings.framing == Framing::Wardrobe;
            let distance = follower.camera.relative(animator.board).length();
            let spray = if animator.showing_off { 0.0 } else { SPRAY_BY_DISTANCE.at(distance) };
            self.effects.follow(seat, animator, rider, density * spray, seconds);
        }

        self.ghosts.resize_with(view.ghosts.len(), RiderAnimator::default);
        for (animator, ghost) in self.ghosts.iter_mut().zip(view.ghosts) {
            animator.follow(ghost.riders.each_ref(), race.tick(), view.between, ground, seconds);
        }

        for event in view.events {
            let Some(animator) = self.riders.get_mut(event.rider()) else { continue };
            self.effects.react(event.kind(), animator, density);
            if event.kind() == EventKind::Landing {
                animator.absorb_landing(impact_speed(event));
            }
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

        self.effects.queue(list, if settings.calm { Vec3::ZERO } else { followed.velocity });
        markers::queue(list, view, &self.riders);
        if settings.framing == Framing::Chase {
            markers::queue_landing(list, &view.race().riders()[view.focus]);
        }
        for (seat, (rider, setup)) in view.race().riders().iter().zip(view.riders).enumerate() {
            // Nobody else may stand in front of the look that is being chosen.
            let wanted = seat == view.focus || settings.framing != Framing::Wardrobe;
            if wanted && in_picture(&self.riders[seat]) {
                self.riders[seat].queue(list, rider, setup.look);
            }
        }
        for (animator, ghost) in self.ghosts.iter().zip(view.ghosts) {
            if in_picture(animator) {
                animator.queue_ghost(list, &ghost.riders[1], ghost.setup.look, followed.position);
            }
        }
        if let [Some(before), Some(now)] = view.frames.each_ref().map(Race::avalanche) {
            let front = precise(before) + precise(now - before) * f64::from(view.between);
            avalanche::queue(list, front, followed.position, view.clock() as f32 / TICK_RATE as f32);
        }
    }
}

/// The seat of the winner, once a race that has a crowd has one.
fn crowd_favourite(race: &Race) -> Option<usize> {
    if !race.rules().crowd {
        return None;
    }
    let finishes = race.runs().iter().enumerate().filter_map(|(seat, run)| Some((run.finish()?, seat)));
    finishes.min().map(|(_time, seat)| seat)
}

/// In m/s. A landing's event gives it in cm/s.
fn impact_speed(landing: &Event) -> f32 {
    landing.amount as f32 / 100.0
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
