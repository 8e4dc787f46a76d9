# Traefik's routes for the cluster in docker-compose.yml. Each call goes to the next healthy server.
http:
  routers:
    tidelog:
      rule: PathPrefix(`/`)
      service: tidelog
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
