import { BufferGeometry, Material, type Object3D, Texture } from 'three';
import { disposeObjects, markOf, type Resource, resourcesOf } from './resources.ts';
import type { View } from './view.ts';

/** What was made for an object waits for this many more, in case it was the first use of something shared. */
const OWN_SETS_KEPT = 2;
/** Shared resources that nothing uses are freed beyond this many, oldest first. */
const SHARED_KEPT = 256;

/** Three.js numbers each kind of resource as it is made, so these tell what existed before a moment. */
interface NextIds {
  readonly geometry: number;
  readonly material: number;
  readonly texture: number;
}

interface Tracked {
  readonly object: Object3D;
  readonly birth: NextIds;
  /** As they were at the last look. */
  mark: number;
  resources: Set<Resource>;
}

function idOf(resource: Resource): number {
  return (resource as Resource & { id: number }).id;
}

function isOlder(resource: Resource, { geometry, material, texture }: NextIds): boolean {
  if (resource instanceof Texture) return resource.id < texture;
  return idOf(resource) < (resource instanceof Material ? material : geometry);
}

/** For objects that come and go. It frees what was made for one alone, and keeps what they share. */
export class Recycler {
  private readonly scene: Object3D;
  private readonly tracked = new Map<Object3D, Tracked>();
  /** Both are oldest first. */
  private readonly ownSets: Resource[][] = [];
  private readonly shared = new Set<Resource>();

  constructor(view: Pick<View, 'scene' | 'signal' | 'onDraw'>) {
    this.scene = view.scene;
    view.onDraw(() => this.sweep(), 'last');
    view.signal.addEventListener('abort', () => {
      for (const resource of [...this.ownSets.flat(), ...this.shared]) resource.dispose();
    });
  }

  /** Makes an object and puts it in the scene. Whatever it uses that existed before counts as shared. */
  add<Model extends Object3D>(create: () => Model): Model {
    const birth = {
      geometry: new BufferGeometry().id,
      material: idOf(new Material()),
      texture: new Texture().id,
    };
    const object = create();
    this.tracked.set(object, { object, birth, mark: markOf(object), resources: resourcesOf(object) });
    this.scene.add(object);
    return object;
  }

  remove(object: Object3D): void {
    const tracked = this.tracked.get(object);
    if (tracked) this.takeSwappedParts(tracked);
    this.tracked.delete(object);
    const own: Resource[] = [];
    disposeObjects(object.removeFromParent());
    for (const resource of resourcesOf(object)) {
      const isShared = this.shared.delete(resource) || (tracked && isOlder(resource, tracked.birth));
      if (isShared) this.shared.add(resource);
      else own.push(resource);
    }
    if (own.length > 0) this.ownSets.push(own);
  }

  /** What was swapped out may be swapped in again, so it waits among what is shared. */
  private takeSwappedParts(tracked: Tracked): void {
    const resources = resourcesOf(tracked.object);
    for (const resource of tracked.resources) if (!resources.has(resource)) this.shared.add(resource);
    Object.assign(tracked, { resources, mark: markOf(tracked.object) });
  }

  private sweep(): void {
    const { ownSets, shared } = this;
    this.tracked.forEach((each) => {
      if (markOf(each.object) !== each.mark) this.takeSwappedParts(each);
    });
    if (ownSets.length <= OWN_SETS_KEPT && shared.size <= SHARED_KEPT) return;
    const due = ownSets.splice(0, ownSets.length - OWN_SETS_KEPT).flat();
    for (const resource of shared) {
      if (shared.size <= SHARED_KEPT) break;
      shared.delete(resource);
      due.push(resource);
    }
    const inUse = resourcesOf(this.scene);
    for (const resource of due) if (!inUse.has(resource) && !shared.has(resource)) resource.dispose();
  }
}
