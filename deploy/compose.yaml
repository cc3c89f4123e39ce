# Two relays, Redis, Postgres and nginx, at http://localhost:8080/:
#   docker compose -f deploy/compose.yaml up --build --detach
name: lockstep-arena

x-relay: &relay
  build: ..
  # The relays live on the proxy's loopback, just where nginx.conf looks for them.
  network_mode: service:proxy
  depends_on:
    proxy: { condition: service_started, restart: true }
    redis: { condition: service_healthy }
    postgres: { condition: service_healthy }
  env_file: [{ path: ../.env, required: false }]
  init: true
  stop_grace_period: 30s
  restart: unless-stopped

x-settings: &settings
  HOST: 127.0.0.1
  REDIS_URL: redis://redis:6379
  TRUSTED_PROXIES: loopback
  WORLD_STORE: postgres://postgres@postgres/postgres

services:
  proxy:
    image: nginx:stable-alpine
    ports: ['${PUBLIC_PORT:-8080}:80']
    volumes: ['./nginx.conf:/etc/nginx/conf.d/default.conf:ro']
    restart: unless-stopped

  relay-1:
    <<: *relay
    environment: { <<: *settings, PORT: 3001 }

  relay-2:
    <<: *relay
    environment: { <<: *settings, PORT: 3002 }

  # It holds seat tokens, so its port is not published. Nothing in it outlives a restart, so it saves nothing.
  redis:
    image: redis:7-alpine
    command: [redis-server, --save, '']
    healthcheck: { test: [CMD, redis-cli, ping], interval: 2s }
    restart: unless-stopped

  # For lasting rooms. It asks for no password, so its port is not published either.
  postgres:
    image: postgres:17-alpine
    environment: { POSTGRES_HOST_AUTH_METHOD: trust }
    volumes: ['worlds:/var/lib/postgresql/data']
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres], interval: 2s }
    restart: unless-stopped

volumes:
  worlds:
