// Runs in the browser. Each model in ./assets is one skinned green pillar, with the clips Idle and Walk. glTF Transform
// wrote them and added Draco, gltfpack added meshopt, and ktx2-encoder made the KTX2 (ETC1S in the model, UASTC alone).
import * as module from '@lockstep-arena/client/assets';
import { Pose } from '../../../../client/src/modules/assets/pose.ts';
import { startAudioOnGestures } from '../../../../client/src/shell/audio.ts';
import '../../view/page.ts';
import { likenessOf } from './likeness.ts';

const files = import.meta.glob<string>('./assets/**', { query: '?url', import: 'default', eager: true });

/** What the next draw shows at a place: its strong channels, such as `g` for green or `rb` for pink. */
async function colorAt(place: { x: number; y: number; z: number }): Promise<string> {
  // A WebGL canvas can be read only straight after its draw.
  const { view } = window;
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  await new Promise(requestAnimationFrame);
  const point = view.toScreen(place);
  if (!view.renderer || !pen || !point) throw new Error('That place is not in the picture.');
  view.renderer.render(view.scene, view.camera);
  pen.drawImage(view.renderer.domElement, -Math.round(point.x), -Math.round(point.y));
  const { data } = pen.getImageData(0, 0, 1, 1);
  return [...'rgb'].filter((_, channel) => data[channel] > 140).join('');
}

startAudioOnGestures();
Object.assign(window, { ...module, Pose, files, colorAt, likenessOf });
