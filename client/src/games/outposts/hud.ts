import { addHeadline, addNamePlates, addScoreboard, clockText } from '@lockstep-arena/client';
import { colorOf, labelOf, type OutpostsView, sideOf, teamNameOf } from './side.ts';

export function addHud(view: OutpostsView): void {
  const color = ({ seat }: { seat: number }): string => colorOf(view, seat);
  const label = ({ seat }: { seat: number }): string => labelOf(view, seat);
  addScoreboard(view, 'sides', { income: 'Income', army: 'Army' }, { color, label });
  addNamePlates(view, 'buildings', { height: 10, color, label, isShown: ({ kind }) => kind === 'base' });
  addHeadline(view, () => headlineOf(view));
}

export function headlineOf(view: OutpostsView): { title: string; detail?: string } {
  const { lobbyPhase, lobbySince } = view.state;
  if (lobbyPhase === 'results') return { title: verdictOf(view) };
  if (lobbyPhase !== 'playing') return { title: 'Get ready' };
  const side = sideOf(view, view.followedSeat);
  if (side?.isOut) return { title: 'Out', detail: 'No base left' };
  const seconds = (lobbySince + view.settings.suddenDeath - view.tick) / view.ticksPerSecond;
  const lead = view.width < 480 ? '' : 'Sudden death in ';
  const clock = seconds > 0 ? lead + clockText(seconds) : 'Sudden death!';
  const team = teamNameOf(view, view.followedSeat);
  const title = side ? `${side.gold} gold` : 'Watching';
  return { title, detail: team && (seconds > 0 || lead) ? `${team} · ${clock}` : clock };
}

/** By the result, since a side that is out wins with its team, and whoever came at the last moment wins nothing. */
function verdictOf({ state, followedSeat }: OutpostsView): string {
  const outcome = state.lobbyPlayers.find(({ seat, isIn }) => isIn && seat === followedSeat)?.outcome;
  if (outcome === 'won') return 'Victory!';
  return outcome === 'lost' ? 'Defeat' : 'Round over';
}
