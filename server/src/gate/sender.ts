// Who a request comes from.
import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import proxyAddress from 'proxy-addr';
import type { Settings } from '../config/settings.ts';

const FORWARDING_HEADER = /^(x-forwarded-.*|forwarded|via|x-real-ip|.*-(client|connecting)-ip)$/;
const INNER_RANGES = ['loopback', 'private', 'uniqueLocal', 'carrierGradeNat', 'linkLocal'];

function readAddress(text = ''): ipaddr.IPv4 | ipaddr.IPv6 | undefined {
  // Some proxies add the client's port.
  const bare = text.replace(/^(?:\[(.+)\]|([\d.]+))(?::\d+)?$/, '$1$2');
  return ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

/** What the limits count by. X-Forwarded-For is believed only as far as trusted proxies wrote it. */
export function addressOf(request: IncomingMessage, { TRUSTED_PROXIES }: Settings): string {
  const address = readAddress(proxyAddress(request, TRUSTED_PROXIES));
  // One IPv6 subscriber has a whole /64 to choose from.
  return address instanceof ipaddr.IPv6
    ? `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0])}/64`
    : String(address ?? 'unknown');
}

/** Whether the address that this request counts as seems to be a proxy's, and not a player's. */
export function hasUntrustedProxy(request: IncomingMessage, { TRUSTED_PROXIES }: Settings): boolean {
  const believed = proxyAddress.all(request, TRUSTED_PROXIES);
  if (believed.length === 1) return isForwarded(request);
  // Before a public address, the rest is the client's own claim.
  const isInner = INNER_RANGES.includes(readAddress(believed.at(-1))?.range() ?? '');
  return isInner && believed.length < proxyAddress.all(request).length;
}

/** Whether a program on this machine made the request itself. A proxy here also connects from loopback. */
export function isDirectFromLoopback(request: IncomingMessage): boolean {
  const { socket, headers, httpVersion } = request;
  const isLoopback = (text?: string): boolean => readAddress(text)?.range() === 'loopback';
  const isHostLocal = /^localhost(:\d+)?$/i.test(headers.host ?? '') || isLoopback(headers.host);
  // Left to its defaults, nginx adds no header and rewrites Host, but speaks HTTP/1.0.
  return isLoopback(socket.remoteAddress) && isHostLocal && !isForwarded(request) && httpVersion !== '1.0';
}

function isForwarded({ headers }: IncomingMessage): boolean {
  return Object.keys(headers).some((name) => FORWARDING_HEADER.test(name));
}

/** Keeps other sites' pages out. A program can claim any origin, or none, so this does not stop one. */
export function isOriginAllowed({ headers }: IncomingMessage, { ALLOWED_ORIGINS }: Settings): boolean {
  const { origin, host } = headers;
  if (origin === undefined || ALLOWED_ORIGINS.includes('*') || ALLOWED_ORIGINS.includes(origin)) return true;
  // A page cannot set either header. Tunnels that rewrite Host pass the first one on in the other.
  const hosts = [host, String(headers['x-forwarded-host'] ?? '').split(',')[0]];
  const protocol = origin.startsWith('https:') ? 'https:' : 'http:';
  return hosts.some((name) => name && URL.parse(`${protocol}//${name}`)?.origin === origin);
}
