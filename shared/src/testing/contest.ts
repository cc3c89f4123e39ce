import type { Game, StateOf } from '../rules/game.ts';
import type { ScriptOptions } from './scripted-match.ts';

/** Tells the balance benchmark how to read a round that bots play alone. */
export interface Contest<G extends Game = Game> {
  readonly name?: string;
  readonly settings?: ScriptOptions['settings'];
  /** More settings, for when one hard side meets easy ones. */
  readonly duelSettings?: ScriptOptions['settings'];
  /** The seats or teams that play. It is asked after the first frame. */
  sidesOf(state: StateOf<G>): readonly number[];
  setLevel(state: StateOf<G>, side: number, level: 'easy' | 'hard'): void;
  /** Undefined while the round goes on. A draw has no winner. */
  endOf(state: StateOf<G>): { readonly winner: number | undefined; readonly reason: string } | undefined;
}
