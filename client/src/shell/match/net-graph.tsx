import type { JSX } from 'preact';
import {
  isNetworkProfileName,
  NETWORK_PROFILES,
  type NetworkProfileName,
} from '../../../../shared/src/lockstep/network-profiles.ts';
import { penOf } from '../../dom.ts';
import { GRAPH_WIDTH, type NetHistory } from '../../net/net-history.ts';
import type { PageClient } from '../../net/page-client.ts';
import { words } from '../../words/index.ts';
import { useWatched } from '../parts.tsx';

const GRAPH_HEIGHT = 64;
const TOP_MS = 500;
const REFRESH_MS = 160;

/** A strip chart of the buffer, coloured by playback speed, with the round trip as a white line. */
export function NetGraph({ client, history }: { client: PageClient; history: NetHistory }): JSX.Element {
  useWatched(() => Math.floor(performance.now() / REFRESH_MS));
  const { figures } = client.meter;
  const ms = (amount: number): string => words.milliseconds(Math.round(amount));
  const rows = [
    [words.roundTrip(), client.status === 'connecting' ? words.unknown() : ms(figures.roundTripMs)],
    [words.jitter(), ms(figures.jitterMs)],
    [words.buffer(), ms(figures.bufferMs)],
    [words.speed(), `${figures.playbackSpeed.toFixed(2)}×`],
    [words.downUp(), `${figures.downBytesPerSecond.toFixed(0)}, ${figures.upBytesPerSecond.toFixed(0)} B/s`],
    [words.frame(), client.playback?.frame ?? 0],
    [
      words.checksum(),
      figures.checksumState === 'ok' ? words.okTo(figures.verifiedFrame) : words[figures.checksumState](),
    ],
  ];
  return (
    <section id="net-graph" class="panel" aria-label={words.netGraph()}>
      <canvas
        width={GRAPH_WIDTH}
        height={GRAPH_HEIGHT}
        ref={(canvas) => void (canvas && drawColumns(canvas, history))}
      />
      <dl id="net-figures">{rows.map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>
      <label>
        {words.simulateNetwork()}
        <select
          id="net-profile"
          value={client.simulator.profileName ?? ''}
          onChange={({ currentTarget: select }) => {
            client.simulator.use(isNetworkProfileName(select.value) ? select.value : undefined);
            select.blur();
          }}
        >
          <option value="">{words.none()}</option>
          {(Object.keys(NETWORK_PROFILES) as NetworkProfileName[]).map((name) => (
            <option value={name}>{words[`${name}Network`]()}</option>
          ))}
        </select>
      </label>
    </section>
  );
}

function drawColumns(canvas: HTMLCanvasElement, { columns }: NetHistory): void {
  const pen = penOf(canvas);
  const rowOf = (ms: number): number => Math.round((GRAPH_HEIGHT - 2) * (1 - Math.min(1, ms / TOP_MS)));
  pen.clearRect(0, 0, GRAPH_WIDTH, GRAPH_HEIGHT);
  columns.forEach((column, x) => {
    if (!column) return;
    const isStarved = column.bufferMs < 1;
    pen.fillStyle = isStarved ? '#ff5c74' : column.playbackSpeed > 1.25 ? '#ffc94d' : '#2aa89c';
    pen.fillRect(x, isStarved ? 0 : rowOf(column.bufferMs), 1, GRAPH_HEIGHT);
    pen.fillStyle = '#ffffff';
    pen.fillRect(x, rowOf(column.roundTripMs), 1, 1);
  });
}
