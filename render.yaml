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
    # At least DRAIN_SECONDS and 5 more.
    maxShutdownDelaySeconds: 30
    envVars:
      - key: NODE_VERSION
        value: '22'
      # Cloudflare, and two of Render's own.
      - key: TRUSTED_PROXIES
        value: '3'
