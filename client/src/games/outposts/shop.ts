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

const { BUILDINGS, MAP, SQUAD_SIZE, UNITS } = rules;
const LABELS = { pike: 'Pikes', archer: 'Archers', rider: 'Riders', wall: 'Wall', tower: 'Tower' };
const REFUSALS: Record<rules.Refusal, string> = {
  gold: 'Not enough gold. Outposts bring in more.',
  limit: 'You have as many of those as you may.',
  taken: 'There is no room to build there.',
  far: 'Build near your base, or an outpost of yours.',
};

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
    coach.say(REFUSALS[reason]);
    playSound(view, SOUNDS.refused);
  };
  view.on('refused', ({ seat, reason }) => seat === view.seat && refuse(reason));

  function train(kind: rules.Unit['kind'], key: string): BoardButton {
    const { cost, beats } = UNITS[kind];
    const tip = `${SQUAD_SIZE} ${LABELS[kind].toLowerCase()}, who beat ${LABELS[beats].toLowerCase()}`;
    const whyNot = (): rules.Refusal | undefined => rules.whyNotTrain(means, kind, view.settings.unitLimit);
    const action = (): void => {
      if (whyNot()) return refuse(whyNot());
      buy('train', { kind });
      playSound(view, SOUNDS.order);
    };
    return {
      label: LABELS[kind],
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
      label: LABELS[kind],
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
    onRefuse: () => coach.say('You can raze only walls and towers of your own.'),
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
    build('wall', 'KeyF', 'Drag a line of walls over the lit ground'),
    build('tower', 'KeyG', 'Place a tower on the lit ground'),
    {
      label: 'Rally',
      key: 'KeyV',
      icon: iconOf(RALLY_MODEL, color),
      tip: 'Pick where new troops go',
      action: rally,
    },
    {
      label: 'Raze',
      key: 'KeyX',
      icon: iconOf(HAMMER_MODEL),
      tip: 'Pick a wall or tower of yours',
      action: raze,
    },
  ]);
}
