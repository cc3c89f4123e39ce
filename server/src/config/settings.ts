import { CHAT_MODES } from '../../../shared/src/protocol/chat.ts';
import { DEFAULT_ROOM_LIMITS } from '../../../shared/src/relay/relay.ts';
import proxyAddress from 'proxy-addr';
import * as v from 'valibot';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A reason not to start, which is told in one line. */
export class StartError extends Error {}

/** A setting that is `fallback` when left out. `read` returns undefined, or throws, for a wrong one. */
function setting<Value, Fallback>(
  expected: string,
  read: (text: string) => Value | undefined,
  fallback: Fallback,
): v.GenericSchema<string | undefined, Value | Fallback> {
  return v.pipe(
    v.optional(v.string(), ''),
    v.trim(),
    v.rawTransform(({ dataset: { value: text }, addIssue, NEVER }) => {
      try {
        const value = text === '' ? fallback : read(text);
        if (text === '' || value !== undefined) return value as Value | Fallback;
      } catch {
        // The message below says more than the reader's would.
      }
      addIssue({ message: expected });
      return NEVER;
    }),
  );
}

function count<Fallback extends number | undefined>(
  fallback: Fallback,
  min = 1,
  max = 1_000_000_000,
): v.GenericSchema<string | undefined, number | Fallback> {
  const read = (text: string): number | undefined =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
  return setting(`a whole number from ${min} to ${max}, in digits only`, read, fallback);
}

function oneOf<const Word extends string>(
  words: readonly Word[],
  fallback: Word,
): v.GenericSchema<string | undefined, Word> {
  const read = (text: string): Word | undefined => words.find((word) => word === text.toLowerCase());
  return setting(`one of: ${words.join(', ')}`, read, fallback);
}

function readList(text: string): string[] {
  return text.split(/[\s,;]+/).filter(Boolean);
}

function readUrl(text: string, protocols: RegExp): URL {
  const url = new URL(text);
  if (!protocols.test(url.protocol) || !/^[^*]+$/.test(url.host)) throw new Error('unusable');
  return url;
}

const readOrigin = (text: string): string => readUrl(text, /^https?:$/).origin;

/** A site as a content security policy names it. The host may begin with `*.`, for all its subdomains. */
function readSource(text: string): string {
  if (text === '*') return text;
  const { origin } = new URL(text);
  if (!/^(http|ws)s?:\/\/(\*\.)?[\w.-]+(:\d+)?$/.test(origin)) throw new Error('unusable');
  return origin;
}

/** Sites, and perhaps one keyword of the policy, with its quotes or without. */
function sources(keyword: string): v.GenericSchema<string | undefined, string[]> {
  const read = (word: string): string =>
    word.replaceAll("'", '') === keyword ? `'${keyword}'` : readSource(word);
  return setting(
    '*, or a list like https://a.example, https://*.b.example',
    (text) => readList(text).map(read),
    [],
  );
}

/** A bare / ? or # in a password ends the host early, and the password's start would be shown as its port. */
function isCutShort({ pathname, hash, searchParams }: URL): boolean {
  return [pathname, hash, ...searchParams.keys()].some((part) => part.includes('@'));
}

function readRedisUrl(text: string): string | undefined {
  const url = readUrl(text, /^rediss?:$/);
  // This throws on a bare %, as Redis's client would.
  decodeURIComponent(`${url.username}:${url.password}`);
  return isCutShort(url) ? undefined : url.href;
}

/** Any other address would be taken for a folder, and its worlds lost with the machine's disk. */
function readWorldStore(text: string): string | undefined {
  if (!isPostgres(text)) return /^\w{2,}:|^\$|:\/\//.test(text) ? undefined : text;
  const url = new URL(text);
  return isCutShort(url) ? undefined : url.href;
}

export function isPostgres(store: string): boolean {
  return /^postgres(ql)?:\/\//i.test(store);
}

