//! Finds a UPnP internet gateway by multicast, and asks it.

use super::gateway::HomeNetwork;
use super::lease::{LEASE_SECONDS, Lease, Trouble, public_address};
use crate::random_u64;
use igd_next::PortMappingProtocol::{TCP, UDP};
use igd_next::{AddPortError, Gateway, GetExternalIpError, PortMappingProtocol, RequestError, SearchOptions};
use std::net::{Ipv4Addr, SocketAddrV4};
use std::ops::Range;
use std::time::Duration;

/// The search lets a router wait up to 3 s before it answers.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(4);
/// What the router's own pages call the mapping.
const DESCRIPTION: &str = "Powderline";
/// If another computer at home has the server's port number, this many others are tried, from this range.
const OTHER_PORT_TRIES: usize = 4;
const OTHER_PORTS: Range<u16> = 20_000..30_000;
/// The lease of a router that cannot time one. It lasts until it is removed.
const PERMANENT: u32 = 0;

struct UpnpLease {
    gateway: Gateway,
    inside: SocketAddrV4,
    outside: SocketAddrV4,
    seconds: u32,
    /// Only these are removed: under another protocol, the same number may be another program's.
    mapped: Vec<PortMappingProtocol>,
}

pub fn ask(home: &HomeNetwork) -> Result<Box<dyn Lease>, Trouble> {
    let mut search = SearchOptions::default();
    // The multicast then leaves by the router's own network.
    search.bind_addr = (*home.inside.ip(), 0).into();
    search.timeout = Some(SEARCH_TIMEOUT);
    let gateway = igd_next::search_gateway(search).map_err(|_| Trouble::Unanswered)?;
    let outside = SocketAddrV4::new(outside_address(&gateway)?, home.inside.port());
    let mut lease = UpnpLease { gateway, inside: home.inside, outside, seconds: LEASE_SECONDS, mapped: Vec::new() };

    let mut outcome = lease.map(TCP);
    for _ in 0..OTHER_PORT_TRIES {
        if matches!(outcome, Err(AddPortError::PortInUse)) {
            lease.outside.set_port(OTHER_PORTS.start + (random_u64() % OTHER_PORTS.len() as u64) as u16);
            outcome = lease.map(TCP);
        }
    }
    outcome.map_err(trouble)?;
    let _ = lease.map(UDP);
    Ok(Box::new(lease))
}

impl UpnpLease {
    /// Adding a mapping that is already ours renews it.
    fn map(&mut self, protocol: PortMappingProtocol) -> Result<(), AddPortError> {
        let add =
            |seconds| self.gateway.add_port(protocol, self.outside.port(), self.inside.into(), seconds, DESCRIPTION);
        match add(self.seconds) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => {
                add(PERMANENT)?;
                self.seconds = PERMANENT;
            }
            outcome => outcome?,
        }
        if !self.mapped.contains(&protocol) {
            self.mapped.push(protocol);
        }
        Ok(())
    }
}

impl Lease for UpnpLease {
    fn outside(&self) -> SocketAddrV4 {
        self.outside
    }

    fn lifetime(&self) -> Duration {
        if self.seconds == PERMANENT { Duration::MAX } else { Duration::from_secs(self.seconds.into()) }
    }

    fn renew(&mut self) -> Result<(), Trouble> {
        self.outside.set_ip(outside_address(&self.gateway)?);
        self.map(TCP).map_err(trouble)?;
        let _ = self.map(UDP);
        Ok(())
    }
}

impl Drop for UpnpLease {
    fn drop(&mut self) {
        for &protocol in &self.mapped {
            let _ = self.gateway.remove_port(protocol, self.outside.port());
        }
    }
}

fn outside_address(gateway: &Gateway) -> Result<Ipv4Addr, Trouble> {
    match gateway.get_external_ip() {
        Ok(told) => public_address(told),
        Err(GetExternalIpError::ActionNotAuthorized) => Err(Trouble::Refused),
        // A router whose own address is private may answer with an empty one, or with a fault.
        Err(GetExternalIpError::RequestError(RequestError::InvalidResponse(_) | RequestError::ErrorCode(..))) => {
            Err(Trouble::SecondNat(None))
        }
        Err(GetExternalIpError::RequestError(_)) => Err(Trouble::Unanswered),
    }
}

fn trouble(error: AddPortError) -> Trouble {
    match error {
        AddPortError::RequestError(RequestError::AttoHttpError(_) | RequestError::IoError(_)) => Trouble::Unanswered,
        _ => Trouble::Refused,
    }
}
