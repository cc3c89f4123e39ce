import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import cards from 'virtual:cards';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import type { GameEntry } from '../loading/game-entry.ts';
import './game-cards.css';

interface Props {
  readonly entries: readonly GameEntry[];
  readonly chosen: GameEntry;
  onChoose(entry: GameEntry): void;
}

/** A project with one game shows only its picture. */
export function GameCards({ entries, chosen, onChoose }: Props): JSX.Element {
  if (entries.length === 1) {
    return (
      <div id="game-cards">
        <div class="game-card">
          <GameArt entry={chosen} />
        </div>
      </div>
    );
  }
  return (
    <div id="game-cards" role="radiogroup" aria-label={words.whatToPlay()}>
      {entries.map((entry) => (
        <label class="game-card">
          <input
            type="radio"
            name="game"
            value={entry.game.id}
            aria-label={textOf(entry.title)}
            checked={entry === chosen}
            onChange={() => onChoose(entry)}
          />
          <GameArt entry={entry} />
          <span class="game-words">
            <strong>{textOf(entry.title)}</strong>
            <small>{textOf(entry.tagline)}</small>
          </span>
        </label>
      ))}
    </div>
  );
}

/** The game's picture. If there is none or it does not load, its initial, on a colour that follows from its id. */
export function GameArt({ entry: { game, title } }: { entry: GameEntry }): JSX.Element {
  const [, src] = Object.entries(cards).find(([path]) => path.includes(`/${game.id}/card.`)) ?? [];
  const [failed, setFailed] = useState<string>();
  if (src && src !== failed)
    return <img class="game-art" src={src} alt="" draggable={false} onError={() => setFailed(src)} />;
  const hue = [...game.id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return (
    <span class="game-art" style={{ '--hue': hue }} aria-hidden="true">
      {[...textOf(title)][0]}
    </span>
  );
}
