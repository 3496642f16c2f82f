//! Follows a rider through a real pack with the chase camera, and checks what the spray covers.

use super::puffs::{self, ShownPuff};
use super::{Effects, Viewer};
use crate::Quality;
use crate::camera::{FollowCamera, FollowSettings, Followed, Framing};
use crate::math::on_snow;
use crate::rider::RiderAnimator;
use glam::{DVec3, Vec3};
use powderline_sim::{Input, Length, MAX_RIDERS, Mountain, Pilot, Race, Seed, step};

const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// The share of the light from an eye-relative point that gets through, as if each puff were solid at its middle.
fn clearness(puffs: &[ShownPuff], point: Vec3) -> f32 {
    let sight = point.normalize();
    let in_front = puffs.iter().filter(|puff| puff.centre.dot(sight) < point.length());
    let thickness = |puff: &ShownPuff| (1.0 - puff.centre.reject_from(sight).length() / puff.radius).max(0.0);
    in_front.map(|puff| 1.0 - puff.opacity * thickness(puff)).product()
}

#[test]
fn in_a_pack_of_sixteen_spray_hides_neither_the_rider_nor_the_snow_two_seconds_ahead_and_keeps_to_its_cover() {
    const FRAMES: u32 = 2400;
    let mountain = Mountain::new(Seed(1));
    let mut race = Race::new(&mountain, Seed(1), Length::LONGEST, &[Pilot::Medium; MAX_RIDERS]);
    let mut animators: [RiderAnimator; MAX_RIDERS] = Default::default();
    let mut effects = Effects::default();
    let mut follower = FollowCamera::default();
    let settings = FollowSettings::plain(Framing::Chase, 16.0 / 9.0);
    let [low, high] = [Quality::Low, Quality::High].map(|quality| quality.detail().spray_cover);
    let mut most_cover_on_high = 0.0_f32;

    for _ in 0..FRAMES {
        let before = race;
        step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
        effects.advance(FRAME_SECONDS);
        for (seat, (animator, rider)) in animators.iter_mut().zip(race.riders()).enumerate() {
            animator.follow([&before.riders()[seat], rider], race.tick(), 1.0, &mountain, FRAME_SECONDS);
            effects.follow(seat, animator, rider, if seat == 0 { 1.0 } else { 0.4 }, FRAME_SECONDS);
        }
        let subject = animators[0].subject;
        follower.follow(Followed::new(subject, &race, 0, &mountain), &mountain, settings, FRAME_SECONDS);

        let camera = &follower.camera;
        let viewer = Viewer::new(0, subject, &mountain);
        let [on_low, on_high] =
            [low, high].map(|most| puffs::shown(&effects.particles.particles, camera, &viewer, most));
        // From the smallest, as they were counted, so that the sum rounds alike.
        let cover = |puffs: &[ShownPuff]| puffs.iter().rev().map(|puff| puff.cover).sum::<f32>();
        assert!(cover(&on_low) <= low && cover(&on_high) <= high);
        most_cover_on_high = most_cover_on_high.max(cover(&on_high));

        let ahead = on_snow(&mountain, subject.position + (subject.velocity * 2.0).as_dvec3());
        let chest = subject.position + DVec3::Y;
        for point in [ahead, chest] {
            let clearness = clearness(&on_high, camera.relative(point));
            assert!(clearness > 0.8, "only {clearness} shows at tick {}", race.tick());
        }
    }
    assert!(most_cover_on_high > high / 2.0, "there was too little spray to tell");
}
