//! Chooses the picture's quality from the frame time.

use powderline_sim::SharedSort;
use powderline_view::Quality;

/// A quality, and the share of the screen's resolution at which it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QualityLevel {
    pub quality: Quality,
    pub resolution_scale: f32,
}

/// From the cheapest up. Drawing fewer pixels is the last resort.
const LEVELS: [QualityLevel; 5] = [
    QualityLevel { quality: Quality::Low, resolution_scale: 0.5 },
    QualityLevel { quality: Quality::Low, resolution_scale: 0.7 },
    QualityLevel::full(Quality::Low),
    QualityLevel::full(Quality::Medium),
    QualityLevel::full(Quality::High),
];
const FIRST_LEVEL: usize = 3;
/// Each judgement is made on a window of at least this many seconds, and this many frames.
const WINDOW_SECONDS: f32 = 1.0;
const WINDOW_FRAMES: usize = 5;
/// A window's longest frames are left out of its mean, since a load or a hidden tab says nothing of the picture.
const IGNORED_FRAMES: usize = 2;
/// A longer mean frame time is too slow.
const SLOW_SECONDS: f32 = 1.0 / 54.0;
/// A shorter one leaves room for more.
const SMOOTH_SECONDS: f32 = 1.0 / 58.0;
/// Two frame times that are within this share of each other count as the same.
const SAME_TIME_SHARE: f32 = 0.07;
/// Smooth windows in a row before a level is tried, by how often it has been too slow. One failure may have been
/// another program's doing, so it is soon tried again.
const WINDOWS_BEFORE_TRIAL: [u32; 3] = [3, 5, 300];
/// A level that has been smooth for this many windows is forgiven its failures.
const WINDOWS_TO_FORGIVE: u32 = 30;

pub struct AutoQuality {
    level: usize,
    frame_seconds: Vec<f32>,
    smooth_windows: u32,
    failures: [usize; LEVELS.len()],
    /// Where the present run of slow windows began.
    slowdown: Option<Slowdown>,
    /// The frame time of a screen that no level makes quicker, as a phone's is when it saves power.
    screen_seconds: Option<f32>,
}

#[derive(Clone, Copy)]
struct Slowdown {
    level: usize,
    /// The longest mean frame time in it.
    worst_seconds: f32,
}

impl QualityLevel {
    pub const fn full(quality: Quality) -> Self {
        Self { quality, resolution_scale: 1.0 }
    }
}

impl Default for AutoQuality {
    fn default() -> Self {
        Self {
            level: FIRST_LEVEL,
            frame_seconds: Vec::new(),
            smooth_windows: 0,
            failures: [0; LEVELS.len()],
            slowdown: None,
            screen_seconds: None,
        }
    }
}

impl AutoQuality {
    pub fn level(&self) -> QualityLevel {
        LEVELS[self.level]
    }

    /// Takes the time from one frame to the next.
    pub fn observe(&mut self, seconds: f32) {
        self.frame_seconds.push(seconds);
        let Some(mean) = self.close_window() else { return };
        let limit = self.screen_seconds.map_or(SLOW_SECONDS, |screen| screen * (1.0 + SAME_TIME_SHARE));
        if mean > limit {
            self.step_down(mean);
        } else if mean < SMOOTH_SECONDS {
            self.count_smooth_window();
        } else {
            self.slowdown = None;
            self.smooth_windows = 0;
        }
    }

    /// The mean frame time, once a window is full. Under vsync the median would be one refresh even when a
    /// third of the frames miss it.
    fn close_window(&mut self) -> Option<f32> {
        if self.frame_seconds.len() < WINDOW_FRAMES || self.frame_seconds.iter().sum::<f32>() < WINDOW_SECONDS {
            return None;
        }
        self.frame_seconds.order_by(f32::total_cmp);
        let counted = &self.frame_seconds[..self.frame_seconds.len() - IGNORED_FRAMES];
        let mean = counted.iter().sum::<f32>() / counted.len() as f32;
        self.frame_seconds.clear();
        Some(mean)
    }