/** A count of the proxies that every request passes, or their addresses. */
function readProxies(text: string): ((address: string, hop: number) => boolean) | undefined {
  if (/^\d$/.test(text)) return (_, hop) => hop < Number(text);
  const list = readList(text);
  // Any other number would be read as an address.
  return list.some((word) => /^\d+$/.test(word)) ? undefined : proxyAddress.compile(list);
}

/** A request is never sent with a password in its URL. */
function readEndpoint(text: string): string | undefined {
  const { href, username, password } = readUrl(text, /^https?:$/);
  return username || password ? undefined : href;
}

function readWebhookKey(text: string): Buffer | undefined {
  const base64 = /^(?:whsec_)?([A-Za-z0-9+/]{32,}={0,2})$/.exec(text)?.[1];
  return base64 === undefined ? undefined : Buffer.from(base64, 'base64');
}

const endpoint = setting('like https://example.com/path, with no user or password', readEndpoint, undefined);
const anyText = setting('text', (text) => text, undefined);

const schema = v.object({
  PORT: count(3000, 0, 65535),
  HOST: setting(
    'an address or a host name',
    (text) => (/^[\w.:%-]+$/.test(text) ? text : undefined),
    undefined,
  ),
  CHAT: oneOf(CHAT_MODES, 'open'),
  REFEREE: oneOf(['on', 'off'], 'on'),
  // What is left out of these three follows from the machine: see referee/sizes.ts.
  MEMORY_MB: count(undefined, 256, 1_048_576),
  REFEREES: count(undefined, 1, 64),
  REFEREE_MEMORY_MB: count(undefined, 128, 65_536),
  REFEREE_TIMEOUT_SECONDS: count(5, 1, 600),
  REDIS_URL: setting('like redis://host:6379', readRedisUrl, undefined),
  REDIS_TLS_VERIFY: oneOf(['on', 'off'], 'on'),
  WORLD_STORE: setting('a folder, or like postgres://user:password@host/database', readWorldStore, 'worlds'),
  METRICS_TOKEN: setting(
    'ASCII with no spaces, as `openssl rand -hex 32` prints',
    (text) => (/^[!-~]+$/.test(text) ? text : undefined),
    undefined,
  ),
  // Someone at a terminal wants the address to play at, not a line for every room.
  LOG_LEVEL: oneOf(['debug', 'info', 'warn', 'error', 'silent'], process.stderr.isTTY ? 'warn' : 'info'),
  DRAIN_SECONDS: count(5, 0, 86_400),
  REQUEST_TIMEOUT_SECONDS: count(10, 1, 600),
  ALLOWED_ORIGINS: setting(
    '*, or a list like https://a.example, https://b.example',
    (text) => readList(text).map((origin) => (origin === '*' ? origin : readOrigin(origin))),
    [] as string[],
  ),
  FRAME_ANCESTORS: sources('self'),
  EXTRA_SOURCES: sources('unsafe-eval'),
  TRUSTED_PROXIES: setting(
    'a count of proxies up to 9, or a list of addresses or ranges, like loopback, 10.0.0.0/8',
    readProxies,
    proxyAddress.compile([]),
  ),
  /** The build puts it in the page. The server only has to let the page connect there. */
  VITE_RELAY_URL: setting('like https://relay.example/', readOrigin, undefined),

  AUTH_JWKS_URL: endpoint,
  AUTH_SECRET: setting('at least 32 characters', (text) => (text.length >= 32 ? text : undefined), undefined),
  AUTH_ISSUER: anyText,
  AUTH_AUDIENCE: anyText,
  AUTH_NAME_CLAIM: anyText,
  RESULT_WEBHOOK_URL: endpoint,
  RESULT_WEBHOOK_SECRET: setting(
    'whsec_ and then at least 24 random bytes in base64, as `openssl rand -base64 32` prints',
    readWebhookKey,
    undefined,
  ),

  MAX_MESSAGE_BYTES: count(4096, 1024, 1_000_000),
  MAX_MESSAGES_PER_SECOND: count(250),
  MAX_STATE_REQUESTS_PER_MINUTE: count(DEFAULT_ROOM_LIMITS.maxStateRequestsPerMinute),
  MAX_UNSENT_BYTES: count(500_000, 10_000),
  MAX_CONNECTIONS_PER_ADDRESS: count(500),
  MAX_JOINS_PER_MINUTE: count(1000),
  MAX_NEW_ROOMS_PER_MINUTE: count(100),
  MAX_CONNECTIONS: count(2000),
  MAX_ROOMS: count(500),
  MAX_ROOMS_PER_ADDRESS: count(100),
  MAX_SPECTATORS: count(DEFAULT_ROOM_LIMITS.maxSpectators, 0),
  MAX_LOG_BYTES: count(DEFAULT_ROOM_LIMITS.maxLogBytes),
  MAX_UPLOAD_BYTES: count(4_000_000, 0, 16_000_000),
  MAX_UPLOADS_PER_MINUTE: count(20),
  MAX_WORLDS: count(1000, 0),
  MAX_WORLDS_MB: count(800),
  MAX_NEW_WORLDS_PER_DAY: count(50),
});

