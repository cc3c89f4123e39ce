// A tiny game with an attachment, so that the core's tests need no module.
import { type Attachment, attachment, defineGame, int, table } from '../index.ts';

/** A generator that only its attachment knows the place of. */
class Dice implements Attachment {
  place = 1;
  private readonly counts: { open: number; saves: number };

  constructor(counts: Dice['counts']) {
    this.counts = counts;
    counts.open++;
  }

  roll(): number {
    this.place = (this.place * 5 + 3) % 251;
    return this.place;
  }

  save(): Uint8Array {
    this.counts.saves++;
    return Uint8Array.of(this.place, 7, 7);
  }

  load(bytes: Uint8Array | undefined): void {
    if (bytes && bytes.length !== 3) throw new Error('These are not dice.');
    this.place = bytes?.[0] ?? 1;
  }

  dispose(): void {
    this.counts.open--;
  }
}

// The return type is inferred from the declaration.
export function makeAttachedGame(version = 'Dice 1') {
  const counts = { open: 0, saves: 0 };
  const game = defineGame({
    id: 'attached',
    seats: 4,
    input: { move: int(-1, 1) },
    state: { cups: table(1, { roll: int() }), dice: attachment(version, () => new Dice(counts)) },
    setup: (state) => void state.cups.add(),
    step(state) {
      for (const cup of state.cups) cup.roll = state.dice.roll();
    },
  });
  return { game, counts };
}
