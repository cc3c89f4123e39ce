import { Refusal } from '@lockstep-arena/shared/protocol/problems.ts';
import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from 'jose';
import type { Settings } from '../settings.ts';

/** An issuer whose clock is a little ahead makes tickets that are not valid yet. */
const CLOCK_TOLERANCE_SECONDS = 30;
/** These are the ticket's fault. Any other failure is that of fetching the keys. */
const BAD_TICKET = /^ERR_(JWT_|JWS_|JOSE_ALG_|JOSE_NOT_SUPPORTED|JWKS_NO_MATCHING|JWKS_MULTIPLE)/;

export interface SignedIn {
  readonly claims: JWTPayload & { readonly sub: string };
  readonly isExpired: boolean;
}

/** Throws a Refusal unless the ticket is right in all but its age. */
export type CheckTicket = (ticket: string | undefined) => Promise<SignedIn>;

/** Undefined if sign-in is off. */
export function makeTicketCheck(settings: Settings): CheckTicket | undefined {
  const getKey = keysOf(settings);
  if (!getKey) return undefined;
  const options = {
    issuer: settings.AUTH_ISSUER,
    audience: settings.AUTH_AUDIENCE,
    algorithms: settings.AUTH_SECRET ? ['HS256', 'HS384', 'HS512'] : undefined,
    requiredClaims: ['exp', 'sub'],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  };
  return async (ticket) => {
    if (!ticket) throw new Refusal('SIGN_IN_NEEDED');
    const claims = await jwtVerify(ticket, getKey, options).then(
      ({ payload }) => payload,
      claimsIfOnlyExpired,
    );
    const { sub, exp = 0 } = claims;
    if (typeof sub !== 'string' || sub === '')
      throw new Refusal('TICKET_INVALID', `(Its 'sub' is not text.)`);
    return { claims: { ...claims, sub }, isExpired: exp * 1000 <= Date.now() };
  };
}

function keysOf({ AUTH_JWKS_URL, AUTH_SECRET }: Settings): JWTVerifyGetKey | undefined {
  if (AUTH_JWKS_URL) return createRemoteJWKSet(new URL(AUTH_JWKS_URL));
  return AUTH_SECRET ? () => Buffer.from(AUTH_SECRET) : undefined;
}

/** `jose` looks at the expiry last, after the signature, the issuer and the audience. */
function claimsIfOnlyExpired(error: unknown): JWTPayload {
  if (error instanceof errors.JWTExpired) return error.payload;
  if (error instanceof errors.JWTClaimValidationFailed)
    throw new Refusal('TICKET_INVALID', `(Its '${error.claim}' is missing or wrong.)`);
  if (error instanceof errors.JOSEError && BAD_TICKET.test(error.code)) throw new Refusal('TICKET_INVALID');
  throw new Refusal('SIGN_IN_UNAVAILABLE', undefined, { cause: error });
}
