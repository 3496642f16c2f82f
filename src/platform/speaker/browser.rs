//! A page's sound output. The other side is `assets/web/speaker.js`.

use glam::Vec2;
use wasm_bindgen::prelude::*;

/// Plays for as long as it is kept.
pub struct Speaker {
    output: AudioOutput,
    /// The page calls this for samples until the output is closed.
    _render: RenderCallback,
}

/// Makes the given number of frames, as left and right by turns.
type RenderCallback = Closure<dyn FnMut(usize) -> Vec<f32>>;

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    type AudioOutput;
    #[wasm_bindgen(catch, js_name = openAudioOutput)]
    fn open_audio_output() -> Result<AudioOutput, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter, js_name = sampleRate)]
    fn sample_rate(output: &AudioOutput) -> u32;
    #[wasm_bindgen(method)]
    fn start(output: &AudioOutput, render: &RenderCallback);
    #[wasm_bindgen(method, js_name = setPlaying)]
    fn set_playing(output: &AudioOutput, playing: bool);
    #[wasm_bindgen(method)]
    fn close(output: &AudioOutput);
}

impl Speaker {
    /// Opens the default device, if there is one that works. `make` is given its sample rate, and
    /// returns what fills each buffer with left and right.
    pub fn open<Fill: FnMut(&mut [Vec2]) + Send + 'static>(make: impl FnOnce(u32) -> Fill) -> Option<Self> {
        let output = open_audio_output().ok()?;
        let mut fill = make(output.sample_rate());
        let render = RenderCallback::new(move |frames| {
            let mut stereo = vec![Vec2::ZERO; frames];
            fill(&mut stereo);
            stereo.iter().flat_map(Vec2::to_array).collect()
        });
        output.start(&render);
        Some(Self { output, _render: render })
    }

    /// Pauses or resumes. A browser may refuse to resume until the player has pressed something.
    pub fn set_playing(&self, playing: bool) {
        self.output.set_playing(playing);
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.output.close();
    }
}
