//! Takes the player's addresses out of WebRTC signals.
//!
//! A browser with a relay-only policy should have put none in. This makes sure of it, whatever the browser.

use matchbox_socket::PeerSignal;
use serde_json::Value;

/// The signal with no address in it but a TURN server's, or `None` if it has nothing else to say.
pub(super) fn signal(signal: PeerSignal) -> Option<PeerSignal> {
    match signal {
        PeerSignal::Offer(sdp) => Some(PeerSignal::Offer(description(&sdp))),
        PeerSignal::Answer(sdp) => Some(PeerSignal::Answer(description(&sdp))),
        PeerSignal::IceCandidate(json) => {
            let mut fields: Value = serde_json::from_str(&json).ok()?;
            let line = fields.get_mut("candidate")?;
            *line = relay_candidate(line.as_str()?)?.into();
            Some(PeerSignal::IceCandidate(fields.to_string()))
        }
    }
}

fn description(sdp: &str) -> String {
    sdp.lines().filter_map(description_line).map(|line| line + "\r\n").collect()
}

/// ICE makes no use of the origin, the connection line or the media port, and RFC 8839 gives these placeholders.
fn description_line(line: &str) -> Option<String> {
    let mut words: Vec<&str> = line.split(' ').collect();
    match (line.split_once('=')?, &mut words[..]) {
        (("o", _), [_, session, version, ..]) => Some(format!("o=- {session} {version} IN IP4 0.0.0.0")),
        (("c", _), _) => Some("c=IN IP4 0.0.0.0".into()),
        (("m", _), [_, port, ..]) => {
            *port = "9";
            Some(words.join(" "))
        }
        (("a", attribute), _) if attribute.starts_with("candidate:") => {
            Some(format!("a={}", relay_candidate(attribute)?))
        }
        (("a", attribute), _) if attribute.starts_with("rtcp:") || attribute.starts_with("remote-candidates:") => None,
        _ => Some(line.into()),
    }
}

/// A relay candidate, written again from only the fields that describe the TURN server.
///
/// The foundation may be a hash of the player's address, so the relayed port stands in for it. The grammar requires
/// a related address, and RFC 8839 gives this placeholder for it.
fn relay_candidate(candidate: &str) -> Option<String> {
    let words: Vec<&str> = candidate.split(' ').collect();
    let [_foundation, component, transport, priority, address, port, "typ", "relay", ..] = words[..] else {
        return None;
    };
    Some(format!(
        "candidate:{port} {component} {transport} {priority} {address} {port} typ relay raddr 0.0.0.0 rport 9"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMING_THE_PLAYER: [&str; 4] = [
        "candidate:1 1 udp 2122 198.51.100.2 5000 typ host",
        "candidate:2 1 udp 2122 0b1c2d3e.local 5000 typ host",
        "candidate:3 1 udp 1686 203.0.113.7 5000 typ srflx raddr 198.51.100.2 rport 5000",
        "candidate:4 1 udp 1686 2001:db8::7 5000 typ prflx raddr 2001:db8::7 rport 5000",
    ];
    const RELAY: &str = "candidate:98 1 udp 41 192.0.2.1 6000 typ relay raddr 203.0.113.7 rport 5000 network-id 1";
    const REDACTED: &str = "candidate:6000 1 udp 41 192.0.2.1 6000 typ relay raddr 0.0.0.0 rport 9";

    #[test]
    fn a_description_keeps_no_address_but_the_turn_servers() {
        let candidates = NAMING_THE_PLAYER.map(|candidate| format!("a={candidate}\r\n")).concat();
        let sdp = format!(
            "v=0\r\no=ann 12 2 IN IP4 198.51.100.2\r\nm=application 5000 UDP/DTLS/SCTP webrtc-datachannel\r\n\
             c=IN IP6 2001:db8::7\r\na=rtcp:5001 IN IP4 203.0.113.7\r\n{candidates}a={RELAY}\r\na=mid:0\r\n"
        );
        let expected = format!(
            "v=0\r\no=- 12 2 IN IP4 0.0.0.0\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n\
             c=IN IP4 0.0.0.0\r\na={REDACTED}\r\na=mid:0\r\n"
        );
        assert_eq!(signal(PeerSignal::Offer(sdp.clone())), Some(PeerSignal::Offer(expected.clone())));
        assert_eq!(signal(PeerSignal::Answer(sdp)), Some(PeerSignal::Answer(expected)));
    }

    #[test]
    fn only_relay_candidates_trickle() {
        let trickled = |line: &str| PeerSignal::IceCandidate(format!(r#"{{"candidate":"{line}","sdpMid":"0"}}"#));
        for candidate in NAMING_THE_PLAYER {
            assert_eq!(signal(trickled(candidate)), None);
        }
        assert_eq!(signal(trickled(RELAY)), Some(trickled(REDACTED)));
    }
}
