// The buttons. They ask the rules' own checks, so that a refusal comes at once and not a round trip later.
import { playSound, seatColor } from '@lockstep-arena/client';
import {
  addButtons,
  addPlacement,
  type BoardButton,
  type Coach,
  iconOf,
  inRules,
} from '@lockstep-arena/client/strategy';
import { toFloat } from '@lockstep-arena/shared';
import * as rules from '@lockstep-arena/shared/games/outposts/index.ts';
import { meansOf, mostOf } from './means.ts';
import { BUILDING_MODELS, HAMMER_MODEL, RALLY_MODEL, UNIT_MODELS } from './models.ts';
import { SOUNDS } from './reactions.ts';
import type { OutpostsBoard } from './side.ts';
import { words } from './words.ts';

const { BUILDINGS, MAP, SQUAD_SIZE, UNITS } = rules;
const REFUSALS = { gold: words.noGold, limit: words.atLimit, taken: words.noRoom, far: words.tooFar };

export function addShop(board: OutpostsBoard, coach: Coach): void {
  const { view } = board;
  const cellSize = toFloat(MAP.cellSize);
  // The icons are drawn once, and a player's team may change.
  const color = view.settings.teams ? '#d5daf5' : seatColor(view.seat ?? 0);
  // A placement asks about many cells in each draw.
  let means = meansOf(view);
  view.onDraw(() => (means = meansOf(view)), 'rows');
  const buy: typeof view.send = (type, values) => {
    view.send(type, values);
    means = meansOf(view);
  };
  const refuse = (reason: rules.Refusal = 'taken'): void => {
    coach.say(REFUSALS[reason]());
    playSound(view, SOUNDS.refused);
  };
  view.on('refused', ({ seat, reason }) => seat === view.seat && refuse(reason));

  function train(kind: rules.Unit['kind'], key: string): BoardButton {
    const { cost, beats } = UNITS[kind];
    const tip = words.squadTip(SQUAD_SIZE, words[kind](), words[beats]());
    const whyNot = (): rules.Refusal | undefined => rules.whyNotTrain(means, kind, view.settings.unitLimit);
    const action = (): void => {
      if (whyNot()) return refuse(whyNot());
      buy('train', { kind });
      playSound(view, SOUNDS.order);
    };
    return {
      label: words[kind](),
      key,
      icon: iconOf(UNIT_MODELS[kind], color),
      cost,
      tip,
      isReady: () => !whyNot(),
      action,
    };
  }

  function build(kind: 'wall' | 'tower', key: string, tip: string): BoardButton {
    const [{ cost, range }, shape] = [BUILDINGS[kind], BUILDING_MODELS[kind]];
    const whyNot = (cell: number): rules.Refusal | undefined =>
      means.sites.includes(cell) ? 'taken' : rules.whyNotBuild(view.state, means, kind, cell);
    const action = addPlacement(board, {
      cellSize,
      shape,
      range: toFloat(range),
      isLine: kind === 'wall',
      isAllowed: (cell) => !whyNot(cell),
      most: () => mostOf(kind, means),
      onPlace: (cell) => buy('build', { kind, cell }),
      onRefuse: (cell) => refuse(whyNot(cell) ?? 'limit'),
    });
    return {
      label: words[kind](),
      key,
      icon: iconOf(shape, color),
      cost,
      tip,
      isReady: () => mostOf(kind, means) > 0,
      action,
    };
  }

  const ownAt = (cell: number): number | undefined =>
    view.state.buildings.find(
      ({ seat, kind, x, z }) => seat === view.seat && kind !== 'base' && MAP.cellAt(x, z) === cell,
    )?.id;
  const raze = addPlacement(board, {
    cellSize,
    shape: HAMMER_MODEL.clone().translate(0, 2, 0),
    picksStanding: true,
    isAllowed: (cell) => view.state.tiles[cell] === 'built' && ownAt(cell) !== undefined,
    onPlace: (cell) => view.send('demolish', { building: ownAt(cell) ?? 0 }),
    onRefuse: () => coach.say(words.notYours()),
  });
  const rally = addPlacement(board, {
    cellSize,
    shape: RALLY_MODEL,
    picksStanding: true,
    onPlace: (_, spot) => view.send('rally', inRules(spot)),
  });

  addButtons(board, [
    train('pike', 'KeyQ'),
    train('archer', 'KeyE'),
    train('rider', 'KeyR'),
    build('wall', 'KeyF', words.wallTip()),
    build('tower', 'KeyG', words.towerTip()),
    {
      label: words.rally(),
      key: 'KeyV',
      icon: iconOf(RALLY_MODEL, color),
      tip: words.rallyTip(),
      action: rally,
    },
    {
      label: words.raze(),
      key: 'KeyX',
      icon: iconOf(HAMMER_MODEL),
      tip: words.razeTip(),
      action: raze,
    },
  ]);
}
