// Rooms of the shipped games, full of players who press and order at random but run no rules.
import { randomBytes } from 'node:crypto';
import { fx } from '@lockstep-arena/shared';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Random } from '../../shared/src/math/random.ts';
import { randomInput } from '../../shared/src/testing/random-choices.ts';
import { Visitor } from './visitor.ts';

export interface PartyKind {
  readonly gameId: string;
  readonly choices?: Readonly<Record<string, string>>;
  /** Every seat, if left out. */
  readonly playerCount?: number;
  /** In Outposts, the frames between a player's orders. */
  readonly orderFrames?: number;
}

export const ORDINARY = {
  deathmatch: { gameId: 'arena' },
  horde: { gameId: 'arena', choices: { mode: 'horde' } },
  sumo: { gameId: 'sumo' },
  outposts: { gameId: 'outposts', orderFrames: 15 },
  crateball: { gameId: 'crateball' },
} satisfies Record<string, PartyKind>;

export const HAS_SHIPPED_GAMES = Object.values(ORDINARY).every(({ gameId }) =>
  games.some(({ id }) => id === gameId),
);

const random = Random.fromSeed(1);
/** The rules pass over those that are not the sender's own. */
const UNIT_IDS = Array.from({ length: 400 }, (_, index) => index + 1);

export class Party {
  readonly players: Visitor[];
  private hasLeft = false;

  /** The first player opens the room, and the others follow if it is let in. */
  constructor(url: string, kind: PartyKind, address?: string) {
    const { gameId, choices = {} } = kind;
    const greeting = { gameId, choices, roomCode: randomBytes(6).toString('hex').toUpperCase() };
    const enter = (): Visitor => {
      const player = new Visitor(url, greeting, address);
      player.onFrame = () => play(player, kind);
      return player;
    };
    this.players = [enter()];
    void this.host.refusal.then((refusal) => {
      const count = refusal || this.hasLeft ? 0 : (kind.playerCount ?? this.host.game.seats);
      while (this.players.length < count) this.players.push(enter());
    });
  }

  get host(): Visitor {
    return this.players[0];
  }

  get problem(): string | undefined {
    return this.players.find(({ problem }) => problem)?.problem;
  }

  get seconds(): number {
    return this.host.newestFrame / this.host.game.framesPerSecond;
  }

  leave(): void {
    this.hasLeft = true;
    for (const player of this.players) player.leave();
  }
}

function play(player: Visitor, { orderFrames }: PartyKind): void {
  if (!orderFrames) {
    if (random.between(1, 4) === 1) player.press(randomInput(player.game, random));
  } else if (player.newestFrame % orderFrames === 0) {
    const [x, z] = [random.between(-75, 75), random.between(-75, 75)].map((each) => fx(each));
    player.command('march', { units: UNIT_IDS, x, z });
  }
}
