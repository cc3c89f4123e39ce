import { Random } from '../math/random.ts';
import type { Frame, SeatChange, SeatCommand, SeatInput } from '../rules/frame.ts';
import type { Game, InputOf } from '../rules/game.ts';
import type { Simulation } from '../rules/simulation.ts';
import { type Presence, PRESENCES } from '../state/layout.ts';
import { randomCommand, randomInput } from './random-choices.ts';
import { ScriptedMatch } from './scripted-match.ts';
import type { TestMatchOptions, Turn } from './test-plan.ts';

/** What can happen to a seat: the change, where it leads, and the mean seconds until it comes. */
const CHANGES: Record<Presence, readonly [SeatChange['kind'], Presence, number][]> = {
  empty: [['join', 'present', 10]],
  present: [
    ['leave', 'empty', 30],
    ['away', 'away', 30],
  ],
  away: [
    ['back', 'present', 3],
    ['leave', 'empty', 10],
  ],
};

const WROTE_STATE = 'Give inputs and commands instead, so that the frames alone make the match.';

/**
 * Frames as a relay might send them: the script's, then those of players who join, play, fall silent and
 * leave. Players look at the simulation, so run each frame on it before asking for the next.
 */
export function* testFrames(
  simulation: Simulation,
  options: TestMatchOptions & { seconds: number },
): Generator<Frame> {
  const { game, seed } = simulation.match;
  const { script, player, seconds, seats: seatCount = game.seats } = options;
  if (script) {
    const opening = new ScriptedMatch(game, { ...options, seed });
    script(opening);
    const checksum = opening.simulation.checksum();
    opening.simulation.dispose();
    yield* opening.frames;
    if (simulation.checksum() !== checksum)
      throw new Error(`The script wrote to the state, or the rules keep a value outside it. ${WROTE_STATE}`);
  }

  // Apart from the match's own generator, which starts from the same seed.
  const random = Random.fromSeed(~seed);
  const oneIn = (odds: number): boolean => random.between(1, odds) === 1;
  const { words, layout } = simulation.store;
  const hasCommands = Object.keys(game.commands).length > 0;
  for (let left = Math.ceil(seconds * game.framesPerSecond); left > 0; left--) {
    const number = simulation.frame + 1;
    const changes: SeatChange[] = [];
    const inputs: SeatInput[] = [];
    const commands: SeatCommand[] = [];
    for (let seat = 0; seat < seatCount; seat++) {
      const presence = PRESENCES[words[layout.presence.start + seat]];
      const startsHere = number === 1 && seat <= seatCount / 2;
      const [kind, next = presence] =
        CHANGES[presence].find(
          ([, , meanSeconds]) => startsHere || oneIn(meanSeconds * game.framesPerSecond),
        ) ?? [];
      if (kind === 'join')
        changes.push({ seat, kind, name: `Player ${seat + 1}`, person: nextPerson(simulation, changes) });
      else if (kind) changes.push({ seat, kind });
      if (next !== 'present') continue;
      const send = (type: string, values: object): void =>
        void commands.push({ seat, packed: game.commandCodec.pack(type, values) });
      const input = player && takeTurn(player, simulation, { seat, random, send });
      if (input) inputs.push({ seat, packed: game.inputCodec.pack(input) });
      else if (oneIn(4)) inputs.push({ seat, packed: randomInput(game, random) });
      if (!input && hasCommands && oneIn(game.framesPerSecond >> 1))
        commands.push({ seat, packed: randomCommand(game, simulation.state, seat, random) });
    }
    yield { number, changes, inputs, ...(commands.length > 0 && { commands }) };
  }
}

/** Someone without a seat, from a circle so small that people often come back, and to other seats. */
function nextPerson({ store, frame, match }: Simulation, changes: readonly SeatChange[]): number {
  const { seats } = match.game;
  const seated = Array.from({ length: seats }, (_, seat) => store.personOf(seat));
  const absent = Array.from({ length: seats + 2 }, (_, index) => index + 1).filter(
    (person) => !seated.includes(person) && !changes.some((change) => change.person === person),
  );
  return absent[frame % absent.length];
}

/** Asks a game's own player what a seat does next. */
export function takeTurn(
  player: NonNullable<TestMatchOptions['player']>,
  simulation: Simulation,
  hands: Pick<Turn<Game>, 'seat' | 'random' | 'send'>,
): Partial<InputOf<Game>> | undefined {
  const { frame, state, settings } = simulation;
  const checksum = simulation.checksum();
  const input = player({ ...hands, frame: frame + 1, state, settings });
  if (simulation.checksum() !== checksum)
    throw new Error(`The test player wrote to the state. ${WROTE_STATE}`);
  return input;
}
