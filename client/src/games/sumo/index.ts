// The controls and the view. They read the rules' state, and never change it.
import {
  addBanner,
  addFeed,
  addHeadline,
  addMeshes,
  addNamePlates,
  addScoreboard,
  addSunlight,
  defineClient,
  fixedCamera,
  playSound,
  seatColor,
  slide,
  type View,
} from '@lockstep-arena/client';
import { addEffects } from '@lockstep-arena/client/effects';
import { toFloat } from '@lockstep-arena/shared';
import { BODY_RADIUS, FULL_MOVE, sumoGame } from '@lockstep-arena/shared/games/sumo/index.ts';
import { Color } from 'three';
import { COLORS, pondModel, ringModel, WATER_LEVEL, wrestlerModel } from './models.ts';
import { words } from './words.ts';

type GameView = View<typeof sumoGame>;

const WHOOSH = slide('noise', 500, 3000, 0.2, 0.3);
const THUD = slide('sine', 160, 50, 0.2, 0.8);
const SPLASH = slide('noise', 1800, 300, 0.6, 0.5);

export const sumoClient = defineClient(sumoGame, {
  players: 'wrestlers',
  controls: {
    buttons: { dash: { label: words.dash, keys: ['Space'], mouse: 'left', gamepad: ['A'] } },
    toInput: ({ move, tapped }) => ({
      moveX: Math.round(move.x * FULL_MOVE),
      moveZ: Math.round(move.z * FULL_MOVE),
      dash: tapped.dash,
    }),
  },
  createView(view) {
    addScenery(view);
    addWrestlers(view);
    addSparksAndSounds(view);
    addHeadline(view, () => ({
      title: words.firstTo(view.settings.scoreLimit),
      detail: words.task(),
    }));
    addScoreboard(view, 'wrestlers', { score: words.score() });
    announceFalls(view);
    announceWinners(view);
  },
});

function addScenery(view: GameView): void {
  const radius = toFloat(view.settings.ringRadius);
  fixedCamera(view, { width: 2 * radius + 1, depth: 2 * radius + 3 });
  addSunlight(view);
  view.scene.background = new Color(COLORS.water);
  view.scene.add(ringModel(radius), pondModel(radius));
}

function addWrestlers(view: GameView): void {
  addMeshes(
    view,
    'wrestlers',
    (wrestler) => wrestlerModel(seatColor(wrestler.seat), toFloat(BODY_RADIUS)),
    (model, wrestler) => {
      // The faster they go, the more they lean into it and waddle.
      const speed = Math.hypot(wrestler.vx, wrestler.vz) * view.ticksPerSecond;
      const effort = Math.min(1, speed / 10);
      model.rotation.order = 'YXZ';
      model.rotation.z = -0.5 * effort;
      model.rotation.x = 0.25 * effort * Math.sin(view.tick / 2 + wrestler.seat);
    },
  );
  addNamePlates(view, 'wrestlers', {
    height: 3.5,
    bar: (wrestler) => 1 - wrestler.dashCooldown / view.settings.dashCooldown,
    isShown: (wrestler) => wrestler.y > WATER_LEVEL,
  });
}

function addSparksAndSounds(view: GameView): void {
  const effects = addEffects(view);
  const white = new Color(COLORS.white);
  const gold = new Color(COLORS.lamp);

  // A circle shows which wrestler is yours.
  view.onDraw(() => {
    for (const wrestler of view.rows('wrestlers')) {
      if (view.isFollowed(wrestler.seat)) effects.show('ring', wrestler, 1.3, white);
    }
  });

  view.on('dashed', (event) => {
    const place = view.inWorld(event);
    effects.flash('wave', place, white, 0.5, 2, 0.3);
    playSound(view, [WHOOSH], place);
  });

  view.on('bumped', (event) => {
    const place = view.inWorld(event);
    effects.sparks(place, gold, 8, 20 * place.force);
    playSound(view, [THUD], place);
  });

  view.on('fell', (event) => {
    const fallen = view.row('wrestlers', event.wrestler);
    if (!fallen) return;
    // They fly on a little before they reach the water.
    const place = { x: fallen.x + 8 * fallen.vx, y: WATER_LEVEL, z: fallen.z + 8 * fallen.vz };
    effects.flash('wave', place, white, 1, 4, 0.9);
    effects.sparks(place, white, 30, 10);
    playSound(view, [SPLASH], place);
  });
}

function announceFalls(view: GameView): void {
  const tell = addFeed(view);
  view.on('fell', (event) => {
    const fallen = view.state.wrestlers.get(event.wrestler);
    const pusher = view.state.wrestlers.get(event.pusher);
    if (fallen && pusher) tell(...words.pushedOut(pusher, fallen));
    else if (fallen) tell(...words.fellOff(fallen));
  });
}

function announceWinners(view: GameView): void {
  addBanner(view, () => {
    const { wrestlers, winner, restTicks } = view.state;
    if (restTicks === 0) return undefined;

    const detail = words.nextRound(Math.ceil(restTicks / view.ticksPerSecond));
    const wrestler = wrestlers.get(winner);
    if (!wrestler) return { title: words.winnerLeft(), detail };
    return { name: view.nameOf(wrestler.seat), title: words.wins(), detail };
  });
}
