import { kitWords as words } from '@lockstep-arena/client';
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
  /** The words for a team. By default, its name. */
  teamName?(name: string): string;
  /** Hides a setting, a choice or a figure, such as one that the mode has no use for. */
  isShown?(name: string): boolean;
  /** Rows of the game's own, above the host's settings. */
  readonly hostRows?: readonly HostRow[];
  /** Shown beside a player's name in the results, for a game that has no `playerFigures`. */
  scoreOf?(seat: number): string | undefined;
  /** The results' heading. Undefined leaves the default, which names the winner. */
  resultText?(result: RoundResult | undefined): string | undefined;
}

/** The lobby's own names and values, by `name` or `name.value`. */
const KIT_LABELS = new Map([
  ['bots', words.bots],
  ['botLevel', words.botLevel],
  ['botLevel.easy', words.easy],
  ['botLevel.normal', words.normal],
  ['botLevel.hard', words.hard],
  ['reason.stopped', words.wasStopped],
  ['reason.deserted', words.wasDeserted],
]);

/** By default `roundTime` reads "Round time", and true reads "On". */
export function labelOf(look: LobbyLook, name: string, value?: SettingValue): string {
  const given =
    look.label?.(name, value) ?? KIT_LABELS.get(value === undefined ? name : `${name}.${value}`)?.();
  if (given !== undefined) return given;
  if (typeof value === 'boolean') return value ? words.on() : words.off();
  const spaced = String(value ?? name).replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** The setting `bots` counts people too, so a bare number would mislead. */
export function withBotWords(look: LobbyLook): LobbyLook {
  const botWords = (value?: SettingValue): string | undefined =>
    value === undefined ? undefined : value === 0 ? words.none() : words.fillTo(Number(value));
  return {
    ...look,
    label: (name, value) => look.label?.(name, value) ?? (name === 'bots' ? botWords(value) : undefined),
  };
}
