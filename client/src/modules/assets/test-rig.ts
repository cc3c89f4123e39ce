// A model for tests: a skinned pillar two units tall, whose top bone carries a rigid hat.
import * as THREE from 'three';
import { Model, type ModelFile, type ModelOptions } from './model.ts';

function topClip(name: string, seconds: number, to: number[], turn: number): THREE.AnimationClip {
  const turned = new THREE.Quaternion().setFromEuler(new THREE.Euler(turn, turn / 2, 0)).toArray();
  return new THREE.AnimationClip(name, seconds, [
    new THREE.VectorKeyframeTrack('Top.position', [0, seconds], [0, 1, 0, ...to]),
    new THREE.QuaternionKeyframeTrack('Top.quaternion', [0, seconds], [0, 0, 0, 1, ...turned]),
  ]);
}

export function pillarFile(): ModelFile {
  const geometry = new THREE.BoxGeometry(1, 2, 1, 1, 2, 1).translate(0, 1, 0);
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, vertex) => position.getY(vertex) / 2);
  const column = (values: number[]): THREE.BufferAttribute => new THREE.Float32BufferAttribute(values, 4);
  geometry.setAttribute('skinIndex', column(shares.flatMap(() => [0, 1, 0, 0])));
  geometry.setAttribute('skinWeight', column(shares.flatMap((share) => [1 - share, share, 0, 0])));
  const pillar = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial({ name: 'Cloth' }));
  const hat = new THREE.Mesh(
    new THREE.BoxGeometry(),
    new THREE.MeshStandardMaterial({ name: 'Felt', color: 'red' }),
  );
  hat.position.y = 1.5;
  hat.userData.name = 'Hat';
  const top = Object.assign(new THREE.Bone(), { name: 'Top' }).add(hat);
  top.position.y = 1;
  const root = new THREE.Bone().add(top);
  const scene = new THREE.Group().add(root, pillar);
  scene.updateMatrixWorld();
  pillar.bind(new THREE.Skeleton([root, top]));
  const clips = [
    topClip('Rise', 2, [0, 3, 0], 0),
    topClip('Bow', 1, [0, 1, 2], 1),
    topClip('Sway', 1, [1, 1, 0], -2),
  ];
  return { scene, clips, faults: [] };
}

export function pillarModel(options: ModelOptions = {}, faults: string[] = []): Model {
  const model = new Model(options, (fault) => faults.push(fault));
  model.fill(pillarFile());
  return model;
}
