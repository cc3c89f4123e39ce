// What is seen and heard when the rules report something.
import { playSound, slide, tune, type Voice } from '@lockstep-arena/client';
import {
  addBoardEffects,
  type Coach,
  inWorld,
  type Minimap,
  type Spot,
} from '@lockstep-arena/client/strategy';
import { NOBODY, type outpostsGame, PLUNDER } from '@lockstep-arena/shared/games/outposts/index.ts';
import { Color } from 'three';
import type { OutpostsBoard, Palette } from './side.ts';
import { words } from './words.ts';

const [ARROW, DUST] = [new Color('#fff3d6'), new Color('#dccdb2')];
const ALARM_MS = 12_000;

export const SOUNDS = {
  select: tune('triangle', 0.03, 880),
  order: tune('triangle', 0.04, 520, 690),
  refused: tune('triangle', 0.07, 180, 140),
  gain: tune('triangle', 0.09, 523, 659, 784),
  loss: tune('triangle', 0.13, 392, 311, 262),
  victory: tune('triangle', 0.14, 523, 659, 784, 1047, 784, 1047),
  shot: [slide('noise', 3500, 1200, 0.07, 0.12)],
  fell: [slide('noise', 1400, 250, 0.15, 0.4)],
  built: [slide('noise', 500, 120, 0.15, 0.7)],
  razed: [slide('noise', 700, 50, 0.9, 0.9)],
};

export function addReactions(
  board: OutpostsBoard,
  coach: Coach,
  minimap: Minimap<typeof outpostsGame>,
  { tints }: Palette,
): void {
  const { view, camera } = board;
  const effects = addBoardEffects(board);
  let alarmedMs = -Infinity;

  function burst(at: Spot, color: Color, size: number, sound: Voice[]): void {
    effects.burst(inWorld(at, 1), color, size);
    playSound(view, sound, inWorld(at));
  }

  function announce(text: string, sound: Voice[], at?: Spot): void {
    coach.say(text);
    playSound(view, sound);
    if (at) minimap.ping(inWorld(at));
  }

  view.on('shot', (shot) => {
    effects.shoot(inWorld(shot, 1.5), inWorld({ x: shot.toX, z: shot.toZ }, 1), ARROW);
    playSound(view, SOUNDS.shot, inWorld(shot));
  });
  view.on('fell', (unit) => {
    burst(unit, tints[unit.seat], 1, SOUNDS.fell);
    if (
      unit.seat !== view.seat ||
      !board.canAct ||
      camera.sees(inWorld(unit)) ||
      view.nowMs - alarmedMs < ALARM_MS
    )
      return;
    alarmedMs = view.nowMs;
    announce(words.troopsAttacked(), SOUNDS.refused, unit);
  });
  view.on('built', (building) => burst(building, DUST, 2, SOUNDS.built));
  view.on('razed', (building) => burst(building, DUST, building.kind === 'base' ? 9 : 3, SOUNDS.razed));
  view.on('out', (base) => {
    const [loser, victor] = [base.seat, base.victor];
    if (loser === view.seat) announce(words.baseFallen(), SOUNDS.loss, base);
    else if (victor === view.seat) announce(words.youPutOut(view.nameOf(loser), PLUNDER), SOUNDS.gain);
    else if (victor === NOBODY) announce(words.isOut(view.nameOf(loser)), [], base);
    else announce(words.putOut(view.nameOf(victor), view.nameOf(loser)), [], base);
  });
  view.on('captured', (post) => {
    burst(post, tints[post.seat], 4, []);
    if (post.seat === view.seat) announce(words.youTook(), SOUNDS.gain);
    if (post.from === view.seat) announce(words.tookYours(view.nameOf(post.seat)), SOUNDS.loss, post);
  });
  view.on('result', ({ winnerSeats }) => {
    if (view.seat !== undefined && winnerSeats & (1 << view.seat)) playSound(view, SOUNDS.victory);
  });
  // By the state's tick, which is ahead of the playhead, or the first crumbling would pass for an attack.
  const isSuddenDeath = (): boolean =>
    Math.round(view.tick + view.ticksAhead) >= view.state.lobbySince + view.settings.suddenDeath;
  let wasSuddenDeath = false;
  view.onDraw(() => {
    if (isSuddenDeath() && !wasSuddenDeath && board.canAct) announce(words.crumbling(), SOUNDS.loss);
    wasSuddenDeath = isSuddenDeath();
  });
  // A base that is being hit matters more than anything else, and the rules have no event for it.
  let health = 0;
  view.onDraw(() => {
    const base = view.state.buildings.find(({ seat, kind }) => seat === view.seat && kind === 'base');
    const isHit = base && base.health < health && !isSuddenDeath();
    health = base?.health ?? 0;
    if (!isHit || view.nowMs - alarmedMs < ALARM_MS / 2) return;
    alarmedMs = view.nowMs;
    announce(words.baseAttacked(), SOUNDS.loss, base);
  });
}
