// Who a request comes from.
import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import proxyAddress from 'proxy-addr';
import type { Settings } from '../settings.ts';

/** What the limits count by. X-Forwarded-For is believed only as far as trusted proxies wrote it. */
export function addressOf(request: IncomingMessage, { TRUSTED_PROXIES }: Settings): string {
  // Some proxies add the client's port.
  const text = (proxyAddress(request, TRUSTED_PROXIES) ?? '').replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, '$1$2');
  if (!ipaddr.isValid(text)) return 'unknown';
  const address = ipaddr.process(text);
  // One IPv6 subscriber has a whole /64 to choose from.
  return address instanceof ipaddr.IPv6
    ? `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0])}/64`
    : String(address);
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
