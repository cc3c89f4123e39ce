// What the player can do. The strategy module does the pointing, and this says what it means.
import { defineClient, playSound, seatColor } from '@lockstep-arena/client';
import { addLobby } from '@lockstep-arena/client/lobby';
import {
  addBoard,
  addGroups,
  addMinimap,
  addSelection,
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
import { addPieces } from './pieces.ts';
import { addReactions, SOUNDS } from './reactions.ts';
import { addShop } from './shop.ts';
import { sideOf } from './side.ts';

export const outpostsClient = defineClient(outpostsGame, {
  createView(view) {
    const board = addBoard(view, {
      width: 2 * toFloat(MAP.halfWidth),
      depth: 2 * toFloat(MAP.halfDepth),
      distance: 48,
      canAct: () => view.state.lobbyPhase === 'playing' && sideOf(view)?.isOut === false,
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
    minimap.plot('posts', ({ seat }) => (seat === NOBODY ? '#fff' : seatColor(seat)), 7);
    minimap.plot(
      'buildings',
      ({ seat }) => seatColor(seat),
      ({ kind }) => 2 * toFloat(BUILDINGS[kind].halfSize),
    );
    minimap.plot('units', ({ seat }) => seatColor(seat));
    addPieces(board);
    addGroups(board, selection);
    const coach = addHud(board, selection);
    addShop(board, coach);
    addReactions(board, coach, minimap);
    addLobby(view, lobby);

    // Each round begins at home, with the camera a little toward the middle.
    let shown = '';
    view.onDraw(() => {
      const wanted = `${view.state.lobbyRound} ${view.followedSeat}`;
      if (wanted === shown) return;
      shown = wanted;
      const { x, z } = inWorld(baseOf(view.followedSeat ?? 0));
      const ally = view.state.sides.find(
        ({ seat, team }) => seat !== view.seat && team === sideOf(view)?.team,
      );
      board.camera.lookAt({ x: 0.87 * x, z: 0.87 * z });
      if (ally) coach.say(`${view.nameOf(ally.seat)} is on your side.`);
    }, 'rows');
  },
});
