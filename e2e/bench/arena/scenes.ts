// The matches that the benchmark times.
import { defineGame, type Game, table, toFloat } from '@lockstep-arena/shared';
import { arena } from '@lockstep-arena/shared/games/arena/index.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import { chooseSettings, type StoredSettings } from '../../../shared/src/rules/settings.ts';
import { Simulation } from '../../../shared/src/rules/simulation.ts';
import type { Positions } from '../baseline.ts';

export type ArenaSimulation = Simulation<typeof arena>;

const NOTHING: never[] = [];
const DEFAULTS = new Simulation({ game: arena, settings: {}, seed: 0 }).settings;

/** The arena's own rules, with a table that holds more monsters. */
export function roomyArena(capacity: number): typeof arena {
  const state = { ...arena.state, monsters: table(capacity, arena.state.monsters.fields) };
  return defineGame({ ...(arena as Game), ...arena.rules, state }) as unknown as typeof arena;
}

/** Four bots against a wave that never runs out: each monster that dies is soon replaced. */
export function endlessHorde(monsters: number, game = arena, map: StoredSettings = {}): ArenaSimulation {
  const texts = {
    mode: 'horde',
    wave: '20',
    waveBase: '100000',
    maxMonsters: String(monsters),
    maxHealth: '1000',
  };
  return new Simulation({ game, settings: { ...chooseSettings(game.settings, texts), ...map }, seed: 1 });
}

/** Ten times the floor, with the map's blocks repeated three by three. */
export function tenfoldMap(): StoredSettings {
  const offsets = [-2 * DEFAULTS.halfSize, 0, 2 * DEFAULTS.halfSize];
  const blocks = offsets.flatMap((dx) =>
    offsets.flatMap((dz) =>
      DEFAULTS.blocks.map((block) => ({
        ...block,
        minX: block.minX + dx,
        maxX: block.maxX + dx,
        minZ: block.minZ + dz,
        maxZ: block.maxZ + dz,
      })),
    ),
  );
  return { halfSize: Math.round(DEFAULTS.halfSize * Math.sqrt(10)), blocks };
}

/** Plays frames as a client does, with a checksum after each. */
export function play(simulation: ArenaSimulation, frames: number): void {
  for (let count = 0; count < frames; count++) {
    simulation.step({ number: simulation.frame + 1, changes: NOTHING, inputs: NOTHING });
    simulation.checksum();
  }
}

/** Eight players join on frame 1, and every one of them changes input on every frame. */
export function busyFrame(number: number): Frame {
  const seats = Array.from({ length: arena.seats }, (_, seat) => seat);
  const inputs = seats.map((seat) => {
    const turn = number / 9 + seat;
    const packed = arena.inputCodec.pack({
      moveX: Math.round(7 * Math.cos(turn)),
      moveZ: Math.round(7 * Math.sin(turn * 0.7)),
      aim: (number * 7 + seat * 64) % 512,
      fire: true,
      jump: (number + seat) % 40 === 0,
      dash: (number + seat) % 50 === 0,
      slash: (number + seat) % 60 === 0,
    });
    return { seat, packed, sequence: number % 256 };
  });
  return { number, changes: number === 1 ? seats.map((seat) => ({ seat, kind: 'join' })) : [], inputs };
}

export function livingMonsters({ state }: ArenaSimulation): Positions {
  const living = [...state.monsters].filter(({ health }) => health > 0);
  return {
    x: Float64Array.from(living, ({ x }) => toFloat(x)),
    z: Float64Array.from(living, ({ z }) => toFloat(z)),
  };
}
