import type { View } from '@lockstep-arena/client';
import type { Model } from '@lockstep-arena/client/assets';
import type { Game } from '@lockstep-arena/shared';
import { readName } from '@lockstep-arena/shared/level';
import { Group, Mesh, type Object3D } from 'three';

export interface DrawnLevel {
  /** Empty until the file has come. */
  readonly group: Group;
  /** The solid meshes, hidden ones too, for `shoulderCamera`. */
  walls(): readonly Object3D[];
}

/** Give it a model without options, so that it stands on its colliders. */
export function addLevel<G extends Game>(view: View<G>, model: Model): DrawnLevel {
  const group = new Group();
  const walls: Mesh[] = [];
  view.scene.add(group);
  model.follow((template) => {
    if (template === model.placeholder) return;
    group.add(template);
    group.updateMatrixWorld();
    group.traverse((part) => {
      const { tags } = readName(nodeNameOf(part));
      part.receiveShadow = true;
      // `visible` would hide its children too.
      if (tags.includes('hidden') || tags.includes('sensor')) part.layers.disableAll();
      if (part instanceof Mesh && !tags.includes('look') && !tags.includes('sensor'))
        walls.push(wallOf(part));
    });
  });
  return { group, walls: () => walls };
}

/** The loader changes a node's `name`, and gives a node of many materials a nameless child for each. */
function nodeNameOf({ userData, parent }: Object3D): string {
  return userData.name ?? (parent ? nodeNameOf(parent) : '');
}

/** Without the part's children, which may not be solid. */
function wallOf({ geometry, material, matrixWorld }: Mesh): Mesh {
  return Object.assign(new Mesh(geometry, material), { matrixWorld, matrixWorldAutoUpdate: false });
}
