import type { Quality } from './host.ts';

export interface Detail {
  readonly hasShadows: boolean;
  /** A larger canvas is drawn at this size and stretched. */
  readonly maxPixels: number;
}

const LEVELS: readonly Detail[] = [
  { hasShadows: false, maxPixels: 960 * 540 },
  { hasShadows: false, maxPixels: 1440 * 810 },
  { hasShadows: true, maxPixels: 1920 * 1080 },
  { hasShadows: true, maxPixels: 3840 * 2160 },
];
const FIRST_LEVEL = 2;
const WINDOW_MS = 1000;
const FEWEST_DRAWS = 5;
/** Under 40 draws a second is too slow, and over 55 leaves room to try for more. */
const SLOW_DRAW_MS = 25;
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
      if (nowMs - this.lastDrawMs > SLOW_DRAW_MS) window.slowDraws++;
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
    if (slowDraws > draws / 3 && this.level > 0) {
      this.failures[this.level--]++;
    } else if (canRise && this.fastWindows >= FAST_WINDOWS_TO_RISE * 4 ** this.failures[this.level + 1]) {
      this.level++;
      this.fastWindows = 0;
    }
  }
}
