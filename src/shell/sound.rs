//! Connects what should be heard to the sound device, if there is one.

use crate::audio::{Ambience, Cue, Mix, Mixer, RaceListener};
use glam::Vec2;
use powderline_app::store::Settings;
use powderline_platform::{Speaker, system};
use powderline_sim::{Event, GroundSpec, Race, Seed};
use std::sync::mpsc::{self, SyncSender};

/// The mixer may fall this many frames behind before any is dropped.
const QUEUED_FRAMES: usize = 64;

#[derive(Default)]
pub struct Sound {
    /// `None` until the device has been looked for, and if there is none.
    output: Option<Output>,
    has_looked_for_device: bool,
    listener: RaceListener,
    ambience: Ambience,
    clicked: bool,
    suspended: bool,
}

struct Output {
    speaker: Speaker,
    to_mixer: SyncSender<Mix>,
}

/// A race, as one rider hears it.
pub struct RaceAudioInput<'a> {
    pub id: u64,
    pub ground: &'a GroundSpec,
    pub seed: Seed,
    pub race: &'a Race,
    pub seat: usize,
    /// What has happened since the last frame.
    pub events: &'a [Event],
}

impl Sound {
    /// A button has been pressed.
    pub fn click(&mut self) {
        self.clicked = true;
    }

    /// Stops the device until the next frame.
    pub fn suspend(&mut self) {
        if let Some(output) = self.output.as_ref().filter(|_| !self.suspended) {
            output.speaker.set_playing(false);
        }
        self.suspended = true;
    }

    /// Sounds one frame: of a race, or else of a menu.
    pub fn follow(&mut self, was_pressed: bool, heard: Option<RaceAudioInput>, settings: &Settings) {
        // A browser allows sound only once the player has pressed something.
        if !self.has_looked_for_device && (was_pressed || !system::IS_BROWSER) {
            self.has_looked_for_device = true;
            self.output = Output::open();
        }
        let Some(output) = &self.output else { return };
        if std::mem::take(&mut self.suspended) || (was_pressed && system::IS_BROWSER) {
            output.speaker.set_playing(true);
        }
        let mut mix = match heard {
            Some(heard) => {
                let mut mix = self.listener.listen(heard.id, heard.race, heard.seat, heard.events);
                if heard.ground.is_shaped() {
                    self.ambience.add_to(&mut mix, heard.seed, heard.race, heard.seat);
                }
                mix
            }
            None => Mix::menu(),
        };
        if std::mem::take(&mut self.clicked) {
            mix.cues.push(Cue::Press);
        }
        mix.music *= gain(settings.music, settings.muted);
        mix.effects *= gain(settings.effects, settings.muted);
        let _ = output.to_mixer.try_send(mix);
    }
}

impl Output {
    fn open() -> Option<Self> {
        let (to_mixer, received) = mpsc::sync_channel(QUEUED_FRAMES);
        let speaker = Speaker::open(|sample_rate| {
            let mut mixer = Mixer::new(sample_rate);
            move |samples: &mut [Vec2]| {
                for mix in received.try_iter() {
                    mixer.set_mix(mix);
                }
                mixer.render(samples);
            }
        })?;
        Some(Self { speaker, to_mixer })
    }
}

/// The usual volume has a gain of 1, and each step from there is about 2 dB.
fn gain(volume: u8, muted: bool) -> f32 {
    let share = f32::from(volume.min(Settings::MAX_VOLUME)) / f32::from(Settings::USUAL_VOLUME);
    if muted { 0.0 } else { share.powi(2) }
}
