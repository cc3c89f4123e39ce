// The user's side of sign-in and results, on loopback.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type CryptoKey, exportJWK, generateKeyPair, type JWK, type JWTPayload, SignJWT } from 'jose';
import { Webhook } from 'standardwebhooks';
import type { Report } from '../backend/hook-types.ts';

async function listen(handler: RequestListener): Promise<{ url: string; close(): void }> {
  const server: Server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, close: () => server.close().closeAllConnections() };
}

export interface Issuer {
  /** For the relay. */
  readonly settings: Record<string, string>;
  /** What it answers in place of its keys. With a status of 0, it hangs up. */
  fault?: { readonly status?: number; readonly body?: string };
  fetchCount: number;
  /** Publishes another key, and signs with that from now on. */
  addKey(kid: string | undefined): Promise<void>;
  /** Good for an hour, unless `claims` says otherwise. */
  ticketFor(playerId: string, claims?: JWTPayload): Promise<string>;
  close(): void;
}

export async function startIssuer(): Promise<Issuer> {
  const keys: JWK[] = [];
  let signingKey: CryptoKey;
  const { url, close } = await listen((_, response) => {
    const { status = 200, body = JSON.stringify({ keys }) } = issuer.fault ?? {};
    issuer.fetchCount++;
    if (status === 0) response.destroy();
    else response.writeHead(status).end(body);
  });
  const usual = { iss: 'https://accounts.example', aud: 'game' };
  const issuer: Issuer = {
    settings: { AUTH_JWKS_URL: url, AUTH_ISSUER: usual.iss, AUTH_AUDIENCE: usual.aud },
    fetchCount: 0,
    async addKey(kid) {
      const { publicKey, privateKey } = await generateKeyPair('ES256');
      keys.push({ ...(await exportJWK(publicKey)), kid });
      signingKey = privateKey;
    },
    ticketFor: (sub, claims) =>
      new SignJWT({ ...usual, sub, exp: Math.floor(Date.now() / 1000) + 3600, ...claims })
        .setProtectedHeader({ alg: 'ES256', kid: keys.at(-1)?.kid })
        .sign(signingKey),
    close,
  };
  await issuer.addKey('one');
  return issuer;
}

export interface Receiver {
  /** For the relay. */
  readonly settings: { RESULT_WEBHOOK_URL: string; RESULT_WEBHOOK_SECRET: string };
  /** Every post whose signature the specification's own library accepted, whatever the answer. */
  readonly posts: { readonly id: string; readonly body: string }[];
  /** Those that were answered with 200. */
  readonly results: Report[];
  answer: (postCount: number) => number | 'hang';
  close(): void;
}

export async function startReceiver(): Promise<Receiver> {
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const { url, close } = await listen(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const { data } = new Webhook(secret).verify(body, request.headers as Record<string, string>) as {
      data: Report;
    };
    const answer = receiver.answer(receiver.posts.push({ id: String(request.headers['webhook-id']), body }));
    if (answer === 200) receiver.results.push(data);
    if (answer !== 'hang') response.writeHead(answer, { location: url }).end();
  });
  const settings = { RESULT_WEBHOOK_URL: url, RESULT_WEBHOOK_SECRET: secret };
  const receiver: Receiver = { settings, posts: [], results: [], answer: () => 200, close };
  return receiver;
}
