// On the audio thread: the microphone as 16 kHz, 16-bit little-endian PCM, a quarter of a second a piece.
// It resamples here because Firefox refuses a microphone in a context that has another rate.

const RATE = 16000;
const PIECE_BYTES = (2 * RATE) / 4;

class Capture extends AudioWorkletProcessor {
  #piece = new DataView(new ArrayBuffer(PIECE_BYTES));
  #filled = 0;
  #previous = 0;
  #position = 0; // Of the next output sample, in input samples after the previous one.
  #isOver = false;

  constructor() {
    super();
    this.port.onmessage = () => {
      this.#isOver = true;
      this.#post();
    };
  }

  #post() {
    this.port.postMessage({ pcm: this.#piece.buffer.slice(0, this.#filled), end: this.#isOver });
    this.#filled = 0;
  }

  process([[samples = []]]) {
    if (this.#isOver) return false;
    for (const sample of samples) {
      for (; this.#position < 1; this.#position += sampleRate / RATE) {
        const value = this.#previous + (sample - this.#previous) * this.#position;
        this.#piece.setInt16(this.#filled, 32767 * Math.max(-1, Math.min(1, value)), true);
        this.#filled += 2;
        if (this.#filled === PIECE_BYTES) this.#post();
      }
      this.#position -= 1;
      this.#previous = sample;
    }
    return true;
  }
}

registerProcessor("capture", Capture);
