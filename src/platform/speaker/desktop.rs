//! A desktop's sound output.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample};
use glam::Vec2;

/// Plays for as long as it is kept.
pub struct Speaker(cpal::Stream);

impl Speaker {
    /// Opens the default device, if there is one that works. `make` is given its sample rate, and
    /// returns what fills each buffer with left and right.
    pub fn open<Fill: FnMut(&mut [Vec2]) + Send + 'static>(make: impl FnOnce(u32) -> Fill) -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?;
        let fill = make(config.sample_rate());
        let stream = match config.sample_format() {
            SampleFormat::I16 => stream::<i16>(&device, config.into(), fill),
            SampleFormat::I32 => stream::<i32>(&device, config.into(), fill),
            SampleFormat::U16 => stream::<u16>(&device, config.into(), fill),
            _ => stream::<f32>(&device, config.into(), fill),
        }?;
        stream.play().ok()?;
        Some(Self(stream))
    }

    /// A device that cannot pause goes on playing what it is given, which is then silence.
    pub fn set_playing(&self, playing: bool) {
        let _ = if playing { self.0.play() } else { self.0.pause() };
    }
}

fn stream<Sample: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    mut fill: impl FnMut(&mut [Vec2]) + Send + 'static,
) -> Option<cpal::Stream> {
    let channels = usize::from(config.channels);
    let mut stereo = Vec::new();
    let write = move |buffer: &mut [Sample], _: &_| {
        stereo.resize(buffer.len() / channels, Vec2::ZERO);
        fill(&mut stereo);
        for (frame, sample) in buffer.chunks_mut(channels).zip(&stereo) {
            let sides = if channels == 1 { [(sample.x + sample.y) / 2.0; 2] } else { sample.to_array() };
            for (channel, out) in frame.iter_mut().enumerate() {
                *out = Sample::from_sample(sides.get(channel).copied().unwrap_or(0.0));
            }
        }
    };
    // An underrun, or a device that has been unplugged, is no reason to stop the game.
    device.build_output_stream(config, write, |_| {}, None).ok()
}
