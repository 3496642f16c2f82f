# From the root of a checkout, after `cargo xtask dist` has built the page:
#     docker build -f signalling/deploy/Dockerfile -t powderline .

# The server is built here, so that it links against the C library that it will run with.
FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY signalling signalling
COPY src src
COPY tests tests
RUN cargo build --release --locked -p powderline-signalling

FROM debian:bookworm-slim
COPY --from=build /source/target/release/powderline-signalling /opt/powderline/
COPY target/dist/powderline/web /opt/powderline/web
USER 65534:65534
EXPOSE 3536/tcp 3536/udp
ENTRYPOINT ["/opt/powderline/powderline-signalling"]