export type Settings = v.InferOutput<typeof schema>;

export const SETTING_NAMES: readonly string[] = Object.keys(schema.entries);

const MAY_HOLD_SECRET = /^(REDIS_URL|WORLD_STORE|METRICS_TOKEN|AUTH_|RESULT_)/;
const PASSWORD_HINT = ' In a password, write / as %2F, ? as %3F, # as %23 and % as %25.';

export function readSettings(environment: Environment): Settings {
  const result = v.safeParse(schema, environment);
  if (result.success) {
    const settings = result.output;
    checkSignIn(settings);
    checkResults(settings);
    // A secret may stand alone. A ticket that names an audience was then made for another holder of it.
    if (settings.AUTH_SECRET) settings.AUTH_AUDIENCE ??= 'none';
    return settings;
  }
  const name = v.getDotPath(result.issues[0]) ?? '';
  const text = environment[name] ?? '';
  const shown = MAY_HOLD_SECRET.test(name) ? 'wrong' : JSON.stringify(text);
  const hint = /^(rediss?|postgres(ql)?):\/\/[^/]*:/i.test(text) ? PASSWORD_HINT : '';
  throw new StartError(`The setting ${name} is ${shown}. It must be ${result.issues[0].message}.${hint}`);
}

/** Half of a pair would leave results off, without a word. */
function checkResults({ RESULT_WEBHOOK_URL, RESULT_WEBHOOK_SECRET, REFEREE }: Settings): void {
  if (RESULT_WEBHOOK_URL && REFEREE === 'off')
    throw new StartError('RESULT_WEBHOOK_URL needs REFEREE=on, since results come from the referee.');
  if (!RESULT_WEBHOOK_URL !== !RESULT_WEBHOOK_SECRET)
    throw new StartError('Set both RESULT_WEBHOOK_URL and RESULT_WEBHOOK_SECRET, or neither.');
}

/** Half of it would leave sign-in off, or let in the tickets of other apps. */
function checkSignIn(settings: Settings): void {
  const { AUTH_JWKS_URL, AUTH_SECRET, AUTH_ISSUER, AUTH_AUDIENCE } = settings;
  if (AUTH_JWKS_URL && AUTH_SECRET) throw new StartError('Set AUTH_JWKS_URL or AUTH_SECRET, but not both.');
  const detail = (['AUTH_ISSUER', 'AUTH_AUDIENCE', 'AUTH_NAME_CLAIM'] as const).find(
    (name) => settings[name],
  );
  if (detail && !AUTH_JWKS_URL && !AUTH_SECRET)
    throw new StartError(`${detail} needs AUTH_JWKS_URL or AUTH_SECRET, to check tickets with.`);
  if (AUTH_JWKS_URL && !(AUTH_ISSUER && AUTH_AUDIENCE))
    throw new StartError(
      "AUTH_JWKS_URL needs AUTH_ISSUER and AUTH_AUDIENCE, the 'iss' and 'aud' of your tickets, since its keys " +
        "may sign other apps' tickets too. If your provider sends no 'aud', set AUTH_AUDIENCE=none.",
    );
}
