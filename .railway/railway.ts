// For Railway: railway config apply, and then railway up. See docs/deployment.md.
import { defineRailway, project, service, volume } from 'railway/iac';

export default defineRailway(() => {
  // For lasting rooms. If no game has them, you can delete this, WORLD_STORE and RAILWAY_RUN_UID.
  const worlds = volume('worlds', { sizeMB: 1000 });
  const relay = service('relay', {
    build: { builder: 'DOCKERFILE' },
    healthcheck: '/healthz',
    // A second replica would have rooms of its own, unless both have REDIS_URL.
    replicas: 1,
    volumeMounts: { '/data': worlds },
    deploy: {
      // At least DRAIN_SECONDS and 5 more. Left out, the relay is killed at once.
      drainingSeconds: 30,
      sleepApplication: false,
    },
    // Applying this removes any other variable, so list each secret as `NAME: preserve()`.
    env: {
      // Railway drops what the client claims, and may add an edge's address after the player's.
      TRUSTED_PROXIES: '2',
      // Memory is billed by use, and the container's limit is that of the whole plan.
      MEMORY_MB: '512',
      WORLD_STORE: '/data/worlds',
      // Railway mounts a volume as root.
      RAILWAY_RUN_UID: '0',
    },
  });
  return project('lockstep-arena', { resources: [relay, worlds] });
});
