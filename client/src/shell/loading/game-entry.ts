import type { Choice } from '../../../../shared/src/rules/settings.ts';
import type { ClientGame } from '../../view/define-client.ts';
import { textOf, type Wording } from '../../words/catalogue.ts';

/** An entry of client/src/games/index.ts: how to download a game, and what the menu shows before that. */
export interface GameEntry {
  /** The `id` that the rules declare. */
  readonly game: { readonly id: string };
  readonly title: Wording;
  /** One line for the menu. */
  readonly tagline: Wording;
  /** What the menu calls each mode. By default, its name with a capital. */
  readonly modes?: Readonly<Record<string, Wording>>;
  /** `() => import('./ID/index.ts')`. That file exports what `defineClient` returns, under any name. */
  download(): Promise<object>;
  /** Pages of the game's own, such as an editor. The menu has a button for each. */
  readonly pages?: readonly PageEntry[];
}

export interface PageEntry {
  /** Names it in a link: `?game=GAME&page=ID`. */
  readonly id: string;
  readonly title: Wording;
  download(): Promise<{ showPage(page: GamePage): void }>;
  /** What the page opens. The front page sends such files and links on to it. */
  readonly opens?: {
    /** For "This file is a map." */
    readonly what: Wording;
    /** Tested against a file's text. */
    readonly file?: RegExp;
    /** Tested against a link's `#` and all that follows. */
    readonly fragment?: RegExp;
  };
}

/** What the kit gives a game's own page. */
export interface GamePage {
  /** Empty, and the page's to fill. */
  readonly root: HTMLElement;
  /** Aborted when the player leaves the page. */
  readonly signal: AbortSignal;
  /** One that `opens.file` matched, if the player came with it. */
  readonly file: File | undefined;
  toMenu(): void;
  /**
   * Hides the page behind an offline match with any of the game's settings, until the player leaves that or
   * `stop` aborts. It rejects if the game cannot be downloaded, or a setting is wrong.
   */
  practise(settings: Readonly<Record<string, Choice>>, stop?: AbortSignal): Promise<void>;
}

export function modeTitle({ modes }: GameEntry, mode: string): string {
  return textOf(modes?.[mode] ?? mode.charAt(0).toUpperCase() + mode.slice(1));
}

export async function clientGameOf(entry: GameEntry): Promise<ClientGame> {
  const { id } = entry.game;
  const exported = Object.values(await entry.download()).filter(isClientGame);
  const found = exported.find(({ game }) => game.id === id);
  if (found) return found;
  const instead = exported.map(({ game }) => `'${game.id}'`).join(', ');
  throw new Error(
    `The entry for '${id}' in client/src/games/index.ts downloads a file that ` +
      (exported.length > 0 ? `defines ${instead} instead.` : 'does not export what defineClient() returns.'),
  );
}

function isClientGame(value: unknown): value is ClientGame {
  return typeof value === 'object' && value !== null && 'game' in value && 'createView' in value;
}
