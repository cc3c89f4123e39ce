// Runs in the browser: it plays the range offline, with whatever controls and view a test gives it.
import * as kit from '@lockstep-arena/client';
import { firstPersonCamera } from '@lockstep-arena/client/look';
import { startOfflineRelay } from '../../../client/src/net/offline-relay.ts';
import { audioInput } from '../../../client/src/shell/audio.ts';
import { mountGame } from '../../../client/src/view/mount-game.ts';
import { Client } from '../../../shared/src/lockstep/client.ts';
import * as three from 'three';
import { TEST_FINGERPRINTS } from '../../../shared/src/testing/test-fingerprints.ts';
import { range } from './range.ts';

type Definition = Parameters<typeof kit.defineClient<typeof range, string>>[1];

async function play(definition: Partial<Definition>): Promise<void> {
  const dial = startOfflineRelay([range], TEST_FINGERPRINTS, new AbortController().signal);
  const hello = {
    fingerprints: TEST_FINGERPRINTS,
    token: '0'.repeat(32),
    gameId: range.id,
    name: 'Tester',
    spectate: false,
    choices: {},
  };
  const client = new Client({ games: [range], dial, hello });
  const nextDraw = async (): Promise<number> => {
    const nowMs = await new Promise(requestAnimationFrame);
    client.poll(nowMs);
    client.draw(nowMs, () => true);
    return nowMs;
  };
  while (!client.playback || client.status !== 'playing') {
    if (client.problem) throw new Error(JSON.stringify(client.problem));
    await nextDraw();
  }
  const container = document.body.appendChild(document.createElement('div'));
  Object.assign(container.style, { position: 'fixed', inset: 0 });
  const clientGame = kit.defineClient(range, {
    ...definition,
    createView(view) {
      Object.assign(window, { view, client });
      kit.fixedCamera(view, { width: 20, depth: 12 });
      definition.createView?.(view, undefined);
    },
  });
  const mounted = mountGame(clientGame, undefined, {
    container,
    playback: client.playback,
    client,
    quality: 'low',
    followedSeat: client.seat,
    isSoundOn: true,
    get audio() {
      return audioInput();
    },
    isPredictionOn: true,
    warn: () => {},
  });
  client.onEvent = mounted.onEvent;
  Object.assign(window, { mounted });
  void (async () => {
    for (let nowMs = await nextDraw(); !window.view.signal.aborted; nowMs = await nextDraw())
      mounted.draw(nowMs);
  })();
  // The first draw places the camera.
  while (window.view.nowMs === 0 || !window.view.followed('gunners'))
    await new Promise(requestAnimationFrame);
}

const controls: kit.Controls = {
  hasAim: true,
  buttons: {
    fire: { label: 'Fire', mouse: 'left', keys: ['Space'] },
    crouch: { label: 'Crouch', keys: ['KeyC'] },
  },
  toInput: ({ move, aim, look, tapped, held }) => ({
    moveX: Math.round(move.x),
    aim,
    pitch: look.pitch,
    fire: tapped.fire,
    crouch: held.crouch,
  }),
};

declare global {
  interface Window {
    view: kit.View<typeof range>;
  }
}

Object.assign(window, { play, controls, kit, three, firstPersonCamera });
