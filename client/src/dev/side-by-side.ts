// /side-by-side.html in dev: two to four live clients in one room, each on its own simulated network.
// `?clients=4` says how many, and `net1=far` a client's network. Every other parameter is passed on to them.
import { NETWORK_PROFILES } from '../../../shared/src/lockstep/network-profiles.ts';
import { newRoomCode } from '../../../shared/src/protocol/room-code.ts';
import { element } from '../dom.ts';
import { browserRandom } from '../net/browser-random.ts';
import { changedLink } from '../shell/link.ts';
import type { Probe } from '../shell/probe.ts';

const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

const COUNTS = ['2', '3', '4'];
const NETWORKS = [...Object.keys(NETWORK_PROFILES), 'none'];
const FIRST_NETWORKS = ['lan', 'wifi', 'mobile', 'far'];
const REFRESH_MS = 250;

const here = (): URL => new URL(location.href);
const keep = (changes: Record<string, string>): void =>
  history.replaceState(null, '', changedLink(here(), changes));

/** A wrong value is named at the top of the page. */
function parameter(name: string, allowed: readonly string[], otherwise: string): string {
  const value = here().searchParams.get(name) ?? otherwise;
  if (allowed.includes(value)) return value;
  byId('problems').append(
    element('p', '', `${name}=${value} is not one of ${allowed.join(', ')}, so this is ${otherwise}.`),
  );
  return otherwise;
}

function addClient(number: number, firstNetwork: string): void {
  const section = byId<HTMLTemplateElement>('client').content.cloneNode(true) as DocumentFragment;
  const [select, output, frame] = [
    section.querySelector('select'),
    section.querySelector('output'),
    section.querySelector('iframe'),
  ];
  if (!select || !output || !frame) throw new Error('side-by-side.html lacks a part of its template.');
  // The name gives the frame a seat token of its own, so it keeps its seat when it reloads.
  frame.name = frame.title = `Client ${number}`;
  select.append(...NETWORKS.map((name) => new Option(name)));
  select.value = parameter(`net${number}`, NETWORKS, firstNetwork);
  byId('clients').append(section);

  const load = (): void => {
    keep({ [`net${number}`]: select.value });
    const net = select.value === 'none' ? undefined : select.value;
    // A new `src` would add to the history, and Back would then undo it.
    frame.contentWindow?.location.replace(
      new URL(`./${changedLink(here(), { name: frame.name, net }).search}`, here()),
    );
  };
  select.addEventListener('change', load);
  load();
  let shownNetwork: string | undefined;
  setInterval(() => {
    const probe = frame.contentWindow?.lockstep;
    showProbe(output, probe);
    // The client's own net graph can change its network too.
    const network = probe?.stats.simulatedNetwork;
    if (network && network !== shownNetwork) select.value = shownNetwork = network;
  }, REFRESH_MS);
}

function showProbe(output: HTMLOutputElement, probe: Probe | undefined): void {
  const { roundTripMs, checksumState = 'unchecked' } = probe?.stats ?? {};
  output.dataset.checksum = checksumState;
  output.value = `${probe?.status ?? 'loading'} · frame ${probe?.frame ?? 0} · ${roundTripMs?.toFixed(0) ?? '?'} ms · checksum ${checksumState}`;
}

keep({ room: here().searchParams.get('room') ?? newRoomCode(browserRandom()) });
const count = Number(parameter('clients', COUNTS, '2'));
const commonNetwork = here().searchParams.has('net') ? parameter('net', NETWORKS, 'none') : undefined;
for (let number = 1; number <= count; number++)
  addClient(number, commonNetwork ?? FIRST_NETWORKS[number - 1]);
for (const clients of COUNTS) {
  const button = byId('counts').appendChild(element('button', '', clients));
  button.addEventListener('click', () => location.assign(changedLink(here(), { clients })));
}
