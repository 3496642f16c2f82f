//! The ICE candidates that a desktop sends.

use matchbox_socket::PeerSignal;
use serde_json::Value;
use std::net::{IpAddr, Ipv4Addr};

/// RFC 8445's priority for a server-reflexive candidate of the first component, with the highest local preference.
const REFLEXIVE_PRIORITY: u32 = (100 << 24) + (65_535 << 8) + 255;

/// webrtc-rs gives each candidate an empty `sdpMid`. By the standard, a browser must refuse one that names no section
/// of the description, and goes by `sdpMLineIndex` only if it is null. Chromium and Firefox let it pass.
pub fn without_empty_mid(signal: PeerSignal) -> PeerSignal {
    match signal {
        PeerSignal::IceCandidate(json) => PeerSignal::IceCandidate(json.replace(r#""sdpMid":"""#, r#""sdpMid":null"#)),
        description => description,
    }
}

/// If `signal` is our candidate at `inside`, the same one at the router's `outside` address.
///
/// A game that is its own server asks itself by STUN, and so never learns how it looks from outside. Most routers keep
/// a flow's port number, which makes this a good guess. A wrong one only fails its check.
pub fn seen_from_outside(signal: &PeerSignal, inside: Ipv4Addr, outside: Ipv4Addr) -> Option<PeerSignal> {
    let PeerSignal::IceCandidate(json) = signal else { return None };
    let mut fields: Value = serde_json::from_str(json).ok()?;
    let line = fields.get_mut("candidate")?;
    let words: Vec<&str> = line.as_str()?.split(' ').collect();
    let [_foundation, component, "udp", _priority, address, port, "typ", "host", ..] = words[..] else { return None };
    if address.parse() != Ok(IpAddr::V4(inside)) {
        return None;
    }
    let route = format!("{outside} {port} typ srflx raddr {inside} rport {port}");
    *line = format!("candidate:outside {component} udp {REFLEXIVE_PRIORITY} {route}").into();
    Some(PeerSignal::IceCandidate(fields.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trickled(line: &str, mid: &str) -> PeerSignal {
        PeerSignal::IceCandidate(format!(r#"{{"candidate":"candidate:{line}","sdpMid":{mid}}}"#))
    }

    #[test]
    fn only_an_empty_mid_becomes_null() {
        let line = "1 1 udp 2130706431 192.168.1.2 5000 typ host";
        assert_eq!(without_empty_mid(trickled(line, r#""""#)), trickled(line, "null"));
        assert_eq!(without_empty_mid(trickled(line, r#""0""#)), trickled(line, r#""0""#));
    }

    #[test]
    fn only_the_candidate_behind_the_router_has_an_outside_twin() {
        let twin = |line| seen_from_outside(&trickled(line, "null"), [192, 168, 1, 2].into(), [203, 0, 113, 7].into());
        let expected = "outside 1 udp 1694498815 203.0.113.7 5000 typ srflx raddr 192.168.1.2 rport 5000";
        assert_eq!(twin("1 1 udp 2130706431 192.168.1.2 5000 typ host"), Some(trickled(expected, "null")));
        assert_eq!(twin("2 1 udp 2130706431 172.17.0.1 5001 typ host"), None);
        assert_eq!(twin("3 1 udp 1694498815 192.168.1.2 5000 typ srflx raddr 192.168.1.2 rport 5000"), None);
    }
}
