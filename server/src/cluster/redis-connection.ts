import { isIP } from 'node:net';
import { Redis } from 'ioredis';

export interface RedisAddress {
  readonly url: string;
  readonly checksCertificate: boolean;
}

/** One connection, made by `connect()` and never made again: the cluster decides when to try anew. */
export function redisConnection({ url, checksCertificate }: RedisAddress): Redis {
  const { protocol, hostname } = new URL(url);
  // Hosted Redis is often found by the name in the TLS greeting (SNI), which may not be an address.
  const isAddress = isIP(hostname.replace(/^\[|\]$/g, '')) !== 0;
  const redis = new Redis(url, {
    lazyConnect: true,
    retryStrategy: null,
    enableOfflineQueue: false,
    enableReadyCheck: false,
    ...(protocol === 'rediss:' && {
      tls: {
        ...(!checksCertificate && { rejectUnauthorized: false }),
        ...(!isAddress && { servername: hostname }),
      },
    }),
  });
  // ioredis hears only a socket's first error. A failed TLS greeting can bring a second, which would end the process.
  return redis.once('connecting', () => setImmediate(() => redis.stream?.on('error', () => {})));
}
