// The map as the game will draw it. It is drawn again only when the map or the angle changes.
import { element } from '@lockstep-arena/client';
import { Terrain } from '@lockstep-arena/shared/games/arena/index.ts';
import { settingsOfMap } from '@lockstep-arena/shared/games/arena/map.ts';
import type { ArenaMap } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import {
  DirectionalLight,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { PALETTE } from '../palette.ts';
import { groundOf, sceneryOf } from '../scenery.ts';
import type { Editor } from './editor.ts';
import { words } from './words.ts';

const [WIDTH_PX, HEIGHT_PX] = [576, 384];
const RADIANS_PER_PX = 0.01;

/** Undefined without WebGL, which the editor does not otherwise need. */
export function previewOf(editor: Editor, signal: AbortSignal): HTMLElement | undefined {
  const canvas = element('canvas', 'editor-preview');
  const context = canvas.getContext('webgl2', { alpha: false, antialias: true });
  if (!context) return undefined;
  const renderer = new WebGLRenderer({ canvas, context });
  const camera = new PerspectiveCamera(36, WIDTH_PX / HEIGHT_PX, 10, 400);
  const sun = new DirectionalLight('#ffe6c4', 2.6);
  const scene = new Scene().add(sun, new HemisphereLight('#b4c0ff', '#7a6288', 1.5));
  let shown: { map: ArenaMap; meshes: ReturnType<typeof sceneryOf> } | undefined;
  let bearing = 0.4;
  let request = 0;

  function clear(): void {
    for (const mesh of shown?.meshes ?? []) {
      for (const resource of [mesh.geometry, mesh.material, mesh.material.map]) resource?.dispose();
      mesh.removeFromParent();
    }
  }

  function isStale(): boolean {
    const { draft, problems } = editor;
    return draft.map !== shown?.map && !draft.isDragging && !problems.some(({ isFatal }) => isFatal);
  }

  function draw(): void {
    // The style sheet hides it where there is no room.
    if (canvas.clientWidth === 0) return;
    if (isStale()) {
      const { map } = editor.draft;
      const settings = settingsOfMap(map);
      clear();
      shown = { map, meshes: sceneryOf(settings, groundOf(new Terrain(settings)), true) };
      scene.add(...shown.meshes);
    }
    const half = editor.draft.map.halfSize;
    camera.position.set(Math.sin(bearing), 0.8, Math.cos(bearing)).multiplyScalar(2.7 * half);
    camera.lookAt(0, -half / 5, 0);
    renderer.render(scene, camera);
  }

  function drawSoon(): void {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  }

  canvas.title = words.dragToTurn();
  sun.position.set(-30, 38, 16);
  scene.background = PALETTE.haze;
  renderer.toneMapping = NeutralToneMapping;
  renderer.setSize(WIDTH_PX, HEIGHT_PX, false);
  editor.onPaint(() => isStale() && drawSoon());
  window.addEventListener('resize', drawSoon, { signal });
  canvas.addEventListener('pointermove', ({ buttons, movementX }) => {
    if (buttons === 0) return;
    bearing -= movementX * RADIANS_PER_PX;
    drawSoon();
  });
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(request);
    clear();
    renderer.dispose();
    renderer.forceContextLoss();
  });
  return canvas;
}
