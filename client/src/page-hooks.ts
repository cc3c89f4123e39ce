// What client/src/hooks.ts may give the page. docs/page.md describes it.
import type { PublicRoom } from './net/public-rooms.ts';
import type { Wording } from './words/catalogue.ts';
import type { KitLanguages } from './words/index.ts';

/** A picture is one that you import, the name of a file in client/public, or a whole address. */
export interface Brand {
  readonly title?: Wording;
  readonly icon?: string;
  /** Heads the menu, in place of the title. */
  readonly logo?: string;
  readonly colors?: Readonly<Partial<Record<BrandColor, string>>>;
  /** A shared link shows these two. */
  readonly description?: string;
  readonly picture?: string;
  /** Where the page will be. Most sites show a link's picture only if its whole address is known. */
  readonly url?: string;
}

type BrandColor =
  'night' | 'panel' | 'button' | 'field' | 'line' | 'text' | 'faint' | 'accent' | 'warning' | 'danger';

/** `rooms` is the list of public rooms. */
export type Way = 'quickPlay' | 'create' | 'join' | 'rooms' | 'practice' | 'replay';

/** Those of a link, such as `room`, `game` and `set.bots`. */
export type LinkParameters = Readonly<Record<string, string | undefined>>;

export interface PageHooks {
  readonly brand?: Brand;
  /** The ways in that the page offers. All, if left out. */
  readonly ways?: readonly Way[];
  /** A screen in place of the kit's menu. */
  menu?(): Promise<{ showMenu(menu: MenuPage): void }>;

  /** Changes the kit's words, or adds a language. */
  readonly words?: KitLanguages;
  /** The languages on offer, with the default first. By default, the kit's and those in `words`. */
  readonly languages?: readonly string[];
  /** What the chat offers for one tap or one press. */
  readonly quickPhrases?: readonly Wording[];

  /** Asked before each online match. Gives the player's sign-in ticket, or nothing to use the link's. */
  ticket?(): Promise<string | undefined> | string | undefined;
  /** The address that brings a friend to this room. `parameters` has the code too, as `room`. */
  inviteLink?(roomCode: string, parameters: Readonly<Record<string, string>>): Promise<string> | string;
  /** Awaited before anything shows. Gives the parameters of the invite that the player came by, if a portal holds them. */
  arrival?(): Promise<LinkParameters | undefined> | LinkParameters | undefined;
  /** These two come in turn. Play stops for the Menu, a dialog such as the lobby, a lost connection, and on leaving. */
  onPlayStart?(): void;
  onPlayStop?(): void;
}

/** What to play. Left out, it is what the page's address says. */
export interface MatchChoice {
  readonly game?: string;
  /** Any that the game marks `choosable`, `mode` among them. */
  readonly settings?: Readonly<Record<string, string | number | boolean | undefined>>;
}

/** What the kit gives a menu, its own included. */
export interface MenuPage {
  /** Empty, and the menu's to fill. */
  readonly root: HTMLElement;
  /** Aborted when the player leaves the menu. */
  readonly signal: AbortSignal;
  /** The player's. The browser remembers it. */
  name: string;
  quickPlay(choice?: MatchChoice): void;
  create(choice?: MatchChoice): void;
  practise(choice?: MatchChoice): void;
  /** Takes one of `publicRooms`, a code or an invite. Returns false, having done nothing, for any other text. */
  join(room: PublicRoom | string): boolean;
  /** Rejects if the relay does not answer. */
  publicRooms(): Promise<readonly PublicRoom[]>;
  openPage(game: string, page: string): void;
  /** Shows Continue: the player's saves, and the way to open a file. */
  openSaves(): void;
  /** Asks for a file. Browsers allow it only from a click or a key. */
  pickReplay(): void;
  readonly languages: readonly string[];
  /** Resolves once the words have come. */
  setLanguage(tag: string): Promise<void>;
}
