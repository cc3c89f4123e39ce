import type { Game } from '@lockstep-arena/shared';
import { DirectionalLight, HemisphereLight, Vector3 } from 'three';
import type { View } from '../public.ts';

const TOWARD_SUN = new Vector3(-30, 38, 16);
const SHADOW_MAP_SIZE = 2048;

/** A warm sun and a cool sky. The sun casts shadows within `shadowReach` of the focus, if the device can afford them. */
export function addSunlight<G extends Game>(
  view: View<G>,
  { shadowReach = 34 }: { readonly shadowReach?: number } = {},
): { sun: DirectionalLight; sky: HemisphereLight } {
  const sun = new DirectionalLight('#ffe6c4', 2.6);
  const sky = new HemisphereLight('#b4c0ff', '#7a6288', 1.5);
  const { shadow, target } = sun;
  shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
  shadow.normalBias = 0.06;
  shadow.radius = 2;
  shadow.camera.left = shadow.camera.bottom = -shadowReach;
  shadow.camera.right = shadow.camera.top = shadowReach;
  shadow.camera.near = TOWARD_SUN.length() - 1.5 * shadowReach;
  shadow.camera.far = TOWARD_SUN.length() + 1.5 * shadowReach;
  shadow.camera.position.copy(TOWARD_SUN);
  shadow.camera.lookAt(0, 0, 0);
  const fromSunSpace = shadow.camera.quaternion.clone();
  const toSunSpace = fromSunSpace.clone().invert();
  const texel = (2 * shadowReach) / SHADOW_MAP_SIZE;
  sun.position.copy(TOWARD_SUN);
  view.scene.add(sun, target, sky);

  view.onDraw(() => {
    sun.castShadow = view.hasShadows;
    if (!sun.castShadow) return;
    // Moving by whole texels keeps the edges of shadows from crawling.
    target.position.copy(view.focus).applyQuaternion(toSunSpace).divideScalar(texel).round();
    target.position.multiplyScalar(texel).applyQuaternion(fromSunSpace);
    sun.position.copy(target.position).add(TOWARD_SUN);
  });
  return { sun, sky };
}
