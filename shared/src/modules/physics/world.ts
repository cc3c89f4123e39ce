import { attachment } from '@lockstep-arena/shared';
import type {
  Attachment,
  AttachmentDeclaration,
  AttachmentHost,
  Fixed,
  LoadedState,
  Vector,
} from '@lockstep-arena/shared';
import { type CastOptions, castRay, castShape, type Hit, type Pose } from './casts.ts';
import { type Contact, takeContacts, touching } from './contacts.ts';
import type { BodyRow } from './declarations.ts';
import { ENGINE_VERSION, loadRapier, PhysicsError, asPhysicsError } from './engine.ts';
import { load, save } from './saving.ts';
import { type Push, Scene } from './scene.ts';
import type { Shape } from './shapes.ts';

/** Replays store it. Raise the revision when results or saved bytes change. */
const VERSION = `${ENGINE_VERSION}, revision 3`;

/** The world of all the state's bodies and joints. Declare it once, as in `world: physics()`. */
export function physics(): AttachmentDeclaration<PhysicsWorld> {
  return attachment(VERSION, (host) => new PhysicsWorld(host), loadRapier);
}

export class PhysicsWorld implements Attachment {
  private readonly host: AttachmentHost;
  /** Made by the first step, so a simulation that never runs holds nothing. */
  private scene: Scene | undefined;
  private pushes: Push[] = [];
  private fault: PhysicsError | undefined;

  constructor(host: AttachmentHost) {
    const worlds = Object.values(host.declaration).filter(
      (each) => 'version' in each && each.version === VERSION,
    );
    if (worlds.length > 1) throw new Error('Declare physics() once. To keep bodies apart, give them layers.');
    this.host = host;
  }

  /**
   * Call it once in each tick. It takes up the rows as the rules left them, moves everything, and writes the
   * rows. `gravity` pulls down, in the units of `setting.acceleration`. Returns the contacts that began or ended.
   */
  step(gravity: Fixed): Contact[] {
    checkWhole('step(): the gravity', gravity);
    return this.guarded(() => {
      const scene = (this.scene ??= new Scene(this.host));
      scene.step(gravity, this.pushes.splice(0));
      return takeContacts(scene);
    });
  }

  /** At the next step, changes a dynamic body's velocity by `impulse` over its mass. Off its centre, it also spins it. */
  push(row: BodyRow, impulse: Readonly<Vector>, point?: Readonly<Vector>): void {
    this.pushes.push({
      id: row.id,
      impulse: checkedVector('push(): the impulse', impulse),
      point: point && checkedVector('push(): the point', point),
    });
  }

  /** The first body on the way from `from` to `from + by`, as the last step left them. Sensors are passed through. */
  castRay(from: Readonly<Vector>, by: Readonly<Vector>, options: CastOptions = {}): Hit | undefined {
    const [start, path] = [from, by].map((vector) => checkedVector('castRay(): each part', vector));
    return this.guarded(() => this.scene && castRay(this.scene, start, path, options));
  }

  /** Like `castRay`, for a shape. `from` may have a rotation, as a row does. */
  castShape(shape: Shape, from: Pose, by: Readonly<Vector>, options: CastOptions = {}): Hit | undefined {
    for (const vector of [from, by]) checkedVector('castShape(): each part', vector);
    return this.guarded(() => this.scene && castShape(this.scene, shape, from, by, options));
  }

  /** What touches a body, or is inside a sensor, in order of id. */
  touching(row: BodyRow): BodyRow[] {
    const { scene } = this;
    const body = scene?.bodies.get(row.id);
    return this.guarded(() => (scene && body ? touching(scene, body) : []));
  }

  save(): Uint8Array {
    return this.guarded(() => save(this.host, { scene: this.scene, pushes: this.pushes }));
  }

  load(bytes: Uint8Array | undefined, loaded: () => LoadedState): void {
    try {
      const { scene, pushes } = bytes ? load(this.host, bytes, loaded) : { scene: undefined, pushes: [] };
      this.dispose();
      Object.assign(this, { scene, pushes, fault: undefined });
    } catch (error) {
      throw asPhysicsError(error);
    }
  }

  dispose(): void {
    const { scene } = this;
    this.scene = undefined;
    try {
      scene?.free();
    } catch {
      // A world in which the engine has failed may not be freed.
    }
  }

  /** A world in which the engine has failed is never entered again. */
  private guarded<Result>(call: () => Result): Result {
    if (this.fault) throw this.fault;
    try {
      return call();
    } catch (thrown) {
      const error = asPhysicsError(thrown);
      if (error instanceof PhysicsError) this.fault = error;
      throw error;
    }
  }
}

function checkWhole(what: string, value: Fixed): Fixed {
  if ((value | 0) === value) return value;
  throw new RangeError(`${what} must be a fixed value, and ${value} is not one.`);
}

function checkedVector(what: string, { x, y, z }: Readonly<Vector>): Vector {
  return { x: checkWhole(what, x), y: checkWhole(what, y), z: checkWhole(what, z) };
}
