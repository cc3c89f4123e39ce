import { isNetworkProfileName, NETWORK_PROFILES } from '../../../shared/src/lockstep/network-profiles.ts';
import { element, penOf } from '../dom.ts';
import { NetHistory } from '../net/net-history.ts';
import type { PageClient } from '../net/page-client.ts';
import type { NetFigures } from '../net/net-meter.ts';
import { byId, onClick, onShortcut } from './controls.ts';

const TOP_MS = 500;
const TEXT_EVERY_MS = 250;

/** A strip chart of the buffer, coloured by playback speed, with the round trip as a white line. */
export class NetGraph {
  private readonly client: PageClient;
  private readonly panel = byId('net-graph');
  private readonly canvas = byId<HTMLCanvasElement>('net-canvas');
  private readonly history = new NetHistory(this.canvas.width);
  private textMs = 0;

  constructor(client: PageClient, signal: AbortSignal) {
    this.client = client;
    const toggle = byId<HTMLInputElement>('net-toggle');
    const show = (isShown: boolean): void => {
      toggle.checked = isShown;
      this.panel.hidden = !isShown;
    };
    byId('net-field').hidden = false;
    onClick(toggle, () => show(toggle.checked), signal);
    onShortcut('KeyN', () => show(!toggle.checked), signal);
    signal.addEventListener('abort', () => show(false));

    const select = byId<HTMLSelectElement>('net-profile');
    const options = Object.entries(NETWORK_PROFILES).map(
      ([name, { description }]) => new Option(`${name}: ${description}`, name),
    );
    select.replaceChildren(new Option('none', ''), ...options);
    select.value = client.simulator.profileName ?? '';
    const choose = (): void => {
      client.simulator.use(isNetworkProfileName(select.value) ? select.value : undefined);
      select.blur();
    };
    select.addEventListener('change', choose, { signal });
  }

  draw(nowMs: number): void {
    const { meter } = this.client;
    if (!this.history.add(nowMs, meter) || this.panel.hidden) return;
    this.drawColumns();
    if (nowMs - this.textMs < TEXT_EVERY_MS) return;
    this.textMs = nowMs;
    this.writeFigures(meter.figures);
  }

  private drawColumns(): void {
    const { width, height } = this.canvas;
    const pen = penOf(this.canvas);
    const rowOf = (ms: number): number => Math.round((height - 2) * (1 - Math.min(1, ms / TOP_MS)));
    pen.clearRect(0, 0, width, height);
    this.history.columns.forEach((column, x) => {
      if (!column) return;
      const isStarved = column.bufferMs < 1;
      pen.fillStyle = isStarved ? '#ff5c74' : column.playbackSpeed > 1.25 ? '#ffc94d' : '#2aa89c';
      pen.fillRect(x, isStarved ? 0 : rowOf(column.bufferMs), 1, height);
      pen.fillStyle = '#ffffff';
      pen.fillRect(x, rowOf(column.roundTripMs), 1, 1);
    });
  }

  private writeFigures(figures: NetFigures): void {
    const rows = {
      'Round trip': this.client.status === 'connecting' ? 'unknown' : `${figures.roundTripMs.toFixed(0)} ms`,
      Jitter: `${figures.jitterMs.toFixed(0)} ms`,
      Buffer: `${figures.bufferMs.toFixed(0)} ms`,
      Speed: `${figures.playbackSpeed.toFixed(2)}×`,
      'Down, up': `${figures.downBytesPerSecond.toFixed(0)}, ${figures.upBytesPerSecond.toFixed(0)} B/s`,
      Frame: String(this.client.playback?.frame ?? 0),
      Checksum: figures.checksumState === 'ok' ? `ok to ${figures.verifiedFrame}` : figures.checksumState,
    };
    byId('net-figures').replaceChildren(
      ...Object.entries(rows).flatMap(([name, value]) => [element('dt', '', name), element('dd', '', value)]),
    );
  }
}
