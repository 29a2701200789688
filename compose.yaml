# The game behind Caddy, which gets the certificate. docs/hosting.md says how to use it.
name: paperrace

services:
  game:
    build: .
    restart: unless-stopped
    environment:
      PAPERRACE_PUBLIC_URL: https://${DOMAIN:?Put DOMAIN=race.example.org, with your own name, in the file .env}
      # The game publishes no port, so only Caddy reaches it.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - races:/data
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      GAME: game:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  races:
  certificates:
