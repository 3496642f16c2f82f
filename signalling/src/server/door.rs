//! `/room/CODE`: reads what a client asks for, gives it an id, and turns its connection into a WebSocket.

use super::connection::{self, Socket};
use super::http::Visit;
use super::rooms::{Arrival, Destination};
use super::wire::Wire;
use super::{Shared, addresses, ice};
use crate::protocol::{BadRoomCode, PeerId, ROOM_SIZE, Refusal, RoomCode};
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use sha2::{Digest, Sha256};
use std::sync::{Arc, Once};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::warn;
use uuid::Uuid;

pub const PREFIX: &str = "/room/";

/// Why a request is not one for a room. These are a programmer's mistakes, so they are plain HTTP errors.
#[derive(Debug, thiserror::Error)]
enum BadRequest {
    #[error(transparent)]
    Code(#[from] BadRoomCode),
    #[error("a token is 16 to 64 letters or digits")]
    Token,
    #[error("next is a number from 2 to {ROOM_SIZE}")]
    GroupSize,
    #[error("the Host header does not name a host")]
    Host,
}

/// Answers a request for a room. A refusal comes after the upgrade, since a page cannot read an HTTP error.
pub async fn knock(State(shared): State<Arc<Shared>>, mut request: Request) -> Response {
    let arrival = match read_arrival(&request, &shared) {
        Ok(arrival) => Box::new(arrival),
        Err(error) => return (StatusCode::BAD_REQUEST, format!("{error}\n")).into_response(),
    };
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(error) => return (StatusCode::BAD_REQUEST, format!("a room is a WebSocket: {error}\n")).into_response(),
    };

    let visit: Arc<Visit> = request.extensions_mut().remove().expect("every request is part of a visit");
    let proxies = &shared.settings.trusted_proxy;
    if request.headers().contains_key(addresses::FORWARDED_FOR) && !addresses::is_proxy(visit.peer, proxies) {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| warn!("ignoring X-Forwarded-For; behind a proxy, set --trusted-proxy"));
    }
    let client = addresses::client(visit.peer, request.headers(), proxies);
    let upgrade = hyper::upgrade::on(&mut request);
    // The greeting or the refusal follows at once.
    visit.hold.next_write();

    match shared.admission.admit_client(client.into()) {
        Ok(pass) => tokio::spawn(async move {
            let _pass = pass;
            let Some(mut socket) = Box::pin(take_over(upgrade, &shared)).await else { return };
            connection::attend(&mut socket, arrival, &shared).await;
        }),
        Err(refusal) => tokio::spawn(turn_away(upgrade, refusal, arrival.ice.is_some(), visit, shared)),
    };
    response
}

/// The connection has no pass, so it goes on counting as the HTTP `_visit` until it has closed.
async fn turn_away(upgrade: OnUpgrade, refusal: Refusal, seated: bool, _visit: Arc<Visit>, shared: Arc<Shared>) {
    if let Some(mut socket) = take_over(upgrade, &shared).await {
        connection::refuse(&mut socket, Vec::new(), refusal, seated, &shared).await;
    }
}

/// Takes the bare stream back from hyper, which frees hyper's buffers.
async fn take_over(upgrade: OnUpgrade, shared: &Shared) -> Option<Socket> {
    let parts = upgrade.await.ok()?.downcast::<TokioIo<Wire>>().expect("HTTP is served on a Wire");
    Some(connection::open(parts.io.into_inner(), parts.read_buf.to_vec(), &shared.settings.limits).await)
}

/// The path is not percent-decoded: no valid code needs it, and a proxy that hashes on the code would see two
/// spellings of one room.
fn read_arrival(request: &Request, shared: &Shared) -> Result<Arrival, BadRequest> {
    let code: RoomCode = request.uri().path().strip_prefix(PREFIX).ok_or(BadRoomCode)?.parse()?;
    let (mut token, mut group_size) = (None, None);
    for (name, value) in form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes()) {
        match &*name {
            "token" => token = Some(value),
            "next" => {
                let size = value.parse().ok().filter(|size| (2..=ROOM_SIZE).contains(size));
                group_size = Some(size.ok_or(BadRequest::GroupSize)?);
            }
            _ => {}
        }
    }
    let (id, ice) = match token {
        None => (PeerId(Uuid::new_v4()), None),
        Some(token) => {
            let id = seat_id(&code, &token)?;
            let ice = ice::entry(&shared.settings, request.headers(), shared.stun_port, id);
            (id, Some(ice.ok_or(BadRequest::Host)?))
        }
    };
    Ok(Arrival { id, destination: Destination { code, group_size }, ice })
}

/// The same on every instance and in every release, or an upgrade would unseat everybody. It is a version 8
/// UUID, so it never equals the version 4 id of a plain client.
fn seat_id(code: &RoomCode, token: &str) -> Result<PeerId, BadRequest> {
    if !(16..=64).contains(&token.len()) || !token.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(BadRequest::Token);
    }
    let hash = Sha256::digest(format!("powderline-seat:{code}:{token}"));
    let bytes = *hash.first_chunk().expect("SHA-256 is longer than a UUID");
    Ok(PeerId(uuid::Builder::from_custom_bytes(bytes).into_uuid()))
}