    fn step_down(&mut self, mean: f32) {
        self.smooth_windows = 0;
        let slowdown = self.slowdown.get_or_insert(Slowdown { level: self.level, worst_seconds: mean });
        slowdown.worst_seconds = slowdown.worst_seconds.max(mean);
        let slowdown = *slowdown;
        if self.level > 0 {
            self.failures[self.level] += 1;
            self.level -= 1;
        } else if slowdown.level > 0 && mean > slowdown.worst_seconds * (1.0 - SAME_TIME_SHARE) {
            // Nothing has helped, so a worse picture buys nothing.
            self.level = slowdown.level.min(FIRST_LEVEL);
            self.screen_seconds = Some(mean);
            self.slowdown = None;
        }
    }

    fn count_smooth_window(&mut self) {
        self.slowdown = None;
        self.screen_seconds = None;
        self.smooth_windows += 1;
        if self.smooth_windows >= WINDOWS_TO_FORGIVE {
            self.failures[..=self.level].fill(0);
        }
        let Some(&failures) = self.failures.get(self.level + 1) else { return };
        if self.smooth_windows >= WINDOWS_BEFORE_TRIAL[failures.min(WINDOWS_BEFORE_TRIAL.len() - 1)] {
            self.level += 1;
            self.smooth_windows = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REFRESH_MS: f32 = 1000.0 / 60.0;

    /// Runs for `seconds` on a 60 Hz screen under vsync, on a machine that takes `costs` milliseconds at each level.
    /// Gives the level of each frame.
    fn run(auto: &mut AutoQuality, costs: [f32; 5], seconds: f32) -> Vec<usize> {
        let mut levels = Vec::new();
        let mut rendered = 0.0;
        let mut shown = 0.0;
        while shown < seconds * 1000.0 {
            rendered += costs[auto.level].max(REFRESH_MS);
            let refresh = (rendered / REFRESH_MS).round() * REFRESH_MS;
            let is_load = levels.len() % 500 == 499;
            auto.observe(if is_load { 3.0 } else { (refresh - shown) / 1000.0 });
            shown = refresh;
            levels.push(auto.level);
        }
        levels
    }

    fn settles_on(costs: [f32; 5]) -> usize {
        let mut auto = AutoQuality::default();
        run(&mut auto, costs, 50.0);
        let later = run(&mut auto, costs, 100.0);
        assert!(later.iter().all(|&level| level == later[0]), "it never settles on {costs:?}");
        later[0]
    }

    #[test]
    fn it_settles_on_the_best_level_that_keeps_up() {
        assert_eq!(settles_on([1.0, 2.0, 3.0, 4.0, 5.0]), 4);
        assert_eq!(settles_on([5.0, 7.0, 10.0, 15.0, 33.0]), 3);
        assert_eq!(settles_on([8.0, 11.0, 16.0, 40.0, 60.0]), 2);
        assert_eq!(settles_on([30.0, 50.0, 90.0, 200.0, 300.0]), 0);
    }

    #[test]
    fn a_level_at_which_most_frames_make_the_refresh_and_many_miss_it_is_left() {
        assert_eq!(settles_on([5.0, 7.0, 10.0, 1000.0 / 42.0, 1000.0 / 42.0]), 2);
    }

    #[test]
    fn a_screen_that_refreshes_30_times_a_second_does_not_cost_the_picture() {
        assert_eq!(settles_on([2.0 * REFRESH_MS; 5]), FIRST_LEVEL);
    }

    #[test]
    fn the_picture_comes_back_after_each_slow_spell() {
        let quick = [1.0, 2.0, 3.0, 4.0, 5.0];
        let mut auto = AutoQuality::default();
        for spell_seconds in [3.2, 8.0, 3.2, 4.5] {
            assert!(run(&mut auto, [40.0, 60.0, 80.0, 100.0, 120.0], spell_seconds).iter().any(|&level| level < 2));
            assert_eq!(run(&mut auto, quick, 70.0).last(), Some(&4), "after {spell_seconds} s");
        }
    }
}
