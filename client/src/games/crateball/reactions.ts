// Sounds, banners and confetti.
import {
  addAnnouncer,
  type FollowCamera,
  type Place,
  playSound,
  type Predictions,
  slide,
} from '@lockstep-arena/client';
import { addEffects, type Effects } from '@lockstep-arena/client/effects';
import { fx } from '@lockstep-arena/shared';
import type { Act } from '@lockstep-arena/shared/games/crateball/movement.ts';
import { NOBODY } from '@lockstep-arena/shared/lobby';
import * as THREE from 'three';
import { COLORS, type PitchView, TINTS } from './stadium.ts';
import { words } from './words.ts';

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

export function addReactions(
  view: PitchView,
  predicted: Readonly<Predictions<Act>>,
  camera: FollowCamera,
): void {
  const effects = addEffects(view, {
    shapes: { confetti: { geometry: new THREE.BoxGeometry(0.4, 0.04, 0.25), look: 'solid' } },
  });
  let lastStateTick = 0;
  addAnnouncements(view);

  view.on('acted', ({ player, act }) => {
    if (!predicted.of(player)) playSound(view, SOUNDS[act], view.row('players', player));
  });
  view.on('kicked', (event) => {
    const { x, z } = view.inWorld(event);
    camera.shake(0.2 - Math.hypot(x - view.focus.x, z - view.focus.z) / 40);
  });
  view.on('scored', (event) => {
    throwConfetti(effects, view.inWorld(event), event.team);
    playSound(view, SOUNDS.goal);
    camera.shake(0.45);
  });
  view.onDraw(() => {
    const stateTick = Math.round(view.tick + view.ticksAhead);
    if (stateTick !== lastStateTick) playKnocks(view);
    lastStateTick = stateTick;
    for (const { cues } of predicted.locals) for (const cue of cues) playSound(view, SOUNDS[cue]);
  });
}

function addAnnouncements(view: PitchView): void {
  const teams = [words.red(), words.blue()];
  const announce = addAnnouncer(view);
  let lastPlayerId = 0;

  view.on('scored', ({ team, scorer }) => {
    const { seat, isIn } = view.state.lobbyPlayers.get(scorer) ?? { seat: 0, isIn: false };
    announce({
      title: words.scores(teams[team]),
      detail: isIn ? view.nameOf(seat) : '',
      color: COLORS[team],
    });
  });
  view.on('result', ({ winningTeam: team }) => {
    announce({ title: team === NOBODY ? words.draw() : words.wins(teams[team]), color: COLORS[team] });
    playSound(view, SOUNDS.whistle);
  });
  // No event would do here, since whoever joins a round under way hears none while they catch up.
  view.onDraw(() => {
    const player = view.followed('players');
    if (!player || player.id === lastPlayerId) return;
    lastPlayerId = player.id;
    if (view.state.lobbyPhase !== 'playing') return;
    const { team } = player;
    const [attacks, detail] = [words.attacks(teams[team]), words.task(teams[1 - team])];
    announce({ title: team === 0 ? `${attacks} →` : `← ${attacks}`, detail, color: COLORS[team] }, 3);
    playSound(view, SOUNDS.whistle);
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
