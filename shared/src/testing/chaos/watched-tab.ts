import type { Playback } from '../../lockstep/playback.ts';
import type { GameEvent } from '../../rules/game.ts';
import type { FakeTab } from '../fake-network.ts';
import { check, type TestGame, type Witness } from './witness.ts';

/** Checks every frame that one tab simulates, every state that it loads and every event that it shows. */
export class WatchedTab {
  readonly tab: FakeTab<TestGame>;
  /** How many states it may still load: one to join, and one for each long absence or corruption. */
  loadsAllowed = 1;
  isCorrupt = false;
  private readonly witness: Witness;
  private readonly emitted: GameEvent[] = [];
  private frame = 0;
  private playhead = 0;

  constructor(tab: FakeTab<TestGame>, witness: Witness) {
    this.tab = tab;
    this.witness = witness;
    const stopListening = tab.client.events.on('welcome', () => {
      stopListening();
      if (tab.client.playback) this.watch(tab.client.playback);
    });
    tab.onDraw = () => {
      const playhead = tab.client.playback?.playhead ?? 0;
      check(playhead >= this.playhead, () => `the playhead went back from ${this.playhead} to ${playhead}`);
      this.playhead = playhead;
    };
  }

  corrupt(): void {
    const { playback } = this.tab.client;
    if (!playback || this.isCorrupt) return;
    const { words, layout } = playback.simulation.store;
    words[layout.globals.start] += 1;
    this.isCorrupt = true;
    this.loadsAllowed++;
  }

  checkCaughtUp(): void {
    const { client, events } = this.tab;
    const behindSeconds =
      (this.witness.frame - this.frame) / (client.playback?.match.game.framesPerSecond ?? 1);
    check(client.status === 'playing', () => `a client ended ${client.status} (${client.problem?.code})`);
    check(behindSeconds < 2, () => `a client ended ${behindSeconds} s behind`);
    check(!this.isCorrupt, () => 'a corrupted client was never repaired');
    const [shown, due] = [events, this.emitted].map((list) => JSON.stringify(list, ['type', 'tick', 'seat']));
    check(shown === due, () => `a view was given the events ${shown} instead of ${due}`);
  }

  private watch({ simulation }: Playback): void {
    const [step, restore] = [simulation.step.bind(simulation), simulation.restore.bind(simulation)];
    simulation.step = (frame) => {
      check(
        frame.number === this.frame + 1,
        () => `frame ${frame.number} was simulated after frame ${this.frame}`,
      );
      // A client that starts from the seed needed no state to join.
      if (frame.number === 1) this.loadsAllowed--;
      const events = step(frame);
      this.frame = frame.number;
      this.emitted.push(...events);
      const agrees = simulation.checksum() === this.witness.checksums[frame.number];
      check(agrees || this.isCorrupt, () => `a checksum differs at frame ${frame.number}`);
      return events;
    };
    simulation.restore = (snapshot) => {
      restore(snapshot);
      check(this.loadsAllowed-- > 0, () => `a state was loaded for no reason at frame ${this.frame}`);
      check(
        simulation.frame >= this.frame,
        () => `a state went back from frame ${this.frame} to ${simulation.frame}`,
      );
      this.frame = simulation.frame;
      this.isCorrupt = false;
    };
  }
}
