import { addHeadline, addScoreboard, clockText } from '@lockstep-arena/client';
import { addCoach, type Coach, type Selection } from '@lockstep-arena/client/strategy';
import type { outpostsGame } from '@lockstep-arena/shared/games/outposts/index.ts';
import { type OutpostsBoard, sideOf } from './side.ts';

export function headlineOf(view: OutpostsBoard['view']): { title: string; detail?: string } {
  const { lobbyPhase, lobbySince, lobbyWinningTeam } = view.state;
  const side = sideOf(view, view.followedSeat);
  // A side that is out still wins with its team.
  if (side && lobbyPhase === 'results' && (!side.isOut || side.team === lobbyWinningTeam))
    return { title: 'Victory!' };
  if (side?.isOut && (lobbyPhase === 'playing' || lobbyPhase === 'results'))
    return { title: 'Defeat', detail: 'No base left' };
  if (lobbyPhase !== 'playing') return { title: 'Get ready' };
  const seconds = (lobbySince + view.settings.suddenDeath - view.tick) / view.ticksPerSecond;
  const lead = view.width < 480 ? '' : 'Sudden death in ';
  const detail = seconds > 0 ? lead + clockText(seconds) : 'Sudden death!';
  return { title: side ? `${side.gold} gold` : 'Watching', detail };
}

export function addHud(board: OutpostsBoard, selection: Selection<typeof outpostsGame>): Coach {
  const { view } = board;
  addScoreboard(view, 'sides', { income: 'Income', army: 'Army' });
  addHeadline(view, () => headlineOf(view));

  const done = new Set<string>();
  for (const type of ['trained', 'captured', 'built'] as const)
    view.on(type, (event) => {
      if (event.seat === view.seat && !('kind' in event && event.kind === 'base')) done.add(type);
    });
  return addCoach(board, [
    {
      text: 'Drag a box round your troops, or press Space for all.',
      touch: 'Tap All to select your troops. For a few, hold and then drag a box.',
      isLearnt: () => selection.count > 0,
    },
    {
      text: 'Right click a white flag to take that outpost for its gold. WASD looks around.',
      touch: 'Tap a white flag to take that outpost for its gold. Drag to look around.',
      isLearnt: () => done.has('captured'),
    },
    {
      text: 'Buy troops below. Pikes beat riders, riders beat archers, and archers beat pikes.',
      isLearnt: () => done.has('trained'),
    },
    { text: 'Guard your outposts with towers and walls.', isLearnt: () => done.has('built') },
    {
      text: 'Raze the other bases to win. In sudden death, whoever has most outposts lasts longest.',
      isLearnt: () => false,
    },
  ]);
}
