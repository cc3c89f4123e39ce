import type { CommandValues } from '../rules/commands.ts';
import type { Frame, SeatChange, SeatCommand } from '../rules/frame.ts';
import type { CommandsOf, EventOf, Game, InputOf, StateOf } from '../rules/game.ts';
import { type Choice, chooseSettings } from '../rules/settings.ts';
import { Simulation } from '../rules/simulation.ts';
import { loadSave } from '../saves/load.ts';
import { encodeSave } from '../saves/save-file.ts';

export interface ScriptOptions {
  readonly seed?: number;
  /** In the units that they are declared in, such as `{ speed: 7.5 }`. Any setting may be named. */
  readonly settings?: Readonly<Record<string, Choice>>;
  /** A save to go on from. It has its own seed and settings. */
  readonly from?: Uint8Array;
  /** Loads `from` as a file that cannot be trusted: its attachments are rebuilt from the rows. */
  readonly isUploaded?: boolean;
}

/** Plays a game by hand, without a network: the tool for a unit test of a rule. */
export class ScriptedMatch<G extends Game> {
  readonly simulation: Simulation<G>;
  /** Every event so far. */
  readonly events: EventOf<G>[] = [];
  /** Every frame so far. */
  readonly frames: Frame[] = [];
  private commands: SeatCommand[] = [];
  private changes: SeatChange[] = [];
  private readonly inputs = new Map<number, number>();

  constructor(game: G, { seed = 1, settings = {}, from, isUploaded }: ScriptOptions = {}) {
    this.simulation = from
      ? loadSave(game, from, isUploaded ? 'uploaded' : 'trusted')
      : new Simulation({ game, seed, settings: chooseSettings(game.settings, settings) });
  }

  /** Writable, so that a test can arrange a scene. */
  get state(): StateOf<G> {
    return this.simulation.state;
  }

  /** The match as it stands. Joins, inputs and commands that wait for the next frame are not in it. */
  save(): Uint8Array {
    this.simulation.store.endTick();
    return encodeSave(this.simulation);
  }

  /** Seat 0 gets person 1, and so on. */
  join(...seats: number[]): this {
    for (const seat of seats) this.change(seat, 'join');
    return this;
  }

  /** Says who joins: `person` is what `tick.personOf` will give. Name nobody who has another seat. */
  joinAs(seat: number, person: number): this {
    if (person < 1 || person !== (person | 0))
      throw new RangeError(`joinAs(${seat}, ${person}): a person is a whole number from 1 up.`);
    this.changes.push({ seat, kind: 'join', person });
    return this;
  }

  change(seat: number, kind: SeatChange['kind']): this {
    if (kind === 'join') return this.joinAs(seat, seat + 1);
    this.changes.push({ seat, kind });
    return this;
  }

  /** Sets a seat's whole input from the next frame on. Fields left out are neutral. */
  input(seat: number, input: Partial<InputOf<G>>): this {
    this.inputs.set(seat, this.simulation.match.game.inputCodec.pack(input));
    return this;
  }

  /** Has a seat say a command in the next frame. Throws at once on a wrong value, as `view.send` does. */
  command<Type extends keyof CommandsOf<G> & string>(
    seat: number,
    type: Type,
    values: CommandValues<CommandsOf<G>[Type]>,
  ): this {
    this.commands.push({ seat, packed: this.simulation.match.game.commandCodec.pack(type, values) });
    return this;
  }

  run(frameCount = 1): this {
    this.simulation.store.endTick();
    for (let count = 0; count < frameCount; count++) {
      const inputs = [...this.inputs].map(([seat, packed]) => ({ seat, packed }));
      inputs.sort((a, b) => a.seat - b.seat);
      const { changes, commands } = this;
      const frame: Frame = {
        number: this.simulation.frame + 1,
        changes,
        inputs,
        ...(commands.length > 0 && { commands }),
      };
      this.frames.push(frame);
      this.changes = [];
      this.commands = [];
      this.inputs.clear();
      this.events.push(...(this.simulation.step(frame) as EventOf<G>[]));
    }
    return this;
  }
}
