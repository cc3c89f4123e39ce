// The page's one way to the speakers. Browsers allow only a few audio contexts.
import { preferences } from './storage.ts';

/** Each browser counts other events as a gesture. */
const GESTURES = ['pointerup', 'touchend', 'click', 'keydown'];
/** A sudden change of volume would click. */
const GLIDE_SECONDS = 0.015;

let audio: { context: AudioContext; input: AudioNode; volume: AudioParam } | undefined;

function wantedGain(): number {
  // Squared, the slider feels even to the ear.
  return preferences.isSoundOn ? preferences.volume ** 2 : 0;
}

/** Applies the player's options, and starts audio if it is not running. Safari allows that only inside a gesture. */
export function updateAudio(): void {
  if (!audio && preferences.isSoundOn && window.AudioContext) {
    const context = new AudioContext();
    const output = new GainNode(context, { gain: wantedGain() });
    // It keeps many sounds at once from clipping.
    const input = new DynamicsCompressorNode(context);
    input.connect(output).connect(context.destination);
    audio = { context, input, volume: output.gain };
  }
  audio?.volume.setTargetAtTime(wantedGain(), audio.context.currentTime, GLIDE_SECONDS);
  if (audio?.context.state !== 'running') void audio?.context.resume();
}

/** Every gesture counts, since a phone call or a locked screen stops audio again. */
export function startAudioOnGestures(): void {
  for (const type of GESTURES) window.addEventListener(type, updateAudio, { capture: true });
}

export function audioInput(): AudioNode | undefined {
  // A gamepad's button is no event, but some browsers take it for a gesture.
  if (!audio && navigator.userActivation?.hasBeenActive) updateAudio();
  return audio?.input;
}
