# docker compose up                           one server with SQLite, on port 50051
# docker compose --profile cluster up proxy   PostgreSQL, two servers and a proxy, on port 50052

x-password: &password ${POSTGRES_PASSWORD:-tidelog}

x-server: &server
  build: .
  restart: unless-stopped

x-cluster-server: &cluster-server
  <<: *server
  profiles: [cluster]
  environment:
    TIDELOG_DATABASE: postgres://tidelog@postgres/tidelog
    PGPASSWORD: *password
    # The ranges that Docker takes its networks from. These servers publish no port, and the proxy
    # replaces any X-Forwarded-For that a visitor sends.
    TIDELOG_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    TIDELOG_METRICS_LISTEN: 0.0.0.0:9090
  depends_on:
    postgres:
      condition: service_healthy

services:
  tidelog:
    <<: *server
    ports: ["127.0.0.1:50051:50051"]
    volumes: ["sqlite:/data"]

  server-a: *cluster-server
  server-b: *cluster-server

  postgres:
    image: postgres:17
    profiles: [cluster]
    restart: unless-stopped
    environment:
      POSTGRES_USER: tidelog
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tidelog]
      interval: 2s
      retries: 30

  proxy:
    image: traefik:v3
    profiles: [cluster]
    restart: unless-stopped
    command:
      - --entryPoints.grpc.address=:50052
      # A stream lasts as long as its game.
      - --entryPoints.grpc.transport.respondingTimeouts.readTimeout=0
      - --entryPoints.grpc.http2.maxConcurrentStreams=20000
      - --providers.file.filename=/etc/traefik/routes.yml
      - --global.checkNewVersion=false
    ports: ["127.0.0.1:50052:50052"]
    volumes: ["./deploy/routes.yml:/etc/traefik/routes.yml:ro"]
    depends_on:
      server-a:
        condition: service_healthy
      server-b:
        condition: service_healthy

volumes:
  sqlite:
  postgres:
