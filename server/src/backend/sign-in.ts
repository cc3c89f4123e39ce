import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { errors, type JWTPayload, jwtVerify, type JWTVerifyOptions, type JWTVerifyResult } from 'jose';
import type { Settings } from '../config/settings.ts';
import { TicketKeys } from './ticket-keys.ts';

/** An issuer whose clock is a little ahead makes tickets that are not valid yet. */
const CLOCK_TOLERANCE_SECONDS = 30;
/** These are the ticket's fault. Any other failure is that of fetching the keys. */
const BAD_TICKET = /^ERR_(JWT_|JWS_|JOSE_ALG_|JOSE_NOT_SUPPORTED|JWKS_NO_MATCHING)/;
/** In our own words, as jose's may quote the ticket. */
const FAULTS: Readonly<Record<string, string>> = {
  ERR_JWKS_NO_MATCHING_KEY: 'Its key is not among those at AUTH_JWKS_URL.',
  ERR_JWS_SIGNATURE_VERIFICATION_FAILED: 'Its signature is wrong.',
  ERR_JOSE_ALG_NOT_ALLOWED: "Its 'alg' does not go with AUTH_SECRET.",
  ERR_JOSE_NOT_SUPPORTED: "Its 'alg' or 'crit' is not supported with these keys.",
};

export interface SignedIn {
  readonly claims: JWTPayload & { readonly sub: string };
  /** From the claim that AUTH_NAME_CLAIM names. Any other might be private, as an e-mail address is. */
  readonly name: string | undefined;
  readonly isExpired: boolean;
}

/** Throws a Refusal unless the ticket is right in all but its age. */
export type CheckTicket = (ticket: string | undefined) => Promise<SignedIn>;

type Verify = (ticket: string, options: JWTVerifyOptions) => Promise<JWTVerifyResult>;

/** Undefined if sign-in is off. */
export function makeTicketCheck(settings: Settings): CheckTicket | undefined {
  const verify = verifierOf(settings);
  if (!verify) return undefined;
  const { AUTH_ISSUER: issuer, AUTH_AUDIENCE, AUTH_NAME_CLAIM } = settings;
  const audience = AUTH_AUDIENCE === 'none' ? undefined : AUTH_AUDIENCE;
  const options = {
    issuer,
    audience,
    requiredClaims: ['exp', 'sub'],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  };
  return async (ticket) => {
    if (!ticket) throw new Refusal('SIGN_IN_NEEDED');
    const claims = await verify(ticket, options).then(({ payload }) => payload, claimsIfOnlyExpired);
    const { sub, aud, exp = 0 } = claims;
    if (typeof sub !== 'string' || sub === '') throw invalid(`Its 'sub' is not text.`);
    if (!audience && aud !== undefined) throw invalid(`It has an 'aud', and AUTH_AUDIENCE names none.`);
    const name = AUTH_NAME_CLAIM && claims[AUTH_NAME_CLAIM];
    return {
      claims: { ...claims, sub },
      name: typeof name === 'string' ? name : undefined,
      isExpired: exp * 1000 <= Date.now(),
    };
  };
}

function verifierOf({ AUTH_JWKS_URL, AUTH_SECRET }: Settings): Verify | undefined {
  if (AUTH_JWKS_URL) {
    const keys = new TicketKeys(AUTH_JWKS_URL);
    return (ticket, options) => keys.verify(ticket, options);
  }
  if (!AUTH_SECRET) return undefined;
  const algorithms = ['HS256', 'HS384', 'HS512'];
  return (ticket, options) => jwtVerify(ticket, Buffer.from(AUTH_SECRET), { ...options, algorithms });
}

/** `jose` looks at the expiry last, after the signature, the issuer and the audience. */
function claimsIfOnlyExpired(error: unknown): JWTPayload {
  if (error instanceof errors.JWTExpired) return error.payload;
  if (error instanceof errors.JWTClaimValidationFailed)
    throw invalid(`Its '${error.claim}' is missing or wrong.`);
  if (error instanceof errors.JOSEError && BAD_TICKET.test(error.code))
    throw invalid(FAULTS[error.code] ?? 'It is not a signed JWT.');
  throw new Refusal('SIGN_IN_UNAVAILABLE', undefined, { cause: describe(error) });
}

function invalid(fault: string): Refusal {
  return new Refusal('TICKET_INVALID', `(${fault})`, { cause: fault });
}

/** `fetch` says only that it failed, and keeps the reason among its causes. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const own = error.message || (error as NodeJS.ErrnoException).code || error.name;
  return error.cause ? `${own}: ${describe(error.cause)}` : own;
}
