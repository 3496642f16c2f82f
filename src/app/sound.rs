//! Connects what should be heard to the sound device, if there is one.

use super::store::settings::Settings;
use crate::audio::{Cue, Director, Mixer, Order};
use crate::platform::{Speaker, system};
use powderline_sim::{Event, Race};
use std::sync::mpsc::{self, SyncSender};

#[derive(Default)]
pub struct Sound {
    /// `Some(None)` once it is known that there is no device.
    output: Option<Option<(Speaker, SyncSender<Order>)>>,
    director: Director,
    pressed: bool,
    hushed: bool,
}

impl Sound {
    /// A button has been pressed.
    pub fn press(&mut self) {
        self.pressed = true;
    }

    /// Stops the device until the next frame.
    #[cfg(target_arch = "wasm32")]
    pub fn hush(&mut self) {
        if let (Some(Some((speaker, _))), false) = (&self.output, std::mem::replace(&mut self.hushed, true)) {
            speaker.set_playing(false);
        }
    }

    /// `heard` is the race's id, its state, the listener's seat and its fresh events.
    pub fn follow(&mut self, gesture: bool, heard: Option<(u64, &Race, usize, &[Event])>, settings: &Settings) {
        // A browser allows sound only once the player has pressed something.
        if self.output.is_none() && (gesture || !system::IS_BROWSER) {
            let (orders, received) = mpsc::sync_channel(64);
            let speaker = Speaker::open(|rate| {
                let mut mixer = Mixer::new(rate);
                move |samples: &mut [glam::Vec2]| {
                    received.try_iter().for_each(|order| mixer.obey(order));
                    mixer.render(samples);
                }
            });
            self.output = Some(speaker.map(|speaker| (speaker, orders)));
        }
        let Some(Some((speaker, orders))) = &self.output else { return };
        if std::mem::take(&mut self.hushed) || (gesture && system::IS_BROWSER) {
            speaker.set_playing(true);
        }
        let mut order = heard
            .map_or_else(Director::resting, |(id, race, seat, events)| self.director.riding(id, race, seat, events));
        order.cues.extend(std::mem::take(&mut self.pressed).then_some(Cue::Press));
        // The usual setting is 8, and each step is about 2 dB.
        let gain = |volume: u8| if settings.muted { 0.0 } else { (f32::from(volume.min(10)) / 8.0).powi(2) };
        order.music *= gain(settings.music);
        order.effects *= gain(settings.effects);
        let _ = orders.try_send(order);
    }
}
