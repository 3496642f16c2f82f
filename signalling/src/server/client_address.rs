//! Decides which address a client's use is counted against.

use anyhow::{Result, bail};
use axum::http::HeaderMap;
use ipnet::IpNet;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

pub const FORWARDED_FOR: &str = "x-forwarded-for";
/// The part of an IPv6 address that names its /64.
const IPV6_NETWORK_MASK: u128 = u128::MAX << 64;

/// What the limits count by: an IPv4 address, or an IPv6 /64, since a household can use any address in its /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AddressKey(IpAddr);

/// The networks whose `X-Forwarded-For` header is believed.
pub struct TrustedProxies(Vec<IpNet>);

impl From<IpAddr> for AddressKey {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & IPV6_NETWORK_MASK).into(),
            address => address,
        })
    }
}

impl TrustedProxies {
    /// Each item is a network, such as `10.0.0.0/8`, or one address.
    pub fn parse<'a>(items: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut networks = Vec::new();
        for item in items {
            let Ok(network) = item.parse().or_else(|_| item.parse::<IpAddr>().map(IpNet::from)) else {
                bail!("--trusted-proxy {item}: expected an address such as 127.0.0.1, or a network such as 10.0.0.0/8");
            };
            networks.push(network);
        }
        Ok(Self(networks))
    }

    pub fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }

    /// The client behind a request that arrived from `peer`.
    ///
    /// Each proxy appends the address that it heard from, and the client writes whatever comes before. So the
    /// header is read from the right, and only for as long as the one who vouches is trusted.
    pub fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> AddressKey {
        let lines = headers.get_all(FORWARDED_FOR).iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut client = peer;
        while self.contains(client) {
            match hops.next().and_then(parse_hop) {
                Some(hop) => client = hop,
                None => break,
            }
        }
        client.into()
    }
}

/// Some load balancers add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|address| address.ip())).ok()
}
