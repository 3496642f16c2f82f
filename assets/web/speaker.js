// Plays the game's samples through Web Audio. The other side is src/platform/speaker/browser.rs.
//
// Short buffers are queued end to end. When the page has stalled and the queue has run dry, the next one is put at the
// present: a buffer that is due in the past plays at once, on top of all the others that are.

/** Frames in one buffer: 21 ms at 48 kHz. */
const BUFFER_FRAMES = 1024;
/** Buffers that are queued at most. The page may stall for all but one of them with no gap in the sound. */
const QUEUE_LENGTH = 4;
const CHANNELS = 2;

/** @type {Set<AudioOutput>} */
const outputs = new Set();

class AudioOutput {
  #context = new AudioContext();
  /** @type {((frames: number) => Float32Array) | undefined} */
  #render;
  #queued = 0;
  /** The frame, by the context's clock, at which the queue ends. */
  #cursor = 0;

  get sampleRate() {
    return this.#context.sampleRate;
  }

  /** @param {(frames: number) => Float32Array} render gives left and right by turns. */
  start(render) {
    outputs.add(this);
    this.#render = render;
    // The game is in the middle of a call, and is not called back from inside it.
    queueMicrotask(() => this.#fillQueue());
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    (playing ? this.#context.resume() : this.#context.suspend()).catch(() => {});
  }

  close() {
    outputs.delete(this);
    this.#render = undefined;
    this.#context.close().catch(() => {});
  }

  #fillQueue() {
    while (this.#render && this.#queued < QUEUE_LENGTH) this.#enqueue(this.#render(BUFFER_FRAMES));
  }

  /** @param {Float32Array} samples */
  #enqueue(samples) {
    const buffer = this.#context.createBuffer(CHANNELS, BUFFER_FRAMES, this.sampleRate);
    for (let channel = 0; channel < CHANNELS; channel++) {
      const side = buffer.getChannelData(channel);
      for (let frame = 0; frame < BUFFER_FRAMES; frame++) side[frame] = samples[frame * CHANNELS + channel];
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.onended = () => {
      this.#queued -= 1;
      this.#fillQueue();
    };

    const present = Math.ceil(this.#context.currentTime * this.sampleRate);
    // The lead of one buffer leaves time for this one to reach the audio thread.
    if (this.#cursor <= present) this.#cursor = present + BUFFER_FRAMES;
    source.start(this.#cursor / this.sampleRate);
    this.#cursor += BUFFER_FRAMES;
    this.#queued += 1;
  }
}

export function openAudioOutput() {
  // Otherwise an iPhone's silent switch mutes the game, while its Sound setting says that it is on.
  const session = Reflect.get(navigator, "audioSession");
  if (session) session.type = "playback";
  return new AudioOutput();
}

export function closeAudioOutputs() {
  for (const output of outputs) output.close();
}
