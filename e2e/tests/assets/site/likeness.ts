// Runs in the browser. It draws a file as Three.js's own loader gives it, as a figure and in a crowd.
import { addAnimatedCrowd, addAssets, Figure } from '@lockstep-arena/client/assets';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const SIZE = 96;
/** Of 255, in any channel. */
const VISIBLE = 12;
const SHARES = [0.3, 0.81];

interface Likeness {
  readonly failures: readonly string[];
  /** The fewest pixels that the model changed in any picture, and the most that were wrong, as a share of those. */
  covered: number;
  figure: number;
  crowd: number;
}

const camera = new THREE.PerspectiveCamera(36);
const floor = new THREE.Mesh(
  new THREE.PlaneGeometry(9, 9).rotateX(-Math.PI / 2),
  new THREE.MeshLambertMaterial({ color: 'gray' }),
);
const sun = new THREE.DirectionalLight('white', 2.5);
const stage = new THREE.Scene().add(floor, sun, sun.target, new THREE.AmbientLight('white', 0.6));
floor.receiveShadow = sun.castShadow = true;
sun.shadow.mapSize.setScalar(SIZE);
let renderer: THREE.WebGLRenderer | undefined;

/** Over a floor, which takes its shadow. */
function pictureOf(object: THREE.Object3D, { center, radius }: THREE.Sphere): Uint8Array {
  renderer ??= new THREE.WebGLRenderer({ canvas: new OffscreenCanvas(SIZE, SIZE) });
  renderer.shadowMap.enabled = true;
  const near = (x: number, y: number, z: number): THREE.Vector3 =>
    new THREE.Vector3(x, y, z).multiplyScalar(radius).add(center);
  camera.position.copy(near(1, 1.4, 3));
  camera.lookAt(center);
  floor.position.copy(near(0, -1, 0));
  floor.scale.setScalar(radius);
  sun.position.copy(near(-1, 3, 2));
  sun.target.position.copy(center);
  Object.assign(sun.shadow.camera, {
    left: -radius,
    right: radius,
    bottom: -radius,
    top: radius,
  }).updateProjectionMatrix();
  object.traverse((part) => (part.castShadow = 'isMesh' in part));
  renderer.render(stage.add(object), camera);
  stage.remove(object);
  const [pixels, gl] = [new Uint8Array(4 * SIZE * SIZE), renderer.getContext()];
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

function countDiffering(first: Uint8Array, second: Uint8Array): number {
  let count = 0;
  for (let pixel = 0; pixel < first.length; pixel += 4)
    if ([pixel, pixel + 1, pixel + 2].some((at) => Math.abs(first[at] - second[at]) > VISIBLE)) count++;
  return count;
}

/** At rest, and at two moments of each clip. Three.js's loader reads `plain`. */
export async function likenessOf(bytes: number[], plain: number[]): Promise<Likeness> {
  const { scene, animations } = await new GLTFLoader().parseAsync(Uint8Array.from(plain).buffer, '');
  const assets = addAssets(window.view, { 'a.glb': URL.createObjectURL(new Blob([Uint8Array.from(bytes)])) });
  const model = assets.model('a.glb');
  const callbacks: (() => void)[] = [];
  const crowd = addAnimatedCrowd(
    { ...window.view, scene: new THREE.Scene(), onDraw: (draw) => callbacks.push(draw) },
    model,
    1,
  );
  const [figure, mixer] = [new Figure(model), new THREE.AnimationMixer(scene)];
  while (assets.progress < 1) await new Promise((resolve) => setTimeout(resolve));

  const likeness = { failures: assets.failures, covered: Infinity, figure: 0, crowd: 0 };
  const compare = (): void => {
    figure.show(crowd.pose);
    crowd.add();
    for (const draw of callbacks) draw();
    scene.updateMatrixWorld();
    const bounds = new THREE.Box3().setFromObject(scene, true).getBoundingSphere(new THREE.Sphere());
    const wanted = pictureOf(scene, bounds);
    const covered = countDiffering(wanted, pictureOf(new THREE.Group(), bounds));
    likeness.covered = Math.min(likeness.covered, covered);
    for (const [name, object] of [
      ['figure', figure],
      ['crowd', crowd.mesh],
    ] as const)
      likeness[name] = Math.max(likeness[name], countDiffering(wanted, pictureOf(object, bounds)) / covered);
  };
  compare();
  for (const [index, clip] of animations.entries()) {
    for (const share of SHARES) {
      mixer.stopAllAction().clipAction(clip).play().time = share * clip.duration;
      mixer.update(0);
      crowd.pose.at(model.clipNames[index], share);
      compare();
    }
  }
  return likeness;
}
