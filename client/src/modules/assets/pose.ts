import type { View } from '@lockstep-arena/client';
import { type AnimationClip, MathUtils } from 'three';
import type { Model } from './model.ts';

export interface Layer {
  clip: AnimationClip;
  /** Into the clip. */
  seconds: number;
  /** Those of a pose add up to 1 at most. The rest is the model as it was saved. */
  weight: number;
}

const FADE_SECONDS = 0.15;

/**
 * Says what a model does at one moment. Each call lays a clip over those before it. Nothing is kept from one draw
 * to the next, so the same row at the same playhead has the same pose for everyone, however they got there.
 */
export class Pose {
  /** How long a fade takes. Set it before a call that should differ. */
  fadeSeconds = FADE_SECONDS;
  /** The first `layerCount` are in use. */
  readonly layers: Layer[] = [];
  layerCount = 0;
  private readonly view: Pick<View, 'tick' | 'ticksAhead' | 'ticksPerSecond'>;
  private readonly model: Model;

  constructor(view: Pick<View, 'tick' | 'ticksAhead' | 'ticksPerSecond'>, model: Model) {
    this.view = view;
    this.model = model;
  }

  /** The playhead. */
  get seconds(): number {
    return this.view.tick / this.view.ticksPerSecond;
  }

  /** Turns a row's count of ticks since something began into seconds at the playhead. */
  secondsOf(ticks: number, ticksAhead = this.view.ticksAhead): number {
    return (ticks - ticksAhead) / this.view.ticksPerSecond;
  }

  /** The weight of something that began this long ago. */
  fadeIn(seconds: number): number {
    return MathUtils.smoothstep(seconds, 0, this.fadeSeconds);
  }

  /** Repeats a clip. */
  loop(name: string, seconds = this.seconds, weight = 1): void {
    const clip = this.model.clip(name);
    if (clip) this.lay(clip, MathUtils.euclideanModulo(seconds, clip.duration), weight);
  }

  /** Plays a clip that began `seconds` ago, fading in and out. `lengthSeconds` fits it to the rules' timing. */
  once(name: string, seconds: number, lengthSeconds = this.model.clip(name)?.duration ?? 0): void {
    this.at(name, seconds / lengthSeconds, this.fadeIn(Math.min(seconds, lengthSeconds - seconds)));
  }

  /** As `once`, but it stays on the clip's last frame. */
  hold(name: string, seconds: number, lengthSeconds = this.model.clip(name)?.duration ?? 0): void {
    this.at(name, seconds / lengthSeconds, this.fadeIn(seconds));
  }

  /** Shows one moment of a clip, from 0 for its start to 1 for its end. */
  at(name: string, share: number, weight = 1): void {
    const clip = this.model.clip(name);
    if (clip) this.lay(clip, MathUtils.clamp(share, 0, 1) * clip.duration, weight);
  }

  clear(): void {
    this.layerCount = 0;
    this.fadeSeconds = FADE_SECONDS;
  }

  private lay(clip: AnimationClip, seconds: number, weight: number): void {
    if (!(weight > 0)) return;
    if (weight >= 1) this.layerCount = 0;
    for (let index = 0; index < this.layerCount; index++) this.layers[index].weight *= 1 - weight;
    const layer = (this.layers[this.layerCount++] ??= { clip, seconds, weight });
    layer.clip = clip;
    // A clip of one frame has no length to divide by.
    layer.seconds = seconds || 0;
    layer.weight = Math.min(1, weight);
  }
}
