import type { Quality } from './host.ts';

export interface Detail {
  readonly hasShadows: boolean;
  /** The last resort: a game should draw its simplest models. */
  readonly isPlain: boolean;
  /** A larger canvas is drawn at this size and stretched. */
  readonly maxPixels: number;
}

/** `slowMs` is the draw time that is too long. A phone that saves power draws every 33 ms, whatever it shows. */
const LEVELS: readonly (Detail & { slowMs: number })[] = [
  { hasShadows: false, isPlain: true, maxPixels: 960 * 540, slowMs: Infinity },
  { hasShadows: false, isPlain: false, maxPixels: 1440 * 810, slowMs: 40 },
  { hasShadows: true, isPlain: false, maxPixels: 1920 * 1080, slowMs: 25 },
  { hasShadows: true, isPlain: false, maxPixels: 3840 * 2160, slowMs: 25 },
];
const FIRST_LEVEL = 2;
const WINDOW_MS = 1000;
const FEWEST_DRAWS = 5;
/** Leaves room to try for more. */
const FAST_DRAW_MS = 18;
const FAST_WINDOWS_TO_RISE = 4;

/** Chooses the most detail that the device draws smoothly. */
export class QualityGovernor {
  private level = FIRST_LEVEL;
  /** How often each level proved too slow. Each time makes the wait for another try four times longer. */
  private readonly failures = LEVELS.map(() => 0);
  private fastWindows = 0;
  private window = { startMs: 0, draws: 0, slowDraws: 0, fastDraws: 0 };
  private lastDrawMs: number | undefined;

  /** Call at each draw. */
  detailFor(quality: Quality, nowMs: number): Detail {
    if (quality !== 'auto') return LEVELS[quality === 'low' ? 0 : LEVELS.length - 1];
    const { window } = this;
    if (this.lastDrawMs === undefined) {
      window.startMs = nowMs;
    } else {
      window.draws++;
      if (nowMs - this.lastDrawMs > LEVELS[this.level].slowMs) window.slowDraws++;
      if (nowMs - this.lastDrawMs < FAST_DRAW_MS) window.fastDraws++;
    }
    this.lastDrawMs = nowMs;
    if (nowMs - window.startMs >= WINDOW_MS && window.draws >= FEWEST_DRAWS) this.judge(nowMs);
    return LEVELS[this.level];
  }

  /** Counts draws and not time, so that one hitch or a spell in a hidden tab changes nothing. */
  private judge(nowMs: number): void {
    const { draws, slowDraws, fastDraws } = this.window;
    this.window = { startMs: nowMs, draws: 0, slowDraws: 0, fastDraws: 0 };
    this.fastWindows = fastDraws > draws * 0.9 ? this.fastWindows + 1 : 0;
    const canRise = this.level < LEVELS.length - 1;
    if (slowDraws > draws / 3) {
      this.failures[this.level--]++;
    } else if (canRise && this.fastWindows >= FAST_WINDOWS_TO_RISE * 4 ** this.failures[this.level + 1]) {
      this.level++;
      this.fastWindows = 0;
    }
  }
}
