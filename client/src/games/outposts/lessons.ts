// What a new player is told. Someone may take over a side at any point of a round, so each lesson says when it fits.
import { inWorld, type Lesson, type Spot } from '@lockstep-arena/client/strategy';
import { baseOf, NOBODY, type Post, SQUAD_SIZE } from '@lockstep-arena/shared/games/outposts/index.ts';
import { gapBetween } from '@lockstep-arena/shared/navigation';
import { type OutpostsBoard, sideOf } from './side.ts';
import { words } from './words.ts';

export function lessonsFor(board: OutpostsBoard, selection: { readonly count: number }): Lesson[] {
  const { view } = board;
  const times = { trained: 0, captured: 0, built: 0 };
  for (const type of ['trained', 'captured', 'built'] as const)
    view.on(type, (event) => {
      if (event.seat === view.seat && !('kind' in event && event.kind === 'base')) times[type] += 1;
    });

  const troops = (): Spot =>
    view.state.units.find(({ seat }) => seat === view.seat) ?? baseOf(view.seat ?? 0);
  const hasTroops = (): boolean => (sideOf(view)?.army ?? 0) > 0;
  const isRival = (seat: number): boolean =>
    seat !== NOBODY && sideOf(view, seat)?.team !== sideOf(view)?.team;

  /** In world units. */
  function nearest(places: Spot[]): Spot | undefined {
    const start = troops();
    const [place] = places.sort((a, b) => gapBetween(a, start) - gapBetween(b, start));
    return place && inWorld(place);
  }

  function capture(flag: string, matches: (post: Readonly<Post>) => boolean): Lesson {
    return {
      text: words.captureByMouse(flag),
      touch: words.captureByTouch(flag),
      isDue: () => selection.count > 0 && view.state.posts.find(matches) !== undefined,
      spot: () => nearest([...view.state.posts].filter(matches)),
      isLearnt: () => times.captured > 0,
    };
  }

  return [
    {
      text: () => words.selectByMouse(board.selectAllKey.name),
      touch: words.selectByTouch(),
      isDue: hasTroops,
      spot: () => inWorld(troops()),
      isLearnt: () => selection.count > 0,
    },
    capture(words.whiteFlag(), ({ seat }) => seat === NOBODY),
    capture(words.rivalFlag(), ({ seat }) => isRival(seat)),
    {
      text: words.buyTroops(),
      isDue: () => (sideOf(view)?.army ?? 0) + SQUAD_SIZE <= view.settings.unitLimit,
      isLearnt: () => times.trained > 0,
    },
    {
      text: words.whoBeatsWhom(),
      isDue: () => times.trained > 0,
      isLearnt: () => times.trained > 2,
    },
    {
      text: () => words.winByMouse(board.panKeysName),
      touch: words.winByTouch(),
      spot: () =>
        nearest([...view.state.buildings].filter(({ kind, seat }) => kind === 'base' && isRival(seat))),
      isLearnt: () => false,
    },
    {
      text: words.guard(),
      isDue: () => view.state.posts.find(({ seat }) => seat === view.seat) !== undefined,
      isLearnt: () => times.built > 0,
    },
  ];
}
