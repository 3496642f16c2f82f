//! What either protocol gets from a router, and why it may get nothing.

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::time::Duration;

/// What is asked for. A game that is killed or crashes leaves its port open for this long at most.
pub const LEASE_SECONDS: u32 = 600;

/// One port, forwarded over TCP for the page and the rooms and, if the router will, over UDP for STUN. Dropping it
/// closes both.
pub trait Lease {
    fn outside(&self) -> SocketAddrV4;

    /// How long it lasts from its last renewal.
    fn lifetime(&self) -> Duration;

    /// The outside address may be another afterwards.
    fn renew(&mut self) -> Result<(), Trouble>;
}

/// Why there is no lease. The later in this list, the more it tells.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    Unanswered,
    Refused,
    /// The router's own outside address is not a public one. It is given, if the router has told it.
    SecondNat(Option<Ipv4Addr>),
    NoNetwork,
    /// The computer's own address is this public one.
    NoNat(Ipv4Addr),
    /// The server does not listen on this address, by which the router knows the computer.
    NotListening(Ipv4Addr),
}

impl Trouble {
    /// What has gone wrong, and what else to do. The server listens on `port`.
    pub fn advice(&self, port: u16) -> String {
        const ELSEWHERE: &str = "let a friend host, or meet on a public Powderline server";
        let by_hand = format!("forward port {port} (TCP and UDP) to this computer by hand, or {ELSEWHERE}");
        match self {
            Self::Unanswered => {
                format!("No router answered. Turn on UPnP or NAT-PMP in its settings and try again, {by_hand}.")
            }
            Self::Refused => {
                format!("Your router refused to open port {port}. Allow this computer to in its settings, {by_hand}.")
            }
            Self::SecondNat(address) => {
                let known = address.map(|address| format!(" (it has {address})")).unwrap_or_default();
                format!(
                    "Your router has no public address{known}: it is behind your provider's NAT or another router, or \
                     is offline. No port on it can be reached from outside, so {ELSEWHERE}."
                )
            }
            Self::NoNetwork => "This computer has no route to the internet over IPv4. Check its connection.".into(),
            Self::NoNat(address) => format!(
                "This computer has a public address, {address}, so there is no router to ask. Friends reach it there \
                 if its firewall lets port {port} in, over TCP and UDP."
            ),
            Self::NotListening(address) => {
                format!(
                    "The server does not listen on {address}, where the router would send friends. Leave --listen out."
                )
            }
        }
    }
}

/// The address that a router says it has, if friends could reach that.
pub fn public_address(told: IpAddr) -> Result<Ipv4Addr, Trouble> {
    match told.to_canonical() {
        IpAddr::V4(address) if is_public(address) => Ok(address),
        IpAddr::V4(address) if !address.is_unspecified() => Err(Trouble::SecondNat(Some(address))),
        _ => Err(Trouble::SecondNat(None)),
    }
}

/// Whether it is outside every range that a NAT hands out.
pub fn is_public(address: Ipv4Addr) -> bool {
    // In order: "this network", carriers' shared space (RFC 6598), DS-Lite and 464XLAT (RFC 7335), the benchmarking
    // range that some VPNs borrow, and multicast with all that lies above it.
    let is_special = matches!(
        address.octets(),
        [0, ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18..=19, ..] | [224..=255, ..]
    );
    !(is_special || address.is_private() || address.is_loopback() || address.is_link_local())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_router_with_an_address_from_another_nat_is_known_by_it() {
        let judged = |text: &str| public_address(text.parse().unwrap());
        for text in ["100.64.0.1", "100.127.255.254", "10.1.2.3", "172.31.0.9", "192.168.0.2", "192.0.0.2"] {
            assert_eq!(judged(text), Err(Trouble::SecondNat(text.parse().ok())));
        }
        assert_eq!(judged("0.0.0.0"), Err(Trouble::SecondNat(None)));
        for text in ["100.63.255.255", "100.128.0.0", "172.32.0.1", "203.0.113.7"] {
            assert_eq!(judged(text).ok(), text.parse().ok());
        }
        assert_eq!(judged("::ffff:203.0.113.7"), Ok(Ipv4Addr::new(203, 0, 113, 7)));
    }
}
