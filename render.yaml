# For Render: New > Blueprint, and choose this repository. See docs/deployment.md.
services:
  - type: web
    name: lockstep-arena
    runtime: node
    # 512 MB. The free plan falls asleep, and has too little CPU to send frames on time.
    plan: starter
    # A second instance would have rooms of its own, unless both have REDIS_URL.
    numInstances: 1
    buildCommand: npm ci --omit=dev --ignore-scripts && npm run build
    startCommand: node dist/server/cli.js
    healthCheckPath: /healthz
    # For lasting rooms. If no game has them, you can delete this and WORLD_STORE.
    disk:
      name: worlds
      mountPath: /var/data
      sizeGB: 1
    envVars:
      - key: NODE_VERSION
        value: '22'
      - key: WORLD_STORE
        value: /var/data/worlds
      # Cloudflare, and two of Render's own.
      - key: TRUSTED_PROXIES
        value: '3'
