//! `/room/CODE`: reads a request to join, gives the client an id, and turns its connection into a WebSocket.

use super::admission::JoinKind;
use super::client_address::FORWARDED_FOR;
use super::coalescing_stream::CoalescingStream;
use super::http::HttpConnection;
use super::rooms::{JoinRequest, RoomKey};
use super::websocket::{self, Socket};
use super::{ServerState, ice_servers};
use crate::protocol::{BadRoomCode, PeerId, ROOM_SIZE, Refusal, RoomCode};
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use sha2::{Digest, Sha256};
use std::ops::RangeInclusive;
use std::sync::{Arc, Once};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::warn;
use uuid::Uuid;

pub const PATH_PREFIX: &str = "/room/";
const TOKEN_LENGTHS: RangeInclusive<usize> = 16..=64;
const GROUP_SIZES: RangeInclusive<usize> = 2..=ROOM_SIZE;

/// Why a request is not one for a room. These are a programmer's mistakes, so they are plain HTTP errors.
#[derive(Debug, thiserror::Error)]
enum BadRequest {
    #[error(transparent)]
    Code(#[from] BadRoomCode),
    #[error("a token is {} to {} letters or digits", TOKEN_LENGTHS.start(), TOKEN_LENGTHS.end())]
    Token,
    #[error("next is a number from {} to {}", GROUP_SIZES.start(), GROUP_SIZES.end())]
    GroupSize,
    #[error("the Host header does not name a host")]
    Host,
}

/// Answers a request for a room. A refusal comes after the upgrade, since a page cannot read an HTTP error.
pub async fn upgrade_to_websocket(State(state): State<Arc<ServerState>>, mut request: Request) -> Response {
    let join = match parse_request(&request, &state) {
        Ok(join) => Box::new(join),
        Err(error) => return (StatusCode::BAD_REQUEST, format!("{error}\n")).into_response(),
    };
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(error) => return (StatusCode::BAD_REQUEST, format!("a room is a WebSocket: {error}\n")).into_response(),
    };

    let connection: Arc<HttpConnection> = request.extensions_mut().remove().expect("every request has a connection");
    if request.headers().contains_key(FORWARDED_FOR) && !state.trusted_proxies.contains(connection.peer) {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| warn!("ignoring X-Forwarded-For; behind a proxy, set --trusted-proxy"));
    }
    let address = state.trusted_proxies.client_address(connection.peer, request.headers());
    let kind = if state.disconnected_seats.contains(join.id) { JoinKind::Rejoin } else { JoinKind::New };
    let upgrade = hyper::upgrade::on(&mut request);
    // The greeting or the refusal follows at once.
    connection.write_deferral.defer_next_write();

    match state.admission.admit_websocket(address, kind) {
        Ok(permit) => tokio::spawn(async move {
            let _permit = permit;
            let Some(mut socket) = Box::pin(finish_upgrade(upgrade, &state)).await else { return };
            websocket::serve(&mut socket, join, &state).await;
        }),
        Err(refusal) => tokio::spawn(refuse_after_upgrade(upgrade, refusal, join.wants_seat(), connection, state)),
    };
    response
}

/// The client has no WebSocket permit, so it goes on counting as the HTTP `_connection` until it has closed.
async fn refuse_after_upgrade(
    upgrade: OnUpgrade,
    refusal: Refusal,
    seated: bool,
    _connection: Arc<HttpConnection>,
    state: Arc<ServerState>,
) {
    if let Some(mut socket) = finish_upgrade(upgrade, &state).await {
        websocket::refuse(&mut socket, Vec::new(), refusal, seated, &state).await;
    }
}

/// Takes the bare stream back from hyper, which frees hyper's buffers.
async fn finish_upgrade(upgrade: OnUpgrade, state: &ServerState) -> Option<Socket> {
    let upgraded = upgrade.await.ok()?;
    let parts = upgraded.downcast::<TokioIo<CoalescingStream>>().expect("HTTP is served on this type of stream");
    Some(websocket::open(parts.io.into_inner(), parts.read_buf.to_vec(), &state.settings.limits).await)
}

/// The path is not percent-decoded: no valid code needs it, and a proxy that hashes on the code would see two
/// spellings of one room.
fn parse_request(request: &Request, state: &ServerState) -> Result<JoinRequest, BadRequest> {
    let code: RoomCode = request.uri().path().strip_prefix(PATH_PREFIX).ok_or(BadRoomCode)?.parse()?;
    let mut token = None;
    let mut group_size = None;
    for (name, value) in form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes()) {
        match &*name {
            "token" => token = Some(value),
            "next" => {
                let size = value.parse().ok().filter(|size| GROUP_SIZES.contains(size));
                group_size = Some(size.ok_or(BadRequest::GroupSize)?);
            }
            _ => {}
        }
    }
    let room = RoomKey { code, group_size };
    let Some(token) = token else {
        return Ok(JoinRequest { id: PeerId(Uuid::new_v4()), room, ice: None });
    };
    let id = seat_id(&room.code, &token)?;
    let ice = ice_servers::entry(&state.settings, request.headers(), state.stun_port, id).ok_or(BadRequest::Host)?;
    Ok(JoinRequest { id, room, ice: Some(ice) })
}

/// The same on every instance and in every release, or an upgrade would unseat everybody. It is a version 8
/// UUID, so it never equals the version 4 id of a plain client.
fn seat_id(code: &RoomCode, token: &str) -> Result<PeerId, BadRequest> {
    if !TOKEN_LENGTHS.contains(&token.len()) || !token.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(BadRequest::Token);
    }
    let hash = Sha256::digest(format!("powderline-seat:{code}:{token}"));
    let bytes = *hash.first_chunk().expect("SHA-256 is longer than a UUID");
    Ok(PeerId(uuid::Builder::from_custom_bytes(bytes).into_uuid()))
}
