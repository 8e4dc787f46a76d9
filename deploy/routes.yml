# Traefik's routes for the cluster in docker-compose.yml. Each call goes to the next healthy server.
http:
  routers:
    tidelog:
      rule: PathPrefix(`/`)
      service: tidelog
    # A WebSocket begins over HTTP/1.1, which Traefik does not speak to an h2c server.
    socket:
      rule: Path(`/v1/play`)
      service: socket
  services:
    tidelog:
      loadBalancer:
        servers:
          - url: h2c://server-a:50051
          - url: h2c://server-b:50051
        healthCheck:
          mode: grpc
          interval: 2s
          timeout: 1s
    socket:
      loadBalancer:
        servers:
          - url: http://server-a:50051
          - url: http://server-b:50051
        healthCheck:
          path: /healthz
          interval: 2s
          timeout: 1s
