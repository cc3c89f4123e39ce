import { addHeadline, addNamePlates, addScoreboard, clockText } from '@lockstep-arena/client';
import { colorOf, labelOf, type OutpostsView, sideOf, teamNameOf } from './side.ts';
import { words } from './words.ts';

export function addHud(view: OutpostsView): void {
  const color = ({ seat }: { seat: number }): string => colorOf(view, seat);
  const label = ({ seat }: { seat: number }): string => labelOf(view, seat);
  addScoreboard(view, 'sides', { income: words.income(), army: words.army() }, { color, label });
  addNamePlates(view, 'buildings', { height: 10, color, label, isShown: ({ kind }) => kind === 'base' });
  addHeadline(view, () => headlineOf(view));
}

export function headlineOf(view: OutpostsView): { title: string; detail?: string } {
  const { lobbyPhase, lobbySince } = view.state;
  if (lobbyPhase === 'results') return { title: verdictOf(view) };
  if (lobbyPhase !== 'playing') return { title: words.getReady() };
  const side = sideOf(view, view.followedSeat);
  if (side?.isOut) return { title: words.out(), detail: words.noBase() };
  const seconds = (lobbySince + view.settings.suddenDeath - view.tick) / view.ticksPerSecond;
  const isWide = view.width >= 480;
  const timeLeft = isWide ? words.suddenDeathIn(clockText(seconds)) : clockText(seconds);
  const clock = seconds > 0 ? timeLeft : words.suddenDeath();
  const team = teamNameOf(view, view.followedSeat);
  const title = side ? words.gold(side.gold) : words.watching();
  return { title, detail: team && (seconds > 0 || isWide) ? `${team} · ${clock}` : clock };
}

/** By the result, since a side that is out wins with its team, and whoever came at the last moment wins nothing. */
function verdictOf({ state, followedSeat }: OutpostsView): string {
  const outcome = state.lobbyPlayers.find(({ seat, isIn }) => isIn && seat === followedSeat)?.outcome;
  if (outcome === 'won') return words.victory();
  return outcome === 'lost' ? words.defeat() : words.roundOver();
}
