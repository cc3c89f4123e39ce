import { heardFrom, type Place, playSound, type View, type Voice } from '@lockstep-arena/client';
import { Channel } from './channel.ts';

export interface SoundOptions {
  /** With a place, it comes from that side and fades with the distance. */
  readonly place?: Omit<Place, 'y'>;
  /** From 0 to 1. */
  readonly volume?: number;
  /** At 2, it is twice as fast and an octave higher. */
  readonly rate?: number;
}

export interface LoopOptions extends Omit<SoundOptions, 'place'> {
  /** Asked at each draw. While it gives nothing, as for a row that has gone, the loop is silent. */
  readonly place?: () => Omit<Place, 'y'> | undefined;
  /** About how long it takes to start, to stop and to follow a change. */
  readonly fadeSeconds?: number;
}

/** Change `volume` and `rate` at any time. It stops by itself when the view ends. */
export interface Loop {
  volume: number;
  rate: number;
  stop(): void;
}

const MOST_AT_ONCE = 24;
/** A crowd doing the same thing at once is heard once. */
const REPEAT_SECONDS = 0.04;
const MUSIC_FADE_SECONDS = 1.5;
const SAMPLE_RATE = 48_000;
const PLACEHOLDER: Voice = { wave: 'square', fromHz: 660, toHz: 660, seconds: 0.08, volume: 0.1 };

/** An offline context needs no gesture, and what it decodes plays in any other. */
export async function decodeSound(blob: Blob): Promise<AudioBuffer> {
  try {
    return await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await blob.arrayBuffer());
  } catch (cause) {
    throw new Error('is damaged, or is no sound that this browser can play.', { cause });
  }
}

export class Sound {
  /** Undefined while it loads. */
  content: AudioBuffer | 'failed' | undefined;
  private readonly speakers: Speakers;
  private last = { seconds: -Infinity, gain: 0 };

  constructor(speakers: Speakers) {
    this.speakers = speakers;
  }

  /** Before the file has come, or audio has started, it does nothing: a late sound would mislead. */
  play({ place, volume = 1, rate = 1 }: SoundOptions = {}): void {
    const { content, last, speakers } = this;
    const { audio, focus, isSoundOn } = speakers.view;
    if (content === 'failed') return playSound(speakers.view, [PLACEHOLDER], place && { ...place, y: 0 });
    const { loudness, side } = heardFrom(focus, place);
    const gain = loudness * volume;
    if (!content || !audio || !isSoundOn || gain === 0 || speakers.shots.size >= MOST_AT_ONCE) return;
    const seconds = audio.context.currentTime;
    if (seconds - last.seconds < REPEAT_SECONDS && gain <= last.gain) return;
    this.last = { seconds, gain };
    const channel = new Channel(audio, content, { gain, side, rate }, () => speakers.shots.delete(channel));
    speakers.shots.add(channel);
  }

  /** It starts as soon as the file has come and audio has started. */
  loop(options: LoopOptions = {}): Loop {
    return this.speakers.startLoop(this, options);
  }
}

/** All that one view plays. */
export class Speakers {
  readonly view: View;
  readonly shots = new Set<Channel>();
  private readonly loops = new Set<Loop & { update(): void }>();
  private music: { sound: Sound; loop: Loop } | undefined;

  constructor(view: View) {
    this.view = view;
    const update = (): void => this.loops.forEach((loop) => loop.update());
    view.onDraw(update, 'last');
    // A hidden tab has no draws.
    document.addEventListener('visibilitychange', update, { signal: view.signal });
    view.signal.addEventListener('abort', () => {
      for (const loop of this.loops) loop.stop();
      for (const shot of this.shots) shot.stop(0.1);
    });
  }

  startLoop(sound: Sound, { place, volume = 1, rate = 1, fadeSeconds = 0.1 }: LoopOptions): Loop {
    const { view, loops } = this;
    let channel: Channel | undefined;
    const loop = {
      volume,
      rate,
      update(): void {
        if (!view.audio || typeof sound.content !== 'object') return;
        const spot = place ? place() : view.focus;
        const { loudness, side } = heardFrom(view.focus, spot);
        const levels = { gain: spot && !document.hidden ? loudness * loop.volume : 0, side, rate: loop.rate };
        channel ??= new Channel(view.audio, sound.content, { ...levels, gain: 0 });
        channel.source.loop = true;
        channel.glideTo(levels, fadeSeconds);
      },
      stop(): void {
        if (loops.delete(loop)) channel?.stop(fadeSeconds);
      },
    };
    loops.add(loop);
    return loop;
  }

  playMusic(sound: Sound | undefined, volume: number): void {
    if (sound !== this.music?.sound) {
      this.music?.loop.stop();
      this.music = sound && { sound, loop: sound.loop({ fadeSeconds: MUSIC_FADE_SECONDS }) };
    }
    if (this.music) this.music.loop.volume = volume;
  }
}
