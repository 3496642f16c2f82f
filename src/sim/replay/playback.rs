//! A replay at any tick.

use super::Replay;
use crate::tuning::ticks;
use crate::{BuiltGround, Ground, Race, Rules, step};
use alloc::vec::Vec;

/// A state is kept this often, so that no seek rides further than this over ground already seen.
const KEYFRAME_TICKS: u32 = ticks(5000);

/// A replay that is being watched. Under its own rules it is ridden again; under others it is posed.
pub struct Playback {
    replay: Replay,
    built: BuiltGround,
    keyframes: Vec<Race>,
    frames: [Race; 2],
}

impl Playback {
    /// At the replay's first tick.
    pub fn new(replay: Replay) -> Self {
        let built = replay.setup.build_ground();
        let race = replay.setup.start(&built);
        let mut playback = Self { replay, built, keyframes: [race].into(), frames: [race; 2] };
        playback.seek(0);
        playback
    }

    /// What is being watched.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// What it is ridden on.
    pub fn ground(&self) -> &dyn Ground {
        self.built.ground()
    }

    /// The previous tick and the present one.
    pub fn frames(&self) -> &[Race; 2] {
        &self.frames
    }

    /// The present tick.
    pub fn tick(&self) -> u32 {
        self.frames[1].tick()
    }

    /// Goes to `tick`, or to the end if that comes first.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.replay.inputs.ticks());
        if !self.replay.is_current() {
            self.frames = [tick.saturating_sub(1), tick].map(|tick| self.posed(tick));
            return;
        }
        let keyframe = (tick.saturating_sub(1) / KEYFRAME_TICKS) as usize;
        let nearest = self.keyframes[keyframe.min(self.keyframes.len() - 1)];
        if !(nearest.tick()..=tick).contains(&self.tick()) {
            self.frames = [nearest; 2];
        }
        for at in self.tick()..tick {
            self.frames[0] = self.frames[1];
            step(&mut self.frames[1], self.built.ground(), &self.replay.inputs.at(at));
            if self.tick() == self.keyframes.len() as u32 * KEYFRAME_TICKS {
                self.keyframes.push(self.frames[1]);
            }
        }
    }

    fn posed(&self, tick: u32) -> Race {
        let mut race = Race { tick, ..self.keyframes[0] };
        for (seat, (poses, result)) in self.replay.poses.iter().zip(&self.replay.results).enumerate() {
            let (rider, progress) = poses.rider(self.built.ground(), tick);
            race.riders[seat] = rider;
            race.runs[seat].progress = progress;
            race.runs[seat].recall_splits(&result.splits, tick);
        }
        // The avalanche's pace belongs to the rules, so there is none to show.
        Race { rules: Rules { avalanche: false, ..race.rules() }.to_bits(), ..race }
    }
}
