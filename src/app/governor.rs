//! Chooses the quality from the frame time.

use crate::view::Quality;

/// From the cheapest up. Drawing fewer pixels is the last resort.
const STEPS: [(Quality, f32); 5] =
    [(Quality::Low, 0.5), (Quality::Low, 0.7), (Quality::Low, 1.0), (Quality::Medium, 1.0), (Quality::High, 1.0)];
const FIRST: usize = 3;
/// Each judgement is made on this many seconds of frames.
const WINDOW: f32 = 1.0;
/// Frames slower than the first are too slow, and those quicker than the second leave room for more.
const LIMITS: (f32, f32) = (1.0 / 48.0, 1.0 / 57.0);
/// Good windows in a row before a step up.
const TRIAL: u32 = 3;

pub struct Governor {
    fixed: Option<Quality>,
    step: usize,
    /// No step is taken outside these: the upper has been too slow, and below the lower nothing was gained.
    range: (usize, usize),
    frames: Vec<f32>,
    good: u32,
    /// The step at which slowness was first seen, and the frame time there.
    complaint: Option<(usize, f32)>,
}

impl Governor {
    pub fn new(fixed: Option<Quality>) -> Self {
        Self { fixed, step: FIRST, range: (0, STEPS.len() - 1), frames: Vec::new(), good: 0, complaint: None }
    }

    /// The quality, and the share of the screen's resolution.
    pub fn choice(&self) -> (Quality, f32) {
        self.fixed.map_or(STEPS[self.step], |quality| (quality, 1.0))
    }

    pub fn observe(&mut self, seconds: f32) {
        self.frames.push(seconds);
        if self.frames.len() < 5 || self.frames.iter().sum::<f32>() < WINDOW {
            return;
        }
        // The median is blind to a load or a hidden tab.
        self.frames.sort_by(f32::total_cmp);
        let typical = self.frames[self.frames.len() / 2];
        self.frames.clear();
        self.good = if typical < LIMITS.1 { self.good + 1 } else { 0 };
        if typical <= LIMITS.0 {
            self.complaint = None;
            if self.good >= TRIAL && self.step < self.range.1 {
                (self.step, self.good) = (self.step + 1, 0);
            }
            return;
        }
        let (first_step, first_time) = *self.complaint.get_or_insert((self.step, typical));
        if self.step > self.range.0 {
            self.step -= 1;
            self.range.1 = self.step;
        } else if typical > first_time * 0.93 && self.step < first_step {
            // Nothing helped, so the screen itself is this slow, as a phone's is when it saves power.
            self.step = first_step.min(FIRST);
            self.range = (self.step, self.step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where it settles on a machine that takes these milliseconds at each step.
    fn settles(costs: [f32; 5]) -> (Quality, f32) {
        let mut governor = Governor::new(None);
        let mut choices = Vec::new();
        for frame in 0..6000 {
            governor.observe(if frame % 500 == 0 { 3.0 } else { costs[governor.step].max(16.7) / 1000.0 });
            choices.push(governor.choice());
        }
        assert!(choices[3000..].iter().all(|&choice| choice == choices[3000]), "it never settles on {costs:?}");
        choices[3000]
    }

    #[test]
    fn it_settles_on_the_best_quality_that_keeps_up() {
        assert_eq!(settles([1.0, 2.0, 3.0, 4.0, 5.0]), (Quality::High, 1.0));
        assert_eq!(settles([5.0, 7.0, 10.0, 15.0, 33.0]), (Quality::Medium, 1.0));
        assert_eq!(settles([8.0, 11.0, 16.0, 40.0, 60.0]), (Quality::Low, 1.0));
        assert_eq!(settles([30.0, 50.0, 90.0, 200.0, 300.0]), (Quality::Low, 0.5));
    }

    #[test]
    fn a_screen_that_refreshes_30_times_a_second_does_not_cost_the_picture() {
        assert_eq!(settles([33.3; 5]), (Quality::Medium, 1.0));
    }
}
