import type { Game } from '../../../../shared/src/rules/game.ts';
import type { ClientGame } from '../../view/define-client.ts';
import { loadWords } from '../../words/catalogue.ts';
import { clientGameOf, type GameEntry } from './game-entry.ts';

/** A game that can start at once. */
export interface ReadyGame {
  readonly clientGame: ClientGame;
  /** What its `load` gave. */
  readonly loaded: unknown;
}

/** One call of a game's `load`. */
interface Loading {
  readonly result: Promise<unknown>;
  progress: number | undefined;
}

/** The registry's games, and those of them that this page has in hand. */
export class GameLibrary {
  entries: readonly GameEntry[] = [];
  private readonly readyGames = new Map<string, ReadyGame>();
  private readonly loadings = new Map<string, Loading>();

  constructor(entries: readonly GameEntry[]) {
    this.replace(entries);
  }

  /** The game of a link that names none. */
  get defaultId(): string {
    return this.entries[0].game.id;
  }

  get ids(): string[] {
    return this.entries.map(({ game }) => game.id);
  }

  /** The rules of the games that can start at once. */
  get readyRules(): Game[] {
    return Array.from(this.readyGames.values(), ({ clientGame }) => clientGame.game);
  }

  /** For a hot reload: each game's code is fetched again, and what its `load` gave is kept. */
  replace(entries: readonly GameEntry[]): void {
    const wrong = entries.find(({ title, download }) => !title || !download);
    if (wrong) {
      throw new Error(
        `The entry for '${wrong.game.id}' in client/src/games/index.ts needs a title and a download. See docs/views.md.`,
      );
    }
    this.entries = entries;
    this.readyGames.clear();
  }

  find(gameId: string): GameEntry | undefined {
    return this.entries.find(({ game }) => game.id === gameId);
  }

  ready(gameId: string): ReadyGame | undefined {
    return this.readyGames.get(gameId);
  }

  /** From 0 to 1, once the game's `load` has said. A browser tells nothing of how far a script has come. */
  progressOf(gameId: string): number | undefined {
    return this.loadings.get(gameId)?.progress;
  }

  /** Downloads a game, and waits for its `load`. */
  async prepare(entry: GameEntry): Promise<void> {
    const clientGame = await clientGameOf(entry);
    await loadWords();
    const loaded = clientGame.load && (await this.loadOnce(clientGame));
    // A hot reload may have brought newer code meanwhile.
    const newest = this.find(entry.game.id);
    if (newest && newest !== entry) return this.prepare(newest);
    this.readyGames.set(entry.game.id, { clientGame, loaded });
  }

  private loadOnce(clientGame: ClientGame): Promise<unknown> {
    const { id } = clientGame.game;
    const loading: Loading = this.loadings.get(id) ?? {
      progress: undefined,
      result: Promise.resolve()
        .then(() =>
          clientGame.load?.((share) => {
            // A share worked out from an unknown size is NaN, which a progress bar throws on.
            loading.progress = Number.isFinite(share) ? share : undefined;
          }),
        )
        .catch((error: unknown) => {
          this.loadings.delete(id);
          throw error;
        }),
    };
    this.loadings.set(id, loading);
    return loading.result;
  }
}
