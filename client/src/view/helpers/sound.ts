// Synthesized sounds, which need no files.
import type { Game } from '@lockstep-arena/shared';
import type { Place, View } from '../public.ts';

/** One part of a sound. It slides in pitch as it dies away. For `noise`, the pitch is that of a filter. */
export interface Voice {
  readonly wave: 'sine' | 'triangle' | 'square' | 'sawtooth' | 'noise';
  readonly fromHz: number;
  readonly toHz: number;
  readonly seconds: number;
  /** From 0 to 1. */
  readonly volume: number;
  readonly delaySeconds?: number;
}

/** At this distance from the focus, a sound is half as loud and mostly on one side. */
const EARSHOT = 14;
const FAINTEST = 0.12;
const PANS = [-0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.9];
const MAX_VOICES = 16;
/** A crowd doing the same thing at once is heard once. */
const REPEAT_SECONDS = 0.04;
const ATTACK_SECONDS = 0.004;
const TUNE_VOLUME = 0.2;

/** A voice in one line, for a table of sounds. */
export function slide(
  wave: Voice['wave'],
  fromHz: number,
  toHz: number,
  seconds: number,
  volume: number,
  delaySeconds = 0,
): Voice {
  return { wave, fromHz, toHz, seconds, volume, delaySeconds };
}

/** Notes a beat apart. Each rings for three beats. */
export function tune(wave: Voice['wave'], beatSeconds: number, ...notesHz: number[]): Voice[] {
  return notesHz.map((hz, beat) => slide(wave, hz, hz, 3 * beatSeconds, TUNE_VOLUME, beat * beatSeconds));
}

class Synthesizer {
  private readonly context: BaseAudioContext;
  private readonly noise: AudioBuffer;
  private readonly lastPlays = new WeakMap<Voice, { seconds: number; loudness: number }>();
  /** From left to right. All voices share them. */
  private readonly panners: StereoPannerNode[];
  private voices = 0;

  constructor(output: AudioNode) {
    const context = (this.context = output.context);
    this.panners = PANS.map((pan) => new StereoPannerNode(context, { pan }));
    for (const panner of this.panners) panner.connect(output);
    this.noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    this.noise.copyToChannel(
      Float32Array.from({ length: this.noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }

  /** `side` runs from -1 on the left to 1 on the right. */
  play(voice: Voice, loudness: number, side: number): void {
    const { context } = this;
    const last = this.lastPlays.get(voice);
    const isRepeat = last && context.currentTime - last.seconds < REPEAT_SECONDS && loudness <= last.loudness;
    if (isRepeat || this.voices === MAX_VOICES) return;
    this.lastPlays.set(voice, { seconds: context.currentTime, loudness });

    const start = context.currentTime + (voice.delaySeconds ?? 0);
    const end = start + voice.seconds;
    const { source, tone } = this.nodesFor(voice);
    const envelope = new GainNode(context, { gain: 0 });
    // An exponential slide cannot start or end at 0.
    tone.frequency
      .setValueAtTime(Math.max(1, voice.fromHz), start)
      .exponentialRampToValueAtTime(Math.max(1, voice.toHz), end);
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(voice.volume * loudness, start + ATTACK_SECONDS)
      .exponentialRampToValueAtTime(0.001, end);
    tone.connect(envelope).connect(this.panners[Math.round(((side + 1) / 2) * (PANS.length - 1))]);
    this.voices++;
    source.onended = () => {
      this.voices--;
      envelope.disconnect();
      source.onended = null;
    };
    source.start(start);
    source.stop(end);
  }

  private nodesFor({ wave }: Voice): {
    source: AudioScheduledSourceNode;
    tone: OscillatorNode | BiquadFilterNode;
  } {
    if (wave !== 'noise') {
      const oscillator = new OscillatorNode(this.context, { type: wave });
      return { source: oscillator, tone: oscillator };
    }
    const source = new AudioBufferSourceNode(this.context, { buffer: this.noise, loop: true });
    const tone = new BiquadFilterNode(this.context, { type: 'bandpass' });
    source.connect(tone);
    return { source, tone };
  }
}

/** One for the page, as its audio is. */
let synthesizer: Synthesizer | undefined;

/** How a place sounds from the focus. `loudness` is 0 out of earshot, and `side` runs from -1 on the left to 1. */
export function heardFrom(focus: Place, place: Omit<Place, 'y'> = focus): { loudness: number; side: number } {
  const across = (place.x - focus.x) / EARSHOT;
  const along = (place.z - focus.z) / EARSHOT;
  const loudness = 1 / (1 + across * across + along * along);
  return { loudness: loudness < FAINTEST ? 0 : loudness, side: Math.tanh(across) };
}

/** Plays voices together. With a place, they come from its side and fade with its distance. */
export function playSound<G extends Game>(view: View<G>, voices: readonly Voice[], place?: Place): void {
  const { loudness, side } = heardFrom(view.focus, place);
  if (!view.isSoundOn || !view.audio || loudness === 0) return;
  synthesizer ??= new Synthesizer(view.audio);
  for (const voice of voices) synthesizer.play(voice, loudness, side);
}
