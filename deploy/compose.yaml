# Two Coinop processes behind nginx on port 8080, with Redis and PostgreSQL.
# docs/operating.md says how to start it.

x-coinop: &coinop
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  # They listen on nginx's own loopback, so nginx.conf fits as it is and is the only way in.
  network_mode: service:nginx
  depends_on:
    nginx: { condition: service_started }
    redis: { condition: service_healthy }
    postgres: { condition: service_healthy }
  # Parked rooms, and results that the database has not taken, wait here for the next start.
  volumes: ['data:/data']
  # COINOP_DRAIN_SECONDS, and 20 more to store the last results.
  stop_grace_period: 50s
  restart: unless-stopped

x-settings: &settings
  COINOP_HOST: 127.0.0.1
  COINOP_TRUST_PROXY: 'on'
  COINOP_DRAIN_SECONDS: '30'
  COINOP_PARK_SECONDS: '60'
  COINOP_REDIS_URL: redis://redis:6379
  COINOP_DATABASE_URL: postgres://coinop@postgres/coinop
  COINOP_ADMIN_PASSWORD: ${COINOP_ADMIN_PASSWORD:?Set it to a long secret.}
  # Outside the URL, where it needs no escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to another long secret.}

services:
  coinop-1:
    <<: *coinop
    environment:
      <<: *settings
      PORT: '2571'
      COINOP_PUBLIC_ADDRESS: ${COINOP_SITE:?Set it to where players reach nginx.}/process/1

  coinop-2:
    <<: *coinop
    environment:
      <<: *settings
      PORT: '2572'
      COINOP_PUBLIC_ADDRESS: ${COINOP_SITE}/process/2

  nginx:
    image: nginx:stable
    ports: ['8080:8080']
    volumes: ['./nginx.conf:/etc/nginx/conf.d/default.conf:ro']
    restart: unless-stopped

  redis:
    image: redis:7
    # The processes write everything again after a restart.
    command: ['redis-server', '--save', '']
    healthcheck: { test: ['CMD', 'redis-cli', 'ping'], interval: 2s, retries: 30 }
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: coinop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ['postgres:/var/lib/postgresql/data']
    # Over TCP, which is off while the image sets up a new database.
    healthcheck: { test: ['CMD', 'pg_isready', '-h', '127.0.0.1'], interval: 2s, retries: 30 }
    restart: unless-stopped

volumes:
  data:
  postgres:
