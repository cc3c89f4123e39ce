// Scenes for the arena's tests. The rules never import this.
import { type Fixed, fx, type RowOf } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { FIGHTER_RADIUS } from './body.ts';
import type { Arena, ArenaEvent, Fighter, Monster, Settings } from './declaration.ts';
import { arena } from './index.ts';
import { monsterTraits } from './monster-traits.ts';
import { Terrain } from './terrain.ts';

/** In units: a whole number or a decimal string. */
export type Coordinates = readonly [x: number | string, z: number | string];

/** Values of `input.aim`. */
export const AIM = { east: 0, south: 128, west: 256, north: 384 } as const;
/** The floor along this z is bare from one side of the map to the other. */
export const LANE = 29;

/** A match without bots. A player stands on each spot, unshielded and facing east. */
export class Scene extends ScriptedMatch<typeof arena> {
  readonly settings: Settings;
  readonly terrain: Terrain;

  constructor(spots: readonly Coordinates[], settings: Readonly<Record<string, string>> = {}, seed = 1) {
    super(arena, { seed, settings: { bots: '0', ...settings } });
    this.settings = this.simulation.settings;
    this.terrain = new Terrain(this.settings);
    this.join(...spots.keys()).run();
    spots.forEach((spot, seat) => {
      Object.assign(this.fighter(seat), this.ground(spot), { shieldTicks: 0 });
    });
  }

  /** A horde with only the monsters that a test adds. One more is always to come, so the wave goes on. */
  static horde(spots: readonly Coordinates[], settings: Readonly<Record<string, string>> = {}): Scene {
    const scene = new Scene(spots, {
      mode: 'horde',
      waveBase: '1',
      waveStep: '0',
      waveCurve: '0',
      ...settings,
    });
    for (const monster of scene.state.monsters) {
      // It stays in the floor of a far corner for good.
      Object.assign(monster, scene.ground([-31, -31]), { actionStart: 1_000_000 });
    }
    return scene;
  }

  fighter(seat: number): Fighter {
    const fighter = this.state.fighters.find((row) => row.seat === seat);
    if (!fighter) throw new Error(`Seat ${seat} has no fighter.`);
    return fighter;
  }

  player(seat: number): RowOf<Arena, 'lobbyPlayers'> {
    const player = this.state.lobbyPlayers.find((row) => row.isIn && row.seat === seat);
    if (!player) throw new Error(`Seat ${seat} has no player.`);
    return player;
  }

  addMonster(kind: Monster['kind'], spot: Coordinates): Monster {
    const { health } = monsterTraits(this.settings)[kind];
    const monster = this.state.monsters.add({ kind, action: 'chase', health, ...this.ground(spot) });
    if (!monster) throw new Error('The table of monsters is full.');
    return monster;
  }

  ground([x, z]: Coordinates): { x: Fixed; y: Fixed; z: Fixed } {
    return { x: fx(x), y: this.terrain.floorUnder(fx(x), fx(z), FIGHTER_RADIUS), z: fx(z) };
  }

  eventsOf<Type extends ArenaEvent['type']>(type: Type): Extract<ArenaEvent, { type: Type }>[] {
    return this.events.filter((event): event is Extract<ArenaEvent, { type: Type }> => event.type === type);
  }

  seconds(count: number): this {
    return this.run(count * arena.framesPerSecond);
  }

  /** Runs frame by frame until the condition holds. Throws if it has not within the time. */
  until(isDone: () => boolean, seconds = 10): this {
    for (let left = seconds * arena.framesPerSecond; !isDone(); left--) {
      if (left === 0) throw new Error(`Still waiting after ${seconds} s for ${String(isDone)}`);
      this.run();
    }
    return this;
  }
}
