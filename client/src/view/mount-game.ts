import { Plane, Raycaster, Vector2, Vector3 } from 'three';
import { attachControls } from '../input/attach-controls.ts';
import type { CursorAim } from '../input/mouse.ts';
import type { ClientGame } from './define-client.ts';
import { element } from './dom.ts';
import type { GameHost, MountedGame } from './host.ts';
import { Stage } from './stage.ts';
import './view.css';
import { ViewDriver } from './view-driver.ts';

/** The cursor points at the level plane through the view's focus. */
function cursorAim({ host, camera, focus }: ViewDriver): CursorAim {
  const raycaster = new Raycaster();
  const plane = new Plane(new Vector3(0, 1, 0));
  const point = new Vector2();
  const hit = new Vector3();
  return (clientX, clientY) => {
    const { left, top, width, height } = host.container.getBoundingClientRect();
    point.set(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2);
    raycaster.setFromCamera(point, camera);
    plane.constant = -focus.y;
    return raycaster.ray.intersectPlane(plane, hit)?.sub(focus);
  };
}

/** Puts a game on screen, and gives a seated player its controls. */
export function mountGame(
  { game, controls, createView }: ClientGame,
  loaded: unknown,
  host: GameHost,
): MountedGame {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const { client } = host;
  const surface = host.container.appendChild(element('div', 'game'));
  const stage = new Stage(host, surface, signal);
  const view = new ViewDriver(host, stage, surface.appendChild(element('div', 'game-hud')), signal);
  let aimAgain: (() => void) | undefined;

  function dispose(): void {
    lifetime.abort();
    stage.dispose();
    surface.remove();
  }

  try {
    createView(view, loaded);
  } catch (error) {
    dispose();
    throw error;
  }
  if (client?.seat !== undefined) {
    const onInput = (input: object): void =>
      client.setInput(game.inputCodec.pack({ ...input }), performance.now());
    aimAgain = attachControls(controls, { surface, aimAt: cursorAim(view), onInput, signal });
  }

  return {
    canPredict: view.hasPrediction && client?.seat !== undefined,
    get drawCalls() {
      return stage.renderer?.info.render.calls ?? 0;
    },
    draw(nowMs) {
      stage.prepare(nowMs);
      aimAgain?.();
      view.draw(nowMs);
      stage.render();
    },
    onEvent(event, isMuted) {
      if (!isMuted) view.deliver(event);
    },
    drawn: (id) => view.drawn(id),
    dispose,
  };
}
