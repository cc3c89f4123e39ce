// /side-by-side.html in dev: two to four live clients in one room, each on its own simulated network.
// `?clients=4` says how many. Every other parameter is passed on to them.
import { NETWORK_PROFILES } from '@lockstep-arena/shared/lockstep/network-profiles.ts';
import { clamp } from '@lockstep-arena/shared/math/integer.ts';
import { newRoomCode } from '@lockstep-arena/shared/protocol/names.ts';
import { browserRandom } from '../net/browser-random.ts';
import { byId } from '../shell/dom.ts';
import { changedLink } from '../shell/link.ts';
import type { Probe } from '../shell/probe.ts';

const FIRST_PROFILES = ['lan', 'wifi', 'mobile', 'far'];
const REFRESH_MS = 250;

const here = (): URL => new URL(location.href);

function addClient(number: number): void {
  const section = byId<HTMLTemplateElement>('client').content.cloneNode(true) as DocumentFragment;
  const [select, output, frame] = [
    section.querySelector('select'),
    section.querySelector('output'),
    section.querySelector('iframe'),
  ];
  if (!select || !output || !frame) throw new Error('side-by-side.html lacks a part of its template.');
  const parameter = `net${number}`;
  // The name gives the frame a seat token of its own, so it keeps its seat when it reloads.
  frame.name = frame.title = `Client ${number}`;
  select.append(...Object.keys(NETWORK_PROFILES).map((name) => new Option(name)));
  select.value = here().searchParams.get(parameter) ?? FIRST_PROFILES[number - 1];

  const load = (): void => {
    history.replaceState(null, '', changedLink(here(), { [parameter]: select.value }));
    frame.src = `./${changedLink(here(), { name: frame.name, net: select.value }).search}`;
  };
  select.addEventListener('change', load);
  load();
  setInterval(() => showProbe(output, frame.contentWindow?.lockstep), REFRESH_MS);
  byId('clients').append(section);
}

function showProbe(output: HTMLOutputElement, probe: Probe | undefined): void {
  const { roundTripMs = 0, checksumState = 'unchecked' } = probe?.stats ?? {};
  output.dataset.checksum = checksumState;
  output.value = `${probe?.status ?? 'loading'} · frame ${probe?.frame ?? 0} · ${roundTripMs.toFixed(0)} ms · checksum ${checksumState}`;
}

const room = here().searchParams.get('room') ?? newRoomCode(browserRandom());
history.replaceState(null, '', changedLink(here(), { room }));
const count = clamp(Number(here().searchParams.get('clients')) || 2, 2, 4);
for (let number = 1; number <= count; number++) addClient(number);
for (const textContent of ['2', '3', '4']) {
  const { href } = changedLink(here(), { clients: textContent });
  byId('counts').append(Object.assign(document.createElement('a'), { href, textContent }));
}
