//! The ICE entry that comes with a seat: our own STUN, and credentials for a TURN server that shares our secret.

use super::limits::seconds;
use super::settings::Settings;
use crate::protocol::{Ice, PeerId};
use anyhow::{Context, Result, ensure};
use axum::http::{HeaderMap, header::HOST, uri::Authority};
use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha1::Sha1;
use std::time::SystemTime;

/// The entry for the client `id`. `None` if it did not say which host it came to, and no setting does.
pub fn entry(settings: &Settings, headers: &HeaderMap, stun_port: u16, id: PeerId) -> Option<Ice> {
    let stun = match &settings.stun_address {
        Some(address) => format!("stun:{address}"),
        None => {
            let requested = parse_authority(headers.get(HOST)?.to_str().ok()?).ok()?;
            let port = requested.port_u16().filter(|_| settings.is_inside_game).unwrap_or(stun_port);
            format!("stun:{}:{port}", requested.host())
        }
    };
    let mut ice = Ice { urls: vec![stun], ..Ice::default() };
    if let Some(secret) = &settings.turn_secret {
        // coturn's `use-auth-secret`: the name starts with its own expiry, and the password signs the name.
        let expiry = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + seconds(settings.turn_lifetime);
        let username = format!("{}:{id}", expiry.as_secs());
        let signer = Hmac::<Sha1>::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length");
        ice.credential = Some(BASE64_STANDARD.encode(signer.chain_update(&username).finalize().into_bytes()));
        ice.username = Some(username);
        ice.urls.extend(settings.turn_urls().map(str::to_owned));
    }
    Some(ice)
}

/// The port is required: without one a browser would try 3478, where we do not listen.
pub fn check_stun_address(address: &str) -> Result<()> {
    ensure!(parse_authority(address)?.port().is_some(), "expected HOST:PORT, with the port");
    Ok(())
}

/// A browser refuses the whole entry over one malformed URL, so a typing error here would stop every race.
pub fn check_turn_url(url: &str) -> Result<()> {
    let rest = url.strip_prefix("turn:").or(url.strip_prefix("turns:")).context("expected turn: or turns: first")?;
    let (address, query) = rest.split_once('?').unwrap_or((rest, "transport=udp"));
    ensure!(matches!(query, "transport=udp" | "transport=tcp"), "expected ?transport=udp or ?transport=tcp");
    parse_authority(address).map(drop)
}

/// Reads `HOST` or `HOST:PORT`, and nothing else that a URL may hold there.
pub fn parse_authority(text: &str) -> Result<Authority> {
    let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte));
    let authority = text.parse::<Authority>().ok().filter(|authority| plain && !authority.host().is_empty());
    let authority = authority.context("expected a host name or address, with no slashes")?;
    let has_port = authority.host().len() < text.len();
    ensure!(!has_port || authority.port_u16().is_some_and(|port| port > 0), "expected a port from 1 to 65535");
    Ok(authority)
}
