//! Takes one port number over both TCP and UDP, and finds the addresses at which it can be reached.

use anyhow::{Context, Result};
use socket2::{Domain, Socket, Type};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};

/// Connections that the kernel holds until we accept them: after a restart, everybody comes back at once.
const LISTEN_BACKLOG: i32 = 4096;
/// With port 0, the number that TCP is given may be taken over UDP.
const BIND_ATTEMPTS: usize = 16;
/// The most that the kernel holds, unsent, for one client.
#[cfg(target_os = "linux")]
const MAX_UNSENT_BYTES: u32 = 64 * 1024;

/// The server's two sockets, neither of which blocks.
pub struct Listeners {
    pub tcp: TcpListener,
    pub udp: UdpSocket,
    pub address: SocketAddr,
}

impl Listeners {
    /// STUN takes the address that HTTP was given, unless it has one of its own.
    pub fn bind(http: SocketAddr, stun: Option<SocketAddr>) -> Result<Self> {
        let mut attempts_left = if http.port() == 0 && stun.is_none() { BIND_ATTEMPTS } else { 1 };
        loop {
            let tcp = listen("--listen", http)?;
            let address = tcp.local_addr()?;
            let udp_address = stun.unwrap_or(address);
            attempts_left -= 1;
            match bind_udp(udp_address) {
                Ok(udp) => return Ok(Self { tcp, udp, address }),
                Err(error) if error.kind() == io::ErrorKind::AddrInUse && attempts_left > 0 => {}
                Err(error) => {
                    let flag = if stun.is_some() { "--stun-listen" } else { "--listen" };
                    return Err(error).context(format!("{flag} {udp_address}: cannot take the UDP port, for STUN"));
                }
            }
        }
    }

    /// Loopback first, then the LAN, with the ranges that home routers hand out ahead of those of containers.
    pub fn reachable_at(&self) -> Vec<SocketAddr> {
        if !self.address.ip().is_unspecified() {
            return vec![self.address];
        }
        let mut lan: Vec<Ipv4Addr> = if_addrs::get_if_addrs()
            .unwrap_or_default()
            .iter()
            .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
            .filter(|interface| interface.oper_status != if_addrs::IfOperStatus::Down)
            .filter_map(|interface| match interface.ip() {
                IpAddr::V4(ip) => Some(ip),
                IpAddr::V6(_) => None,
            })
            .collect();
        lan.sort_by_key(|ip| {
            let is_home_range = matches!(ip.octets(), [192, 168, ..]);
            (!is_home_range, !ip.is_private(), *ip)
        });
        lan.dedup();
        [Ipv4Addr::LOCALHOST].into_iter().chain(lan).map(|ip| (ip, self.address.port()).into()).collect()
    }
}

/// Every address of this machine: of both families if it has IPv6, and otherwise of IPv4.
pub fn every_address(port: u16) -> SocketAddr {
    let both = SocketAddr::from((Ipv6Addr::UNSPECIFIED, 0));
    SocketAddr::new(if bind_udp(both).is_ok() { both.ip() } else { Ipv4Addr::UNSPECIFIED.into() }, port)
}

/// Takes the TCP port that `flag` names.
pub fn listen(flag: &str, address: SocketAddr) -> Result<TcpListener> {
    bind_tcp(address).map_err(|error| {
        let is_privileged = error.kind() == io::ErrorKind::PermissionDenied;
        let advice = if is_privileged { ", which may need root or CAP_NET_BIND_SERVICE" } else { "" };
        anyhow::Error::new(error).context(format!("{flag} {address}: cannot take the TCP port{advice}"))
    })
}

fn bind_tcp(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = open(address, Type::STREAM)?;
    // A restart must not wait for the old connections to leave TIME_WAIT. On Windows it does not, and this
    // option would let another program take the port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    // Accepted sockets inherit this. Without it the kernel holds megabytes for a client that does not read,
    // on top of the queue that we bound. A kernel that lacks the option is no reason not to start.
    #[cfg(target_os = "linux")]
    let _ = socket.set_tcp_notsent_lowat(MAX_UNSENT_BYTES);
    socket.bind(&address.into())?;
    socket.listen(LISTEN_BACKLOG)?;
    Ok(socket.into())
}

fn bind_udp(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = open(address, Type::DGRAM)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

fn open(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        // So that `[::]` means both families on every system.
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    Ok(socket)
}
