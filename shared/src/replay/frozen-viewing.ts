// Frozen rules play a replay, and today's view shows it: state, events and settings are carried over by name.
import { eventFrom, type GameEvent } from '../rules/events.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game, SettingsOf } from '../rules/game.ts';
import { chooseSettings, type Setting, type StoredSettings } from '../rules/settings.ts';
import { type Match, RulesError, Simulation } from '../rules/simulation.ts';
import { Layout } from '../state/layout.ts';
import type { Snapshot } from '../state/store.ts';
import { lateTablesOf, migrateSnapshot, sameSectionIn } from './migration.ts';
import type { Reader } from './reader.ts';
import type { Viewing } from './replay-player.ts';

/** Throws a FileError or a RulesError that names the cause. `game` is today's. */
export function frozenViewing(file: Uint8Array, reader: Reader, game: Game): Viewing {
  const replay = reader.decodeReplay(file, reader.games);
  const lost = replay.match.game.layout.tables.filter((table) => !sameSectionIn(game.layout, table));
  const unseen = lost.map(({ name }) => `The game no longer has '${name}', so they are not shown.`);
  return {
    replay: { ...replay, savedBy: (replay.savedBy ?? 0) < game.seats ? replay.savedBy : undefined },
    caveats: [...reader.caveatsOf(replay), ...unseen],
    scout: new reader.ReplayRun(replay),
    shown: new CarriedSimulation(new reader.Simulation(replay.match, 'lenient'), game),
    frozen: { file, Simulation: reader.Simulation, today: game },
  };
}

/** Its store, events and settings are in today's terms. Its frames, snapshots and checksums are the frozen rules' own. */
class CarriedSimulation extends Simulation {
  private readonly frozen: Simulation;
  /** What the frozen state lacks is taken from this. */
  private readonly fresh: Snapshot;
  private carried: { readonly from: object; readonly settings: SettingsOf<Game> } | undefined;

  constructor(frozen: Simulation, today: Game) {
    const { seed, game: old } = frozen.match;
    const { seats, input, state } = today;
    const lateTables = lateTablesOf(today.layout, old.layout.shape);
    const game = { ...today, framesPerSecond: old.framesPerSecond, ticksPerFrame: old.ticksPerFrame };
    const settings = fittingSettings(frozen.match.settings, game);
    const visible = Object.fromEntries(Object.entries(state).filter(([, { kind }]) => kind !== 'attachment'));
    const layout = new Layout({ seats, input, state: visible }, lateTables);
    super({ game: { ...game, layout, rules: { step() {} } }, settings, seed });
    this.frozen = frozen;
    this.fresh = afterSetup({ game: { ...game, layout: new Layout(today, lateTables) }, settings, seed });
    this.carryState();
  }

  override get settings(): SettingsOf<Game> {
    const from = this.frozen.settings;
    if (this.carried?.from !== from) {
      const entries = Object.entries(super.settings).map(([name, usual]) => [
        name,
        carrySetting(this.match.game.settings[name], from[name], usual),
      ]);
      this.carried = { from, settings: Object.fromEntries(entries) };
    }
    return this.carried.settings;
  }

  override step(frame: Frame): readonly GameEvent[] {
    const events = this.frozen.step(frame);
    this.carryState();
    return events.flatMap(
      (old) => eventFrom(this.match.game.events, old.type, old.tick, old, () => {}) ?? [],
    );
  }

  override checksum(): number {
    return this.frozen.checksum();
  }

  override snapshot(): Snapshot {
    return this.frozen.snapshot();
  }

  override restore(snapshot: Snapshot): void {
    this.frozen.restore(snapshot);
    this.carryState();
  }

  override dispose(): void {
    this.frozen.dispose();
  }

  private carryState(): void {
    const { store } = this.frozen;
    this.store.load(migrateSnapshot(store.snapshot(), store.layout, this.fresh, this.store.layout));
  }
}

/** Those that today's game can take. */
function fittingSettings(stored: StoredSettings, { settings }: Game): StoredSettings {
  const fits = ([name, value]: [string, unknown]): boolean =>
    Object.hasOwn(settings, name) && tryResolve(settings[name], value) !== undefined;
  return Object.fromEntries(Object.entries(stored).filter(fits));
}

/** The state that today's `setup` makes: from the match's settings if it can, or else from the defaults. */
function afterSetup(match: Match): Snapshot {
  let simulation: Simulation;
  try {
    simulation = new Simulation(match, 'lenient');
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    simulation = new Simulation({ ...match, settings: chooseSettings(match.game.settings, {}) }, 'lenient');
  }
  simulation.dispose();
  return simulation.store.snapshot();
}

/** Both values are as rules read them. A number is kept even outside today's range, since the match was played with it. */
function carrySetting(declared: Setting, old: unknown, usual: unknown): unknown {
  if (typeof old !== typeof usual) return usual;
  return typeof old === 'number' ? old : (tryResolve(declared, old) ?? usual);
}

function tryResolve(declared: Setting, stored: unknown): unknown {
  try {
    return declared.resolve(stored, 1);
  } catch {
    return undefined;
  }
}
