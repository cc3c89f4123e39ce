// What the module's parts share: the camera, the hand that holds a tool, and the strip at the foot of the screen.
import {
  type BoundKey,
  element,
  kitWords as words,
  type ScreenPoint,
  type View,
} from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { BoardCamera, type CameraOptions } from './camera.ts';
import { Gestures, type Stroke } from './gestures.ts';
import { addOrderMarks } from './order-marks.ts';
import type { Spot } from './spot.ts';
import { hiding, type Standing } from './standing.ts';
import './strategy.css';

/** What clicks and drags do. The selection is one, and so is each placement. */
export interface Tool {
  press?(stroke: Stroke): void;
  /** Without a yes, the drag pans. `wasHeld` says that the pointer rested first. */
  wantsDrag?(stroke: Stroke, wasHeld: boolean): boolean;
  release?(stroke: Stroke): void;
  /** On the ground or on the minimap. */
  rightClick?(spot: Spot): void;
}

export interface BoardOptions extends CameraOptions {
  /** While it says no, as between rounds, the buttons and the lessons are hidden. */
  canAct?(): boolean;
  /** All that is tall enough to be pointed at by its top, in world units. */
  standing?(): Iterable<Standing>;
}

export class Board<G extends Game = Game> {
  readonly view: View<G>;
  readonly width: number;
  readonly depth: number;
  readonly camera: BoardCamera<G>;
  /** `addGroups` gives it its effect. */
  readonly selectAllKey: BoundKey;
  /** Holds the minimap and the buttons. */
  readonly dock: HTMLElement;
  /** Call it just after `view.send`. It marks the spot from the next draw until that command has landed. */
  readonly acknowledge: (spot: Spot) => void;
  /** In hand while no other is. */
  usualTool: Tool = {};
  /** Picked up for a while, as to place a building. */
  heldTool: Tool | undefined;
  private readonly options: BoardOptions;
  private readonly gestures: Gestures;
  /** A stroke belongs to the tool that it began with, and keeps to the ground where it began. */
  private pressed: { readonly tool: Tool; readonly spot: Spot } | undefined;

  constructor(view: View<G>, options: BoardOptions) {
    const camera = new BoardCamera(view, options);
    this.view = view;
    this.options = options;
    this.width = options.width;
    this.depth = options.depth;
    this.camera = camera;
    this.selectAllKey = view.bindKey('selectAll', words.selectAll, ['Space']);
    this.acknowledge = addOrderMarks(view);
    this.dock = view.hud.appendChild(element('div', 'strategy-dock'));
    view.onDraw(() => this.canAct || (this.heldTool = undefined));
    // It is heard early, or the page would open its menu too.
    window.addEventListener('keydown', this.dropOnEscape, { capture: true, signal: view.signal });
    this.gestures = new Gestures(view.listen, {
      press: (stroke) => {
        this.pressed = { tool: this.tool, spot: camera.groundAt(stroke.from) };
        this.tool.press?.(stroke);
      },
      wantsDrag: (stroke, wasHeld) => this.tool.wantsDrag?.(stroke, wasHeld) ?? false,
      release: (stroke) => this.pressed?.tool === this.tool && this.tool.release?.(stroke),
      rightClick: (at) => this.tool.rightClick?.(this.spotAt(at)),
      pan: (from, to) => camera.pan(from, to),
      zoom: (factor, at) => camera.zoom(factor, at),
    });
  }

  /** Never true without a seat. */
  get canAct(): boolean {
    return this.view.seat !== undefined && (this.options.canAct?.() ?? true);
  }

  /** Such as "WASD". */
  get panKeysName(): string {
    const names = Object.values(this.camera.panKeys).map(({ name }) => name);
    return names.join(names.every(({ length }) => length === 1) ? '' : ' ');
  }

  get tool(): Tool {
    return this.heldTool ?? this.usualTool;
  }

  /** Where on the ground the latest stroke began. The camera may have moved since. */
  get pressedSpot(): Spot {
    return this.pressed?.spot ?? this.view.focus;
  }

  /** What a point of the screen means: the foot of whatever stands there, or else the ground. */
  spotAt(at: ScreenPoint): Spot {
    const ground = this.camera.groundAt(at);
    const { x, z } = hiding(ground, this.view.camera.position, this.options.standing?.() ?? []) ?? ground;
    return { x, z };
  }

  /** The stroke that is being made with this tool, if there is one. */
  strokeOf(tool: Tool): Stroke | undefined {
    return tool === this.tool && tool === this.pressed?.tool ? this.gestures.stroke : undefined;
  }

  private readonly dropOnEscape = (event: KeyboardEvent): void => {
    if (event.code !== 'Escape' || !this.heldTool) return;
    event.stopPropagation();
    this.heldTool = undefined;
  };
}

/** Gives a view a camera that pans and zooms over a level map. The module's other parts take the result. */
export function addBoard<G extends Game>(view: View<G>, options: BoardOptions): Board<G> {
  return new Board(view, options);
}
