// What the player can do. The strategy module does the pointing, and this says what it means.
import { defineClient, playSound } from '@lockstep-arena/client';
import { addLobby } from '@lockstep-arena/client/lobby';
import {
  addBoard,
  addCoach,
  addGroups,
  addMinimap,
  addSelection,
  type Coach,
  inRules,
  inWorld,
} from '@lockstep-arena/client/strategy';
import { toFloat } from '@lockstep-arena/shared';
import {
  baseOf,
  BUILDINGS,
  lobby,
  MAP,
  NOBODY,
  outpostsGame,
} from '@lockstep-arena/shared/games/outposts/index.ts';
import { addHud } from './hud.ts';
import { addLand } from './land.ts';
import { lessonsFor } from './lessons.ts';
import { addPieces, standingIn } from './pieces.ts';
import { addReactions, SOUNDS } from './reactions.ts';
import { addShop } from './shop.ts';
import { addPalette, type OutpostsBoard, sideOf, TEAM_SHADES, teamNameOf, teamWord } from './side.ts';
import { words } from './words.ts';

/** By a setting's or a figure's name, or by the reason that a round ended. */
const LABELS: Partial<Record<string, () => string>> = {
  sides: words.sides,
  teams: words.teams,
  armies: words.armies,
  bases: words.bases,
  captures: words.captures,
  kills: words.kills,
  conquest: words.byConquest,
  suddenDeath: words.bySuddenDeath,
  onlyBots: words.byOnlyBots,
};

export const outpostsClient = defineClient(outpostsGame, {
  createView(view) {
    const palette = addPalette(view);
    const board = addBoard(view, {
      width: 2 * toFloat(MAP.halfWidth),
      depth: 2 * toFloat(MAP.halfDepth),
      distance: 48,
      canAct: () => view.state.lobbyPhase === 'playing' && sideOf(view)?.isOut === false,
      standing: () => standingIn(view),
    });
    const selection = addSelection(board, 'units', {
      where: ({ seat }) => seat === view.seat,
      kindOf: ({ kind }) => kind,
      radius: 0.85,
      onSelect: () => playSound(view, SOUNDS.select),
      onOrder(units, spot) {
        view.send('march', { units, ...inRules(spot) });
        playSound(view, SOUNDS.order);
      },
    });
    const minimap = addMinimap(board, addLand(board));
    minimap.plot('posts', ({ seat }) => (seat === NOBODY ? '#fff' : palette.css[seat]), 7);
    minimap.plot(
      'buildings',
      ({ seat }) => palette.css[seat],
      ({ kind }) => 2 * toFloat(BUILDINGS[kind].halfSize),
    );
    minimap.plot('units', ({ seat }) => palette.css[seat]);
    addPieces(board, palette);
    addGroups(board, selection);
    addHud(view);
    const coach = addCoach(board, lessonsFor(board, selection));
    addShop(board, coach);
    addReactions(board, coach, minimap, palette);
    beginAtHome(board, coach);
    addLobby(view, lobby, {
      colors: { Sun: TEAM_SHADES[0][0], Moon: TEAM_SHADES[1][0] },
      label: (name, value) => LABELS[String(value ?? name)]?.(),
      teamName: teamWord,
      isShown: (name) => name !== 'sides' || !view.settings.teams,
    });
  },
});

/** Each round opens on the troops, between the base and the nearest post, and names the player's team. */
function beginAtHome({ view, camera }: OutpostsBoard, coach: Coach): void {
  let shown = '';
  view.onDraw(() => {
    const wanted = `${view.state.lobbyRound} ${view.followedSeat}`;
    if (wanted === shown) return;
    shown = wanted;
    const { x, z } = inWorld(baseOf(view.followedSeat ?? 0));
    const ally = view.state.sides.find(({ seat, team }) => seat !== view.seat && team === sideOf(view)?.team);
    camera.lookAt({ x: 0.82 * x, z: 0.82 * z });
    if (ally) coach.say(words.allies(view.nameOf(ally.seat), teamNameOf(view, ally.seat) ?? ''));
  }, 'rows');
}
