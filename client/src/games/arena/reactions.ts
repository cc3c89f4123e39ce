// What each event looks and sounds like. Nothing lasting is kept here: that is drawn from the state.
import { type FollowCamera, type Place, playSound, type Predictions } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import type { Cue } from '@lockstep-arena/shared/games/arena/index.ts';
import type { ArenaView } from './arena-view.ts';
import { colorOf } from './colors.ts';
import type { Effects } from './effects.ts';
import type { FighterModel } from './models/fighter-model.ts';
import { PALETTE } from './palette.ts';
import { muzzleOf } from './shots.ts';
import { SOUNDS } from './sounds.ts';

const BLAST_COLORS = { shot: PALETTE.blast, slash: PALETTE.white, nova: PALETTE.nova, slam: PALETTE.danger };
const DUST = PALETTE.terrace;
/** Blasts further from the focus than this shake nothing. */
const SHAKE_REACH = 12;

/** An event's place in world units, `up` above it. */
function placeOf({ x, y, z }: Place, up = 0): Place {
  return { x: toFloat(x), y: toFloat(y) + up, z: toFloat(z) };
}

function isFollowed(view: ArenaView, fighterId: number): boolean {
  return view.isFollowed(view.state.fighters.get(fighterId)?.seat ?? -1);
}

/** The local fighters' moves come from prediction, and everyone else's from events. */
export function reactToMoves(view: ArenaView, effects: Effects, predicted: Predictions<Cue>): void {
  function start(id: number, cue: Cue): void {
    const fighter = view.rows('fighters').find((row) => row.id === id);
    const model = view.meshes.get(id) as FighterModel | undefined;
    if (!fighter || !model) return;
    playSound(view, SOUNDS[cue], fighter);
    if (cue === 'fire') {
      model.recoil = 1;
      effects.flash('glow', muzzleOf(fighter), colorOf(view, fighter), 1.1, 0.6, 0.12);
    } else if (cue === 'launch') {
      effects.flash('wave', fighter, PALETTE.pad, 1, 3, 0.5);
    } else if (cue !== 'slash') {
      effects.flash('wave', fighter, DUST, 0.5, 1.5, 0.4);
    }
  }

  view.on('moved', ({ fighter, move }) => {
    if (!predicted.of(fighter)) start(fighter, move);
  });
  view.on('fired', (event) => {
    if (event.kind === 'spit') playSound(view, SOUNDS.spit, placeOf(event));
    else if (!predicted.of(event.fighter)) start(event.fighter, 'fire');
  });
  view.onDraw(() => {
    for (const { id, cues } of predicted.locals) for (const cue of cues) if (id !== undefined) start(id, cue);
  });
}

export function reactToBlows(view: ArenaView, effects: Effects, camera: FollowCamera): void {
  const colorById = (id: number): typeof PALETTE.white => {
    const fighter = view.state.fighters.get(id);
    return fighter ? colorOf(view, fighter) : PALETTE.white;
  };

  view.on('impact', (event) => {
    const place = placeOf(event);
    const color = event.kind === 'spit' ? PALETTE.spit : PALETTE.lamp;
    effects.sparks(place, color, 4, 6);
    effects.flash('glow', place, color, 1, 1.6, 0.18);
    playSound(view, SOUNDS.impact, place);
  });
  view.on('blast', (event) => {
    const place = placeOf(event, event.cause === 'shot' ? 0 : 0.5);
    const radius = toFloat(event.radius);
    const isHeavy = event.cause === 'nova' || event.cause === 'slam';
    effects.flash('wave', place, BLAST_COLORS[event.cause], radius * 0.3, radius, 0.16 + radius * 0.05);
    if (event.cause !== 'slash')
      effects.flash('glow', place, BLAST_COLORS[event.cause], radius, radius * 1.5, 0.3);
    if (isHeavy || event.kills > 0) playSound(view, isHeavy ? SOUNDS.boom : SOUNDS.squash, place);
    if (isHeavy && view.focus.distanceTo(place) < SHAKE_REACH) camera.shake(radius * 0.04);
  });
  view.on('hurt', (event) => {
    const model = view.meshes.get(event.victim) as FighterModel | undefined;
    if (model) model.flash = 1;
    effects.sparks(placeOf(event, 1.1), colorById(event.victim), 5, 7);
    playSound(view, SOUNDS.hurt, placeOf(event));
    if (isFollowed(view, event.attacker)) playSound(view, SOUNDS.hit);
    if (isFollowed(view, event.victim)) camera.shake(0.06 + event.damage * 0.005);
  });
  view.on('killed', (event) => {
    const color = colorById(event.victim);
    effects.sparks(placeOf(event, 1), color, 28, 11);
    effects.flash('glow', placeOf(event, 1), color, 3, 4.5, 0.4);
    effects.flash('wave', placeOf(event), color, 1, 4, 0.6);
    playSound(view, SOUNDS.killed, placeOf(event));
  });
  for (const type of ['spawned', 'revived'] as const) {
    view.on(type, (event) => {
      effects.flash('wave', placeOf(event), colorById(event.fighter), 3.5, 1, 0.6);
      playSound(view, SOUNDS.spawned, placeOf(event));
    });
  }
  view.on('pickedUp', (event) => {
    effects.sparks(placeOf(event, 1), PALETTE[event.kind], 16, 7);
    effects.flash('wave', placeOf(event), PALETTE[event.kind], 1, 3, 0.5);
    playSound(view, SOUNDS.pickedUp, placeOf(event));
  });
}

export function reactToRounds(view: ArenaView): void {
  view.on('phaseChanged', ({ phase }) => {
    if (phase === 'playing') playSound(view, SOUNDS.start);
  });
  view.on('waveStarted', () => playSound(view, SOUNDS.start));
  view.on('waveCleared', () => playSound(view, SOUNDS.victory));
  view.on('upgraded', ({ fighter }) => {
    if (isFollowed(view, fighter)) playSound(view, SOUNDS.pickedUp);
  });
  view.on('result', ({ winningTeam }) => {
    const fighter = view.followed('fighters');
    const hasWon = fighter?.seat === view.state.lobbyWinningSeat || fighter?.team === winningTeam;
    playSound(view, hasWon ? SOUNDS.victory : SOUNDS.defeat);
  });
}
