# The server with the page inside it, built from source. From the root of a checkout:
#     docker build -f signalling/deploy/Dockerfile -t powderline .

FROM rust:1.95-slim-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN POWDERLINE_PAGE=build cargo install --locked --path signalling --root /installed

FROM debian:bookworm-slim
COPY --from=build /installed/bin/powderline-signalling /opt/powderline/
# Only --domain writes here. A new volume takes this folder's owner.
RUN install -d -m 700 -o 65534 -g 65534 /state
ENV POWDERLINE_STATE=/state
USER 65534:65534
# A hosting service may name another port in PORT.
EXPOSE 3536/tcp 3536/udp
ENTRYPOINT ["/opt/powderline/powderline-signalling"]
