//! Measures the rendered sound. With `POWDERLINE_WAV` set to a folder, it is also written there.

mod meters;
mod mixing;
mod music;
mod places;
mod races;

use super::{Mix, Mixer};
use glam::Vec2;

const RATE: u32 = 48_000;
const FRAME_RATE: usize = 60;

/// A mixer, and all that it has made.
struct Recording {
    mixer: Mixer,
    samples: Vec<Vec2>,
}

impl Recording {
    fn new() -> Self {
        Self { mixer: Mixer::new(RATE), samples: Vec::new() }
    }

    fn add_frame(&mut self, mix: Mix) {
        let mut frame = [Vec2::ZERO; RATE as usize / FRAME_RATE];
        self.mixer.set_mix(mix);
        self.mixer.render(&mut frame);
        self.samples.extend(frame);
    }

    /// Holds `mix` for `seconds`, with its cues at the start, and gives that stretch.
    fn hold(&mut self, mix: &Mix, seconds: f32) -> &[Vec2] {
        let start = self.samples.len();
        self.add_frame(mix.clone());
        for _ in 1..(seconds * FRAME_RATE as f32) as usize {
            self.add_frame(Mix { cues: Vec::new(), nearby_cues: Vec::new(), ..mix.clone() });
        }
        &self.samples[start..]
    }

    fn save(&self, name: &str) {
        let Some(folder) = std::env::var_os("POWDERLINE_WAV") else { return };
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let path = std::path::Path::new(&folder).join(format!("{name}.wav"));
        let mut writer = hound::WavWriter::create(path, spec).unwrap();
        for &sample in bytemuck::cast_slice::<Vec2, f32>(&self.samples) {
            writer.write_sample(sample).unwrap();
        }
    }
}

/// A mix with no music, that is heard in full.
fn effects() -> Mix {
    Mix { effects: 1.0, ..Mix::default() }
}

fn sound_of(mix: &Mix, seconds: f32) -> Vec<Vec2> {
    Recording::new().hold(mix, seconds).to_vec()
}
