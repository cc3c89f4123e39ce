import type { Probe } from '../../client/src/shell/probe.ts';
import type { PlainState } from '../../shared/src/state/snapshot.ts';
import type { Page } from '@playwright/test';
import type {} from './painting.ts';
import { until } from './programs.ts';
import type { Tab } from './tab.ts';

export type Reading = Pick<Probe, 'status' | 'problem' | 'frame' | 'seat' | 'stats'>;

/** Someone in a browser tab, seen through `window.lockstep`. */
export class Player {
  readonly name: string;
  readonly tab: Tab;

  constructor(name: string, tab: Tab) {
    this.name = name;
    this.tab = tab;
  }

  get page(): Page {
    if (!this.tab.page) throw new Error(`${this.name} is not driven by Playwright. Use its tab instead.`);
    return this.tab.page;
  }

  read(): Promise<Reading> {
    return this.tab.evaluate(() => {
      const { status, problem, frame, seat, stats } = window.lockstep ?? {};
      return { status, problem, frame, seat, stats };
    });
  }

  async state(): Promise<PlainState> {
    return (await this.tab.evaluate(() => window.lockstep.state())) ?? {};
  }

  /** Waits until a reading meets the condition, and returns it. A match that stops instead is an error. */
  waitFor(condition: (reading: Reading) => unknown): Promise<Reading> {
    const ask = async (): Promise<Reading | undefined> => {
      const reading = await this.read();
      if (reading.status && condition(reading)) return reading;
      if (reading.status === 'stopped') throw new Error(`${this.name} stopped with ${reading.problem}.`);
      return undefined;
    };
    return until(ask, `${this.name}: ${String(condition)}`);
  }

  playing(): Promise<Reading> {
    return this.waitFor(({ status }) => status === 'playing');
  }

  async waitFrames(count: number): Promise<void> {
    const start = (await this.read()).frame;
    await this.waitFor(({ frame }) => frame >= start + count);
  }

  /** Holds a key down for some frames. */
  async hold(code: string, frameCount: number): Promise<void> {
    await this.tab.key(code, 'down');
    await this.waitFrames(frameCount);
    await this.tab.key(code, 'up');
  }

  /** Drops a file on the page. */
  async drop(bytes: Uint8Array): Promise<void> {
    const dropBase64 = (base64: string): void => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], 'dropped'),
      );
      const event = new Event('drop', { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
    };
    await this.tab.evaluate(dropBase64, Buffer.from(bytes).toString('base64'));
  }

  /** Every checksum that the page still has, by frame. */
  async checksums(): Promise<Map<number, number>> {
    const entries = await this.tab.evaluate(() => {
      const { frame, checksumAt } = window.lockstep;
      const frames = Array.from({ length: Math.min(frame, 4096) }, (_, age) => frame - age);
      return frames.map((number) => [number, checksumAt(number) ?? -1] as const);
    });
    return new Map(entries.filter(([, checksum]) => checksum >= 0));
  }

  /** How many clearly different colours the game's canvas shows. A blank one has 1. */
  countColours(): Promise<number> {
    return this.tab.evaluate(async () => {
      window.isPainting = true;
      // A WebGL canvas can be read only straight after its draw.
      await new Promise(requestAnimationFrame);
      window.isPainting = false;
      const canvas = document.querySelector<HTMLCanvasElement>('#game canvas');
      const pen = Object.assign(document.createElement('canvas'), { width: 160, height: 90 }).getContext(
        '2d',
      );
      if (!canvas || !pen) return 0;
      pen.drawImage(canvas, 0, 0, 160, 90);
      return new Set(
        new Uint32Array(pen.getImageData(0, 0, 160, 90).data.buffer).map((pixel) => pixel & 0xf0f0f0),
      ).size;
    });
  }
}
