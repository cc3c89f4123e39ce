import { predict, type Predictions, type TableName, type View } from '@lockstep-arena/client';
import type { Game, InputOf, RowOf } from '@lockstep-arena/shared';
import { type BodyRow, CharacterPrediction, type CharacterRules } from '@lockstep-arena/shared/physics';

/** Like `predict`, for a table of characters. The rules give only their velocity, and the module moves them. */
export function predictCharacter<
  G extends Game,
  Name extends TableName<G, { seat: number }> & TableName<G, BodyRow>,
  Cue extends string,
>(
  view: View<G>,
  game: G,
  table: Name,
  rules: CharacterRules<RowOf<G, Name>, InputOf<G>, Cue>,
): Readonly<Predictions<Cue>> {
  const prediction = new CharacterPrediction<RowOf<G, Name> & BodyRow, InputOf<G>, Cue>(game, view, rules);
  let { loadCount } = view;
  view.onDraw(() => {
    // In another state, an id may stand for another body.
    if (loadCount !== view.loadCount) prediction.dispose();
    loadCount = view.loadCount;
  }, 'rows');
  view.signal.addEventListener('abort', () => prediction.dispose());
  return predict(view, table, prediction);
}
