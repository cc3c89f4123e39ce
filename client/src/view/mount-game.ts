import { element } from '../dom.ts';
import { attachControls } from '../input/attach-controls.ts';
import { Controller } from '../input/controller.ts';
import { NO_CONTROLS } from '../input/controls.ts';
import { InputMixer } from '../input/input-mixer.ts';
import { keyProblems } from '../input/key-codes.ts';
import { Keymap } from '../input/keymap.ts';
import type { CursorAim } from '../input/mouse.ts';
import { PageEvents } from '../input/page-events.ts';
import type { ClientGame } from './define-client.ts';
import type { GameHost, MountedGame } from './host.ts';
import { makeView } from './make-view.ts';
import { Picker } from './picker.ts';
import { Stage } from './stage.ts';
import './view.css';
import './hud.css';
import { ViewDriver } from './view-driver.ts';
import type { MenuOption } from './view.ts';

/** Puts a game on screen, and gives a seated player its controls. */
export function mountGame(clientGame: ClientGame, loaded: unknown, host: GameHost): MountedGame {
  const { game, players, createView } = clientGame;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const seated = host.client?.seat === undefined ? undefined : host.client;
  const controls = seated ? clientGame.controls : NO_CONTROLS;
  const surface = host.container.appendChild(element('div', 'game'));
  const stage = new Stage(host, surface, signal);
  const hud = surface.appendChild(element('div', 'game-hud'));
  const events = new PageEvents(surface, hud, signal);
  const driver = new ViewDriver(host, stage.camera, players);
  const picker = new Picker(stage, driver.meshes);
  const mixer = new InputMixer(game.input, sendInput);
  const controller = new Controller(controls.buttons, (intent) =>
    mixer.fromControls({ ...controls.toInput(intent) }),
  );
  const keymap = new Keymap(host.chosenKeys);
  const options: MenuOption[] = [];

  /** At once, and not at the next draw: a slow device must not play late. */
  function sendInput(input: Record<string, unknown>): void {
    seated?.setInput(game.inputCodec.pack(input), performance.now());
  }

  /** The cursor points at the level plane through the focus, even where the camera has left the player. */
  const aimAt: CursorAim = (cursor) => {
    const ground = picker.groundAt(cursor, driver.focus.y);
    const { x = 0, z = 0 } = (players && driver.followed(players)) || driver.focus;
    return ground && { x: ground.x - x, z: ground.z - z };
  };

  function dispose(): void {
    mixer.releaseView();
    lifetime.abort();
    stage.dispose();
    surface.remove();
  }

  const view = makeView({
    host,
    stage,
    driver,
    picker,
    controller,
    mixer,
    keymap,
    options,
    events,
    hud,
    signal,
  });
  try {
    createView(view, loaded);
  } catch (error) {
    dispose();
    throw error;
  }
  const { aimAgain, help } = attachControls(controls, { controller, keymap, events, aimAt, host, signal });
  // The other keys work, so the game goes on.
  for (const problem of keyProblems(controls)) reportError(new Error(`${game.id}: ${problem}`));

  return {
    view,
    keymap,
    options,
    get device() {
      return controller.device;
    },
    get help() {
      return help();
    },
    get canPredict() {
      return driver.hasPrediction && seated !== undefined;
    },
    get drawCalls() {
      return stage.renderer?.info.render.calls ?? 0;
    },
    draw(nowMs) {
      stage.prepare(nowMs);
      aimAgain();
      controller.startDraw();
      driver.draw(nowMs);
      stage.render();
    },
    paint() {
      stage.render();
      return stage.renderer?.domElement;
    },
    onEvent(event, isMuted) {
      if (!isMuted) driver.deliver(event);
    },
    drawn: (id) => driver.drawn(id),
    dispose,
  };
}
