// The canvas and what draws on it. The match goes on whatever becomes of them.
import { Color, NeutralToneMapping, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { words } from '../words/index.ts';
import type { GameHost } from './host.ts';
import { type Detail, QualityGovernor } from './quality.ts';
import { disposeObjects, resourcesOf } from './resources.ts';

/** The field of view spans the shorter side, so that a phone held upright sees as far as a monitor. */
const FIELD_OF_VIEW_DEGREES = 40;
const WIDEST_DEGREES = 66;
const MAX_PIXEL_RATIO = 2;

function createRenderer(host: GameHost): WebGLRenderer | undefined {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { alpha: false, antialias: host.quality !== 'low' });
  return context ? new WebGLRenderer({ canvas, context }) : undefined;
}

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, 1, 300);
  /** Undefined without WebGL. */
  readonly renderer: WebGLRenderer | undefined;
  /** In CSS pixels. */
  width = 1;
  height = 1;
  detail: Detail;
  private readonly host: GameHost;
  private readonly governor = new QualityGovernor();
  private readonly resizeObserver: ResizeObserver;
  private isSizeStale = true;
  private compiledWithShadows: boolean | undefined;

  constructor(host: GameHost, parent: HTMLElement, signal: AbortSignal) {
    this.host = host;
    this.detail = this.governor.detailFor(host.quality, performance.now());
    this.scene.background = new Color('#14162e');
    this.camera.position.set(0, 20, 16);
    this.camera.lookAt(0, 0, 0);
    this.resizeObserver = new ResizeObserver(() => (this.isSizeStale = true));
    this.resizeObserver.observe(host.container);
    this.renderer = createRenderer(host);
    this.resize();
    if (!this.renderer) {
      host.warn(words.noWebGl());
      return;
    }
    const canvas = parent.appendChild(this.renderer.domElement);
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    // Three.js asks for the context back and uploads everything again by itself.
    canvas.addEventListener('webglcontextlost', () => host.warn(words.graphicsReset()), { signal });
    canvas.addEventListener('webglcontextrestored', () => host.warn(undefined), { signal });
  }

  /** Resizing clears the canvas, so it waits for the start of a draw. */
  prepare(nowMs: number): void {
    const detail = this.governor.detailFor(this.host.quality, nowMs);
    if (detail === this.detail && !this.isSizeStale) return;
    this.detail = detail;
    this.isSizeStale = false;
    this.resize();
  }

  private resize(): void {
    const { detail } = this;
    const width = (this.width = Math.max(1, this.host.container.clientWidth));
    const height = (this.height = Math.max(1, this.host.container.clientHeight));
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO, Math.sqrt(detail.maxPixels / (width * height)));
    this.renderer?.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
    this.camera.fov = Math.min(WIDEST_DEGREES, FIELD_OF_VIEW_DEGREES * Math.max(1, height / width));
    this.camera.updateProjectionMatrix();
  }

  render(): void {
    // Compiling what is not yet visible too spares a hitch at the first shot.
    if (this.compiledWithShadows !== this.detail.hasShadows) this.renderer?.compile(this.scene, this.camera);
    this.compiledWithShadows = this.detail.hasShadows;
    this.renderer?.render(this.scene, this.camera);
  }

  dispose(): void {
    this.resizeObserver.disconnect();
    this.host.warn(undefined);
    disposeObjects(this.scene);
    for (const resource of resourcesOf(this.scene)) resource.dispose();
    this.renderer?.dispose();
    // Browsers allow only a few contexts, and free one late if left to themselves.
    if (this.renderer?.getContext().isContextLost() === false) this.renderer.forceContextLoss();
  }
}
