//! Finds the router in this computer's table of routes. It sends nothing.

use super::lease::{Trouble, is_public};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};

pub struct HomeNetwork {
    pub gateway: Ipv4Addr,
    /// Where the router can reach the server.
    pub inside: SocketAddrV4,
}

impl HomeNetwork {
    /// That through which the server listening at `server` reaches the internet.
    pub fn find(server: SocketAddr) -> Result<Self, Trouble> {
        let gateway = default_gateway().ok_or(Trouble::NoNetwork)?;
        let address = own_address_towards(gateway).ok_or(Trouble::NoNetwork)?;
        if !server.ip().is_unspecified() && server.ip() != address {
            return Err(Trouble::NotListening(address));
        }
        if is_public(address) {
            return Err(Trouble::NoNat(address));
        }
        Ok(Self { gateway, inside: SocketAddrV4::new(address, server.port()) })
    }
}

/// Connecting a UDP socket only has the system choose a route.
fn own_address_towards(gateway: Ipv4Addr) -> Option<Ipv4Addr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((gateway, crab_nat::GATEWAY_PORT)).ok()?;
    match socket.local_addr().ok()? {
        SocketAddr::V4(address) => Some(*address.ip()),
        SocketAddr::V6(_) => None,
    }
}

#[cfg(not(target_os = "linux"))]
fn default_gateway() -> Option<Ipv4Addr> {
    netdev::default_gateway().ok()?.ipv4.first().copied()
}

/// Linux has the table as text, which spares building a netlink stack.
#[cfg(target_os = "linux")]
fn default_gateway() -> Option<Ipv4Addr> {
    gateway_in(&std::fs::read_to_string("/proc/net/route").ok()?)
}

/// The gateway of the default route with the lowest metric. Addresses are in hex, in the machine's own byte order.
#[cfg(target_os = "linux")]
fn gateway_in(table: &str) -> Option<Ipv4Addr> {
    let default_route = |line: &str| {
        let columns: Vec<&str> = line.split_whitespace().collect();
        let [_, "00000000", gateway, _, _, _, metric, "00000000", ..] = columns[..] else { return None };
        let gateway = Ipv4Addr::from(u32::from_str_radix(gateway, 16).ok()?.to_ne_bytes());
        (!gateway.is_unspecified()).then_some((metric.parse::<u32>().ok()?, gateway))
    };
    table.lines().filter_map(default_route).min().map(|(_, gateway)| gateway)
}

#[cfg(all(test, target_os = "linux", target_endian = "little"))]
mod tests {
    use super::*;

    #[test]
    fn the_gateway_is_that_of_the_cheapest_default_route() {
        let table = "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT\n\
                     tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0\n\
                     wlan0 00000000 0100000A 0003 0 0 600 00000000 0 0 0\n\
                     eth0 00000000 0101A8C0 0003 0 0 100 00000000 0 0 0\n\
                     eth0 0001A8C0 00000000 0001 0 0 100 00FFFFFF 0 0 0\n";
        assert_eq!(gateway_in(table), Some(Ipv4Addr::new(192, 168, 1, 1)));
        assert_eq!(gateway_in(table.lines().last().unwrap()), None);
    }
}
