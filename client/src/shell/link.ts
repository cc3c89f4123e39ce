// The page's address says what to play. This file reads it, and writes invitations.
import {
  isNetworkProfileName,
  NETWORK_PROFILES,
  type NetworkProfileName,
} from '../../../shared/src/lockstep/network-profiles.ts';
import { cutTo } from '../../../shared/src/protocol/names.ts';
import { parseRoomCode } from '../../../shared/src/protocol/room-code.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { LinkParameters } from '../page-hooks.ts';
import type { Quality } from '../view/host.ts';
import { words } from '../words/index.ts';

const SETTING_PREFIX = 'set.';
const MAX_TEXT_LENGTH = 100;

/** Set by the build: empty for the page's own origin, and null for a page that has no relay. */
declare const BUILT_RELAY_URL: string | null;

export function hasRelay(): boolean {
  return BUILT_RELAY_URL !== null;
}

/** What an entry of the history holds beside its address. It outlasts a reload. */
export interface Visit {
  /**
   * How the player came by the room's code, which says what to do if the room is not there. A typed
   * code is refused, a public room gives way to quick play, one from a save needs that save, and any other is made.
   */
  readonly via?: 'typing' | 'public' | 'creating' | 'save';
  /** What an offline match goes on from after a reload. */
  readonly autosaveId?: string;
  /** The page has reloaded to try a match's download again. */
  readonly isRetry?: boolean;
}

export function currentVisit(): Visit {
  return history.state ?? {};
}

export interface PlayRequest {
  /** Undefined for quick play. */
  readonly roomCode: string | undefined;
  readonly name: string | undefined;
  readonly gameId: string | undefined;
  /** One of the game's own pages, in place of a match. */
  readonly page: string | undefined;
  /** Settings for a new room, `mode` among them. */
  readonly choices: Readonly<Record<string, string>>;
  readonly spectate: boolean;
  readonly offline: boolean;
  readonly net: NetworkProfileName | undefined;
  readonly quality: Quality;
  readonly relayUrl: string;
}

/** Throws a Refusal that says which part of the link is wrong. */
export function readLink(url: URL): PlayRequest {
  const get = (name: string): string | undefined => url.searchParams.get(name)?.trim() || undefined;
  const isOn = (name: string): boolean => /^(1|true)$/i.test(get(name) ?? '');
  const [room, net, quality = 'auto'] = [get('room'), get('net'), get('quality')];
  const game = get('game');
  const relayUrl = relayUrlOf(url);

  const roomCode = room === undefined ? undefined : parseRoomCode(room);
  if (room !== undefined && !roomCode)
    throw new Refusal('BAD_ROOM_CODE', words.linkHas(cutTo(MAX_TEXT_LENGTH, room)));
  if (net !== undefined && !isNetworkProfileName(net))
    throw wrong('net', Object.keys(NETWORK_PROFILES).join(', '));
  if (quality !== 'auto' && quality !== 'low' && quality !== 'high')
    throw wrong('quality', 'low, high or auto');
  if (!isWebAddress(relayUrl)) throw wrong('relay', 'an address such as https://example.com');

  const choices = [...url.searchParams]
    .filter(([key]) => isChoice(key))
    .map(([key, value]) =>
      [key.replace(SETTING_PREFIX, ''), value].map((text) => cutTo(MAX_TEXT_LENGTH, text)),
    );
  return {
    roomCode,
    name: get('name'),
    gameId: game && cutTo(MAX_TEXT_LENGTH, game.toLowerCase()),
    page: get('page')?.toLowerCase(),
    choices: Object.fromEntries(choices),
    spectate: isOn('spectate'),
    offline: isOn('offline'),
    net,
    quality,
    relayUrl,
  };
}

/** The relay of a link that names none. */
export function ownRelayUrl(url: URL): string {
  return (BUILT_RELAY_URL || new URL('.', url).href).replace(/\/?$/, '/');
}

export function relayUrlOf(url: URL): string {
  return (url.searchParams.get('relay')?.trim() || ownRelayUrl(url)).replace(/\/?$/, '/');
}

/** Parts an address from the `ticket` in its fragment. */
export function splitTicket(url: URL): { ticket: string | undefined; rest: URL } {
  const parts = url.hash.slice(1).split('&');
  const isTicket = (part: string): boolean => part.startsWith('ticket=');
  const rest = new URL(url);
  rest.hash = parts.filter((part) => !isTicket(part)).join('&');
  // Base64 has plus signs, which would be read as spaces.
  const found = new URLSearchParams(parts.findLast(isTicket)?.replaceAll('+', '%2B'));
  return { ticket: found.get('ticket')?.trim(), rest };
}

/** The same address with some parameters changed. Undefined removes one. */
export function changedLink(url: URL, changes: LinkParameters): URL {
  const changed = new URL(url);
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) changed.searchParams.delete(key);
    else changed.searchParams.set(key, value);
  }
  return changed;
}

/** Changes the page's address, with no new entry in the history. */
export function changeAddress(changes: LinkParameters): void {
  const url = changedLink(new URL(location.href), changes);
  if (url.href !== location.href) history.replaceState(history.state, '', url);
}

/** The same address with other settings for its room. */
export function withChoices(url: URL, choices: LinkParameters): URL {
  const parameters = Object.entries(choices).map(([name, value]) => [
    name === 'mode' ? name : SETTING_PREFIX + name,
    value,
  ]);
  return changedLink(
    keeping(url, (key) => !isChoice(key)),
    Object.fromEntries(parameters),
  );
}

/** Where to go from a match or a refusal. It keeps the game, the mode and the player's own, unless one is wrong. */
export function menuLink(url: URL): URL {
  const isRight = (key: string): boolean => {
    try {
      return Boolean(readLink(keeping(url, (other) => other === key)));
    } catch {
      return false;
    }
  };
  const isOfRoom = (key: string): boolean =>
    ['room', 'offline', 'spectate', 'page'].includes(key) || (isChoice(key) && !/^(set\.)?mode$/.test(key));
  const link = keeping(url, (key) => !isOfRoom(key) && isRight(key));
  link.hash = '';
  return link;
}

/** Keeps what describes the room, and drops what describes this player. */
export function inviteLink(url: URL): URL {
  const invite = keeping(url, (key) => isChoice(key) || key === 'game' || key === 'relay');
  invite.hash = '';
  // The code comes last, since it is the one part that a full stop after the link does not spoil.
  return changedLink(invite, { room: url.searchParams.get('room') ?? undefined });
}

function keeping(url: URL, isKept: (key: string) => boolean): URL {
  const kept = new URL(url);
  kept.search = new URLSearchParams([...url.searchParams].filter(([key]) => isKept(key))).toString();
  return kept;
}

/** Safari 16 has no `URL.canParse`. */
function isWebAddress(text: string): boolean {
  try {
    return /^https?:$/.test(new URL(text).protocol);
  } catch {
    return false;
  }
}

export function isChoice(key: string): boolean {
  return key === 'mode' || key.startsWith(SETTING_PREFIX);
}

function wrong(parameter: string, expected: string): Refusal {
  return new Refusal('BAD_SETTING', `'${parameter}' must be ${expected}.`);
}
