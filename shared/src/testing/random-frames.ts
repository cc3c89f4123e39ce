import { Random } from '../math/random.ts';
import type { Frame, SeatChange, SeatInput } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { PackedInput } from '../rules/input.ts';
import { fromWord } from '../state/fields.ts';
import type { Presence } from '../state/layout.ts';
import type { ScriptOptions } from './scripted-match.ts';

export interface RandomMatchOptions extends ScriptOptions {
  readonly seconds?: number;
}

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

/** Frames from 1 on, as a relay might send them: players join, mash their controls, fall silent and leave. */
export function randomFrames(game: Game, seed: number, count: number, seatCount = game.seats): Frame[] {
  // Apart from the match's own generator, which starts from the same seed.
  const random = Random.fromSeed(~seed);
  const oneIn = (odds: number): boolean => random.between(1, odds) === 1;
  const seats = Array.from({ length: seatCount }, (): Presence => 'empty');

  function randomInput(): PackedInput {
    const entries = Object.entries(game.input).map(([name, field]) => {
      if (field.kind === 'pulse') return [name, oneIn(4)];
      // Real sticks are often at rest or at an end, and so are the bugs.
      if (oneIn(4))
        return [name, random.pick([undefined, fromWord(field, field.min), fromWord(field, field.max)])];
      return [name, fromWord(field, random.between(field.min, field.max))];
    });
    return game.inputCodec.pack(Object.fromEntries(entries));
  }

  return Array.from({ length: count }, (_, index) => {
    const changes: SeatChange[] = [];
    const inputs: SeatInput[] = [];
    seats.forEach((presence, seat) => {
      const startsHere = index === 0 && seat <= seatCount / 2;
      const change = CHANGES[presence].find(
        ([, , seconds]) => startsHere || oneIn(seconds * game.framesPerSecond),
      );
      if (change) {
        const [kind, next] = change;
        changes.push(kind === 'join' ? { seat, kind, name: `Player ${seat + 1}` } : { seat, kind });
        seats[seat] = next;
      }
      if (seats[seat] === 'present' && oneIn(4)) inputs.push({ seat, packed: randomInput() });
    });
    return { number: index + 1, changes, inputs };
  });
}
