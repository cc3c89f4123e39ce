// `window.lockstep`: a read-only look inside the page, for tests and for the console.
import type { Session, SessionStatus } from '../../../shared/src/lockstep/session.ts';
import { type PlainState, plainState } from '../../../shared/src/state/snapshot.ts';
import type { NetFigures } from '../net/net-meter.ts';
import type { MatchScreen, Screen } from './match/match-screen.ts';

export interface ProbeStats extends Partial<NetFigures> {
  /** Rows in all tables. */
  readonly entities: number;
  readonly drawCalls: number;
  /** The fractional frame on show. */
  readonly playhead: number;
  /** States loaded since joining, the one for joining included. */
  readonly stateLoads: number;
  /** The name of the network that is being simulated, or `'none'`. Undefined outside a live match. */
  readonly simulatedNetwork: string | undefined;
}

export interface Probe {
  /** `'playing'` when live, `'connecting'` while a game downloads too, and `'menu'` at the menu. */
  readonly status: SessionStatus | 'menu';
  /** The code of the problem that stopped the match. */
  readonly problem: string | undefined;
  /** The last frame simulated. */
  readonly frame: number;
  readonly seat: number | undefined;
  readonly stats: ProbeStats;
  /** Kept for at least the last two minutes. */
  checksumAt(frame: number): number | undefined;
  /** A plain copy of the state after `frame`, with an array for each table. */
  state(): PlainState | undefined;
  /** Where the mesh of the row with this id was last drawn, in world units. */
  drawn(id: number): { x: number; y: number; z: number } | undefined;
}

declare global {
  interface Window {
    readonly lockstep: Probe;
  }
}

const STATUS_WITHOUT_MATCH = { menu: 'menu', loading: 'connecting', failed: 'stopped' } as const;

export function installProbe(screen: () => Screen): void {
  const match = (shown = screen()): MatchScreen | undefined =>
    shown.name === 'match' ? shown.match : undefined;
  const session = (): Session | undefined => match()?.session;
  const probe: Probe = {
    get status() {
      const shown = screen();
      return shown.name === 'match' ? shown.match.session.status : STATUS_WITHOUT_MATCH[shown.name];
    },
    get problem() {
      const shown = screen();
      return (shown.name === 'failed' ? shown.problem : session()?.problem)?.code;
    },
    get frame() {
      return session()?.playback?.frame ?? 0;
    },
    get seat() {
      return session()?.seat;
    },
    get stats() {
      const [playback, client] = [session()?.playback, match()?.client];
      return {
        entities: playback?.simulation.store.rowCount ?? 0,
        drawCalls: match()?.view?.drawCalls ?? 0,
        playhead: playback?.playhead ?? 0,
        stateLoads: playback?.loadCount ?? 0,
        simulatedNetwork: client && (client.simulator.profileName ?? 'none'),
        ...client?.meter.figures,
      };
    },
    checksumAt: (frame) => session()?.playback?.checksumAt(frame),
    state() {
      const simulation = session()?.playback?.simulation;
      return simulation && plainState(simulation.store.layout, simulation.store.snapshot());
    },
    drawn: (id) => match()?.view?.drawn(id),
  };
  Object.defineProperty(window, 'lockstep', { value: Object.freeze(probe), enumerable: true });
}
