/** What Redis or Node says, and what it means for whoever runs the relay. The first that matches counts. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/WRONGPASS/, 'WRONGPASS: the user name or the password is wrong, or the user is switched off'],
  [/NOAUTH/, 'NOAUTH: it wants a password, as in redis://:PASSWORD@host:6379'],
  [
    /NOPERM.*['`]info['`]/i,
    'the relay needs the run id from INFO to notice a restart: allow that command, as with ACL SETUSER name +info',
  ],
  [
    /unknown command ['`]info['`]|INFO gives no run_id/i,
    'it gives no run_id in INFO, so a restart that lost frames would go unnoticed, and split a match in two: ' +
      'use a Redis that gives one, or run a single relay without Redis',
  ],
  [/NOPERM.*channel/, 'NOPERM: its user needs the channels of the relays: ACL SETUSER name &lockstep:*'],
  [/NOPERM.*\bkeys?\b/, 'NOPERM: its user needs the keys of the relays: ACL SETUSER name ~lockstep:*'],
  [
    /NOPERM|can't run this command/,
    'NOPERM: its user lacks a command: ACL SETUSER name +@all -@dangerous +info',
  ],
  [/READONLY/, 'READONLY: it is a replica, and the relay needs the primary'],
  [/\b(MOVED|CROSSSLOT|CLUSTERDOWN)\b/, 'it is a Redis Cluster, and the relay needs a single primary'],
  [/\bOOM\b/, 'OOM: it is out of memory: raise its maxmemory'],
  [/ECONNREFUSED/, 'ECONNREFUSED: nothing listens on that port'],
  [/ENOTFOUND|EAI_AGAIN/, 'its host name was not found'],
  [/ALTNAME/, 'its certificate is for another host name'],
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/,
    "its certificate is not trusted: put the path of its authority's certificate in NODE_EXTRA_CA_CERTS or, " +
      'if your host publishes none, as Heroku does not, set REDIS_TLS_VERIFY=off',
  ],
  [
    /ECONNRESET|EPIPE|WRONG_VERSION_NUMBER|closed the connection|Connection is closed/,
    'the connection was closed: if that goes on, see whether it wants rediss:// (TLS) or redis://',
  ],
  [
    /ETIMEDOUT|does not answer/,
    'it does not answer: if that goes on, see whether it wants rediss:// (TLS) or redis://',
  ],
];

/** Why Redis cannot be used, and the mend. It holds no password, room code or token. */
export function redisCause(error: unknown): string {
  const { code = '', message = '' } = error as Partial<NodeJS.ErrnoException>;
  // Redis quotes the arguments of a command that it does not know.
  const said = message.replace(/, with args beginning with[^]*/, '');
  return CAUSES.find(([pattern]) => pattern.test(`${code} ${said}`))?.[1] ?? (said || code);
}
