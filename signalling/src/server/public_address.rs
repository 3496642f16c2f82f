//! The address by which players know the server: its domain, and the link to its page.

use super::ice_servers::parse_authority;
use anyhow::{Context, Result, ensure};
use axum::http::{HeaderMap, header::HOST};
use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

pub const HTTPS_PORT: u16 = 443;
const FORWARDED_PROTO: &str = "x-forwarded-proto";
/// DNS's own limits.
const MAX_NAME_BYTES: usize = 253;
const MAX_LABEL_BYTES: usize = 63;

/// A name that a certificate can be issued for, in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain(String);

/// The address of the page, which ends with a slash. It holds no character that HTML or a header would need escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl FromStr for Domain {
    type Err = anyhow::Error;

    /// It may have been pasted from an address bar or a zone file.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        let name = text.trim_start_matches("https://").trim_start_matches("http://").trim_end_matches(['/', '.']);
        ensure!(name.parse::<IpAddr>().is_err(), "expected a name that points at this address, not the address");
        ensure!(name.is_ascii(), "expected the name's ASCII form, which begins with xn--");
        let is_label = |label: &str| {
            let is_plain = label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
            is_plain && (1..=MAX_LABEL_BYTES).contains(&label.len()) && label.trim_matches('-') == label
        };
        ensure!(
            name.len() <= MAX_NAME_BYTES && name.split('.').all(is_label),
            "expected one name such as games.example.org, with no port, path or wildcard"
        );
        Ok(Self(name.into()))
    }
}

impl FromStr for PublicUrl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or_default();
        let scheme = scheme.to_ascii_lowercase();
        ensure!(scheme == "https" || scheme == "http", "expected https:// or http:// first");
        let rest = rest.trim_end_matches('/');
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        parse_authority(host).ok().context("expected a host name or address, and perhaps a port")?;
        let is_plain = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/.-_~%".contains(&byte));
        ensure!(is_plain, "expected a plain path, with no query");
        Ok(Self(format!("{scheme}://{rest}/")))
    }
}

impl PublicUrl {
    pub(super) fn of_domain(domain: &Domain, port: u16) -> Self {
        Self(if port == HTTPS_PORT { format!("https://{domain}/") } else { format!("https://{domain}:{port}/") })
    }

    /// The address that a request says it came to, if that is only a host and a port.
    ///
    /// Anybody can write these headers, so the result is fit only for the answer to that same request.
    pub(super) fn of_request(headers: &HeaderMap) -> Option<Self> {
        let host = parse_authority(headers.get(HOST)?.to_str().ok()?).ok()?;
        // Of several proxies, the first is the one that the browser spoke to.
        let is_https = headers.get(FORWARDED_PROTO).is_some_and(|schemes| schemes.as_bytes().starts_with(b"https"));
        let scheme = if is_https { "https" } else { "http" };
        (host.as_str().len() <= MAX_NAME_BYTES).then(|| Self(format!("{scheme}://{host}/")))
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
