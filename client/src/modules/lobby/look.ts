import type { RoundResult, SettingValue } from '@lockstep-arena/shared/lobby';

/** For what the host sets with a command of the game's own, such as a map from a file. */
export interface HostRow {
  /** As a setting's name: `label` and `isShown` are asked about it. */
  readonly name: string;
  /** The words for what is chosen now. */
  value(): string;
  /** The host has pressed ‹ or ›. */
  step(by: -1 | 1): void;
  /** Shown under the row, to everyone. */
  readonly below?: HTMLElement;
}

/** What a game may tell the screen. Everything has a default. */
export interface LobbyLook {
  /** CSS colours, by the name of a team or of a choice's option. An option with one is shown as a swatch. */
  readonly colors?: Readonly<Record<string, string>>;
  /** The words for a setting, a choice, a figure or `reason` or, given a value, for that value. Undefined leaves the default. */
  label?(name: string, value?: SettingValue): string | undefined;
  /** Hides a setting, a choice or a figure, such as one that the mode has no use for. */
  isShown?(name: string): boolean;
  /** Rows of the game's own, above the host's settings. */
  readonly hostRows?: readonly HostRow[];
  /** Shown beside a player's name in the results, for a game that has no `playerFigures`. */
  scoreOf?(seat: number): string | undefined;
  /** The results' heading. Undefined leaves the default, which names the winner. */
  resultText?(result: RoundResult | undefined): string | undefined;
}

/** By default `roundTime` reads "Round time", and true reads "On". */
export function labelOf(look: LobbyLook, name: string, value?: SettingValue): string {
  const plain = typeof value === 'boolean' ? (value ? 'on' : 'off') : String(value ?? name);
  const words = plain.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return look.label?.(name, value) ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** The setting `bots` counts people too, so a bare number would mislead. */
export function withBotWords(look: LobbyLook): LobbyLook {
  const botWords = (value?: SettingValue): string | undefined =>
    value === undefined ? undefined : value === 0 ? 'None' : `Fill to ${value}`;
  return {
    ...look,
    label: (name, value) => look.label?.(name, value) ?? (name === 'bots' ? botWords(value) : undefined),
  };
}
