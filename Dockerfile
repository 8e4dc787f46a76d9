FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin tidelog && cp target/release/tidelog /tidelog

FROM debian:bookworm-slim
# For Chinese, Japanese and Korean names in a PNG.
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/*
# For TLS to PostgreSQL.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /tidelog /usr/local/bin/
RUN useradd --uid 10001 --user-group --home-dir /data tidelog \
    && install --directory --owner tidelog --group tidelog /data
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV TIDELOG_LISTEN=0.0.0.0:50051 TIDELOG_DATABASE=/data/tidelog.db
EXPOSE 50051
HEALTHCHECK --interval=5s --timeout=5s --start-period=10s CMD ["tidelog", "health"]
ENTRYPOINT ["tidelog"]
CMD ["serve"]
