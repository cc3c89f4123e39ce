// The controls and the view. They read the rules' state, and never change it.
import { addHeadline, addNamePlates, clockText, defineClient, element } from '@lockstep-arena/client';
import { type FollowCamera, followCamera, offerShoulderView, setText } from '@lockstep-arena/client';
import { addAssets } from '@lockstep-arena/client/assets';
import { addLobby } from '@lockstep-arena/client/lobby';
import { addColliders, predictCharacter } from '@lockstep-arena/client/physics';
import { lobby } from '@lockstep-arena/shared/games/crateball/declaration.ts';
import { crateballGame } from '@lockstep-arena/shared/games/crateball/index.ts';
import { type Act, steer } from '@lockstep-arena/shared/games/crateball/movement.ts';
import { MathUtils, Vector3 } from 'three';
import './hud.css';
import { addPieces } from './pieces.ts';
import { addPlayers } from './players.ts';
import { addReactions } from './reactions.ts';
import { addStadium, COLORS, type PitchView } from './stadium.ts';
import { words } from './words.ts';

const FILES = import.meta.glob<string>('./assets/**', { query: '?url', import: 'default', eager: true });

/** By a setting's or a figure's name, or by the reason that a round ended. */
const LABELS: Partial<Record<string, () => string>> = {
  teamSize: words.teamSize,
  goalsToWin: words.goalsToWin,
  towerHeight: words.towerHeight,
  goals: words.goals,
  kicks: words.kicks,
  'reason.goals': words.winningGoal,
  'reason.time': words.timeIsUp,
};

/** Follows the player, but leans toward the ball and the middle of the pitch, as far as the screen allows. */
function addCamera(view: PitchView): FollowCamera {
  const camera = followCamera(view, 'players', { distance: 36, pitchDegrees: 48, alsoInSight: 'balls' });
  if (view.locals.length > 1) return camera;
  const lean = new Vector3();
  view.onDraw(() => {
    const [[ball], { x, z }, reach] = [view.rows('balls'), view.focus, Math.max(5, 6 * view.camera.aspect)];
    const wanted = MathUtils.clamp(0.4 * ball.x - 0.6 * x, -reach, reach);
    lean.x = MathUtils.damp(lean.x, wanted, 3, view.elapsedSeconds);
    lean.z = MathUtils.damp(lean.z, -0.55 * z, 3, view.elapsedSeconds);
    view.camera.position.add(lean);
    view.camera.updateMatrixWorld();
  }, 'camera');
  return camera;
}

export const crateballClient = defineClient(crateballGame, {
  players: 'players',
  controls: {
    buttons: {
      kick: { label: words.kick, keys: ['KeyE'], mouse: 'left', gamepad: ['X', 'RT'] },
      jump: { label: words.jump, keys: ['Space'], gamepad: ['A'] },
      dash: { label: words.dash, keys: ['ShiftLeft', 'ShiftRight'], mouse: 'right', gamepad: ['B', 'LT'] },
    },
    toInput: ({ move, tapped }) => ({
      moveX: Math.round(move.x * 7),
      moveZ: Math.round(move.z * 7),
      ...tapped,
    }),
  },
  createView(view) {
    const { dashCooldown, goalsToWin } = view.settings;
    const predicted = predictCharacter(view, crateballGame, 'players', {
      steer: (player, input, cue: (act: Act) => void) => steer(player, input, view.settings, cue),
      isStill: () => view.state.lobbyPhase !== 'playing',
    });
    const camera = addCamera(view);
    const assets = addAssets(view, FILES);
    const { walls } = addStadium(view, assets);
    offerShoulderView(view, async () => (await import('./shoulder-view.ts')).addShoulderView(view, walls));
    addPieces(view);
    addPlayers(view, assets, predicted);
    addColliders(view, crateballGame);
    addNamePlates(view, 'players', {
      height: 1.8,
      color: ({ team }) => COLORS[team],
      bar: ({ dashWait }) => 1 - dashWait / dashCooldown,
    });
    const headline = addHeadline(view, () => ({
      title: clockText(Math.ceil(view.state.ticksLeft / view.ticksPerSecond)),
      detail: words.firstTo(goalsToWin),
    }));
    COLORS.forEach((color, team) => {
      const score = headline.appendChild(element('b', 'team-goals'));
      score.style.color = color;
      view.onDraw(() => setText(score, view.state.goals[team]));
    });
    addReactions(view, predicted, camera);
    addLobby(view, lobby, {
      colors: { Red: COLORS[0], Blue: COLORS[1] },
      label: (name, value) => LABELS[value === undefined ? name : `${name}.${value}`]?.(),
      teamName: (name) => (name === 'Red' ? words.red() : words.blue()),
    });
  },
});
