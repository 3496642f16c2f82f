//! Connects what should be heard to the sound device, if there is one.

use crate::audio::{Ambience, Cue, Mix, Mixer, RaceAudioInput, RaceListener};
use glam::Vec2;
use powderline_app::store::Settings;
use powderline_platform::{Speaker, system};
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
    /// What the app has asked for since the last frame.
    cues: Vec<Cue>,
    suspended: bool,
}

struct Output {
    speaker: Speaker,
    to_mixer: SyncSender<Mix>,
}

/// What a frame sounds of.
pub enum SoundSource<'a> {
    Race(RaceAudioInput<'a>),
    Podium,
    Menu,
}

impl Sound {
    /// Plays `cue` with the next frame. What is asked for while nothing can be heard is not saved up.
    pub fn play(&mut self, cue: Cue) {
        if !self.suspended {
            self.cues.push(cue);
        }
    }

    /// Stops the device until the next frame.
    pub fn suspend(&mut self) {
        if let Some(output) = self.output.as_ref().filter(|_| !self.suspended) {
            output.speaker.set_playing(false);
        }
        self.suspended = true;
    }

    /// Called when the player has pressed something, since a browser allows sound only then.
    pub fn wake(&mut self) {
        self.look_for_device();
        if let Some(output) = self.output.as_ref().filter(|_| system::IS_BROWSER) {
            output.speaker.set_playing(true);
        }
    }

    /// Sounds one frame.
    pub fn follow(&mut self, source: SoundSource, settings: &Settings) {
        if !system::IS_BROWSER {
            self.look_for_device();
        }
        let cues = std::mem::take(&mut self.cues);
        let Some(output) = &self.output else { return };
        if std::mem::take(&mut self.suspended) {
            output.speaker.set_playing(true);
        }
        let mut mix = match source {
            SoundSource::Race(heard) => {
                let mut mix = self.listener.listen(heard.id, heard.race, heard.seat, heard.events);
                self.ambience.add_to(&mut mix, &heard);
                mix
            }
            SoundSource::Podium => Mix::podium(),
            SoundSource::Menu => Mix::menu(),
        };
        mix.cues.extend(cues);
        mix.music *= gain(settings.music, settings.muted);
        mix.effects *= gain(settings.effects, settings.muted);
        let _ = output.to_mixer.try_send(mix);
    }

    fn look_for_device(&mut self) {
        if !std::mem::replace(&mut self.has_looked_for_device, true) {
            self.output = Output::open();
        }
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
