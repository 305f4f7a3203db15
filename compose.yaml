# Scorekeeper with HTTPS. See docs/hosting.md.
#
#   SCOREKEEPER_DOMAIN=scores.example.org docker compose up --detach --build

# The volumes are named after this, so they are found again whatever the clone's folder is called.
name: scorekeeper

services:
  app:
    build:
      context: .
      # `up --pull always` alone would keep the old base image.
      pull: true
    restart: unless-stopped
    # Time for the backup that it takes as it stops.
    stop_grace_period: 2m
    depends_on:
      backup-folder:
        condition: service_completed_successfully
    env_file:
      - path: .env
        required: false
    environment:
      SCOREKEEPER_DATA_DIR: /data
      SCOREKEEPER_BACKUP_DIR: /data/backups
      SCOREKEEPER_HOSTS: ${SCOREKEEPER_DOMAIN:?set it to the name of this server, here or in .env}
      SCOREKEEPER_HTTPS: "1"
      # Docker picks Caddy's address from these. The app has no published port for anybody else.
      SCOREKEEPER_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
      # A folder of the host, which `down --volumes` leaves alone.
      - &backups ${SCOREKEEPER_BACKUP_DIR:-./scorekeeper-backups}:/data/backups:z
    logging:
      driver: local

  # Docker creates that folder for root, so this hands it to the app's user.
  backup-folder:
    image: caddy:2.11
    entrypoint: [sh, -c, "mkdir -p /data/backups/daily && chown 999 /data/backups /data/backups/daily"]
    network_mode: none
    volumes:
      - *backups

  caddy:
    image: caddy:2.11
    restart: unless-stopped
    depends_on:
      - app
    environment:
      SCOREKEEPER_DOMAIN: ${SCOREKEEPER_DOMAIN}
      SCOREKEEPER_UPSTREAM: app:8000
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    logging:
      driver: local

volumes:
  data:
  certificates:
