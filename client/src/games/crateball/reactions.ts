// Sounds, banners and confetti.
import {
  addBanner,
  type FollowCamera,
  type Place,
  playSound,
  type Predicted,
  slide,
  type Voice,
} from '@lockstep-arena/client';
import { addEffects, type Effects } from '@lockstep-arena/client/effects';
import { fx, toFloat } from '@lockstep-arena/shared';
import { lobby } from '@lockstep-arena/shared/games/crateball/declaration.ts';
import type { Act } from '@lockstep-arena/shared/games/crateball/movement.ts';
import * as THREE from 'three';
import { COLORS, type PitchView, TINTS } from './stadium.ts';

const SOUNDS = {
  jump: [slide('triangle', 240, 560, 0.16, 0.2)],
  dash: [slide('noise', 500, 3500, 0.25, 0.45)],
  kick: [slide('noise', 2400, 700, 0.1, 0.25)],
  balls: [slide('sine', 190, 55, 0.2, 0.7)],
  crates: [slide('triangle', 320, 140, 0.07, 0.3), slide('noise', 1100, 500, 0.06, 0.3)],
  whistle: [slide('square', 2100, 2200, 0.5, 0.06)],
  goal: [
    slide('noise', 700, 1400, 3, 0.7),
    ...[523, 659, 784, 1047].map((hz, beat) => slide('triangle', hz, hz, 0.4, 0.25, beat * 0.12)),
  ],
};
/** A body whose velocity changes by this much within a frame has hit something. */
const KNOCK = fx('0.08');
const BANNER_MS = 2400;

export function addReactions(
  view: PitchView,
  predicted: Readonly<Predicted<Act>>,
  camera: FollowCamera,
): void {
  const { teams } = lobby.plan;
  let news = { title: '', untilMs: 0, loadCount: 0 };
  const banner = addBanner(view, () =>
    view.nowMs < news.untilMs && view.loadCount === news.loadCount ? news : undefined,
  );
  const effects = addEffects(view, {
    shapes: { confetti: { geometry: new THREE.BoxGeometry(0.4, 0.04, 0.25), look: 'solid' } },
  });
  let last = { sinceTick: view.state.lobbySince, playerId: 0, stateTick: 0 };

  function announce(title: string, team: number, sound: Voice[]): void {
    news = { title, untilMs: view.nowMs + BANNER_MS, loadCount: view.loadCount };
    banner.style.color = COLORS[team] ?? '';
    playSound(view, sound);
  }

  view.on('acted', ({ player, act }) => {
    if (player !== predicted.id) playSound(view, SOUNDS[act], view.row('players', player));
  });
  view.on('kicked', ({ x, z }) =>
    camera.shake(0.2 - Math.hypot(toFloat(x) - view.focus.x, toFloat(z) - view.focus.z) / 40),
  );
  view.on('scored', ({ team, x, z }) => {
    throwConfetti(effects, { x: toFloat(x), y: 1, z: toFloat(z) }, team);
    announce(`${teams[team]} scores!`, team, SOUNDS.goal);
    camera.shake(0.45);
  });

  view.onDraw(() => {
    const { lobbyPhase, lobbySince, lobbyWinningTeam: winner } = view.state;
    const { id = 0, team = 0 } = view.followed('players') ?? {};
    const stateTick = Math.round(view.tick + view.ticksAhead);
    if (lobbyPhase === 'results' && lobbySince !== last.sinceTick)
      announce(teams[winner] ? `${teams[winner]} wins!` : 'A draw', winner, SOUNDS.whistle);
    if (lobbyPhase === 'playing' && id && id !== last.playerId)
      announce(team === 0 ? 'Red attacks →' : '← Blue attacks', team, SOUNDS.whistle);
    if (stateTick !== last.stateTick) playKnocks(view);
    for (const cue of predicted.cues) playSound(view, SOUNDS[cue]);
    last = { sinceTick: lobbySince, playerId: id, stateTick };
  });
}

function throwConfetti(effects: Effects<'confetti'>, from: Place, team: number): void {
  for (let count = 0; count < 200; count++) {
    const piece = effects.emit('confetti', from, TINTS[count % 2 ? team : 2 + ((count >> 1) % 2)], 3);
    piece.vx = 3 * Math.sqrt(count) * Math.cos(count * 2.4);
    piece.vy = 18 + 3 * (count % 7);
    piece.vz = 3 * Math.sqrt(count) * Math.sin(count * 2.4);
    piece.facing = piece.lean = count;
    piece.tumble = 7;
    piece.drag = 3;
    piece.gravity = 10;
  }
}

function playKnocks(view: PitchView): void {
  for (const table of ['balls', 'crates'] as const) {
    for (const { id, vx, vy, vz } of view.state[table]) {
      const was = view.previousState[table].get(id);
      if (was && Math.hypot(vx - was.vx, vy - was.vy, vz - was.vz) > KNOCK)
        playSound(view, SOUNDS[table], view.row(table, id));
    }
  }
}
