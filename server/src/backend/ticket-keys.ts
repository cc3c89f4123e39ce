// The keys that tickets are signed with, as a provider publishes them.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  createRemoteJWKSet,
  customFetch,
  errors,
  jwtVerify,
  type JWTVerifyOptions,
  type JWTVerifyResult,
} from 'jose';

/** Anyone can send a ticket that no key fits, so all who wait this long share one fetch. */
const REFETCH_DELAY_MS = 300;

export class TicketKeys {
  private readonly keys: ReturnType<typeof createRemoteJWKSet>;
  private nextFetch: Promise<void> | undefined;

  constructor(url: string) {
    // jose would refuse a new key for 30 s after each fetch.
    this.keys = createRemoteJWKSet(new URL(url), { cooldownDuration: Infinity, [customFetch]: fetchKeys });
  }

  /** A ticket is blamed for its signature only by keys that were fetched after it came. */
  async verify(ticket: string, options: JWTVerifyOptions): Promise<JWTVerifyResult> {
    try {
      return await this.verifyByAnyKey(ticket, options);
    } catch (error) {
      if (!isWrongKey(error)) throw error;
    }
    await (this.nextFetch ??= this.fetchSoon());
    if (this.keys.jwks()?.keys.length === 0) throw new Error('The key server lists no keys');
    return this.verifyByAnyKey(ticket, options);
  }

  private async fetchSoon(): Promise<void> {
    await sleep(REFETCH_DELAY_MS);
    this.nextFetch = undefined;
    await this.keys.reload();
  }

  /** Several keys fit a ticket that names none, as while a provider changes over. */
  private async verifyByAnyKey(ticket: string, options: JWTVerifyOptions): Promise<JWTVerifyResult> {
    try {
      return await jwtVerify(ticket, this.keys, options);
    } catch (error) {
      if (!(error instanceof errors.JWKSMultipleMatchingKeys)) throw error;
      for await (const key of error) {
        try {
          return await jwtVerify(ticket, key, options);
        } catch (failure) {
          if (!isWrongKey(failure)) throw failure;
        }
      }
      throw new errors.JWSSignatureVerificationFailed();
    }
  }
}

function isWrongKey(error: unknown): boolean {
  return error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWSSignatureVerificationFailed;
}

/** jose does not say which status it got. */
async function fetchKeys(url: string, options: RequestInit): Promise<Response> {
  const response = await fetch(url, options);
  if (response.status === 200) return response;
  await response.body?.cancel();
  throw new Error(`The key server answered ${response.status}`);
}
