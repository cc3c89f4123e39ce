// For Railway: railway config apply, and then railway up. See docs/deployment.md.
import { defineRailway, project, service } from 'railway/iac';

export default defineRailway(() => {
  const relay = service('relay', {
    build: { builder: 'DOCKERFILE' },
    healthcheck: '/healthz',
    // A second replica would have rooms of its own, unless both have REDIS_URL.
    replicas: 1,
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
    },
  });
  return project('lockstep-arena', { resources: [relay] });
});
