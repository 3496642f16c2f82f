//! Asks the gateway by PCP (RFC 6887), or else by NAT-PMP (RFC 6886).

use super::gateway::HomeNetwork;
use super::lease::{LEASE_SECONDS, Lease, Trouble, public_address};
use crab_nat::InternetProtocol::{Tcp, Udp};
use crab_nat::{
    GatewayAddress, MappingFailure, PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp, pcp,
};
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::num::NonZeroU16;
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};

/// Three tries in 1.75 s. The RFCs would go on for minutes, and a player is waiting.
const TIMEOUTS: TimeoutConfig =
    TimeoutConfig { initial_timeout: Duration::from_millis(250), max_retries: 2, max_retry_timeout: None };

struct PcpLease {
    /// The library's calls are asynchronous.
    runtime: Runtime,
    address: Ipv4Addr,
    tcp: PortMapping,
    udp: Option<PortMapping>,
}

pub fn ask(home: &HomeNetwork) -> Result<Box<dyn Lease>, Trouble> {
    let runtime = Builder::new_current_thread().enable_all().build().map_err(|_| Trouble::Unanswered)?;
    let port = NonZeroU16::new(home.inside.port()).expect("a server that listens has a port");
    let gateway = home.gateway.into();
    let options = |outside_port| PortMappingOptions {
        external_port: Some(outside_port),
        lifetime_seconds: Some(LEASE_SECONDS),
        timeout_config: Some(TIMEOUTS),
    };
    // The library turns to NAT-PMP by itself if the router says that it knows only that.
    let by_pcp = |protocol, outside_port| {
        PortMapping::new(gateway, IpAddr::V4(*home.inside.ip()), protocol, port, options(outside_port))
    };
    let by_nat_pmp = async |protocol, outside_port| {
        natpmp::port_mapping(gateway, protocol, port, options(outside_port)).await.map_err(MappingFailure::from)
    };
    let tcp = match runtime.block_on(by_pcp(Tcp, port)) {
        // An older router may ignore PCP instead, or answer it with nonsense.
        Err(MappingFailure::Pcp(pcp::Failure::Timeout | pcp::Failure::InvalidResponse(_))) => {
            runtime.block_on(by_nat_pmp(Tcp, port))
        }
        outcome => outcome,
    };

    let tcp = tcp.map_err(|failure| match trouble(failure) {
        // A router behind another may only say that it has no resources. Its address tells the real cause.
        Trouble::Refused => match outside_address(&runtime, gateway) {
            Err(cause @ Trouble::SecondNat(_)) => cause,
            _ => Trouble::Refused,
        },
        other => other,
    })?;

    // From here on, a failure drops the lease, which closes the port again.
    let mut lease = PcpLease { runtime, address: Ipv4Addr::UNSPECIFIED, tcp, udp: None };
    lease.learn_address()?;
    let outside_port = lease.tcp.external_port();
    lease.udp = match lease.tcp.mapping_type() {
        PortMappingType::Pcp { .. } => lease.runtime.block_on(by_pcp(Udp, outside_port)).ok(),
        PortMappingType::NatPmp => lease.runtime.block_on(by_nat_pmp(Udp, outside_port)).ok(),
    };
    Ok(Box::new(lease))
}

impl PcpLease {
    /// PCP's answer holds the outside address, while NAT-PMP must be asked for it.
    fn learn_address(&mut self) -> Result<(), Trouble> {
        self.address = match self.tcp.mapping_type() {
            PortMappingType::Pcp { external_ip, .. } => public_address(external_ip)?,
            PortMappingType::NatPmp => outside_address(&self.runtime, self.tcp.gateway())?,
        };
        Ok(())
    }
}

impl Lease for PcpLease {
    fn outside(&self) -> SocketAddrV4 {
        SocketAddrV4::new(self.address, self.tcp.external_port().get())
    }

    fn lifetime(&self) -> Duration {
        Duration::from_secs(self.tcp.lifetime().into())
    }

    fn renew(&mut self) -> Result<(), Trouble> {
        self.runtime.block_on(self.tcp.renew()).map_err(trouble)?;
        if let Some(udp) = &mut self.udp {
            let _ = self.runtime.block_on(udp.renew());
        }
        self.learn_address()
    }
}

impl Drop for PcpLease {
    fn drop(&mut self) {
        for mapping in [Some(self.tcp.clone()), self.udp.take()].into_iter().flatten() {
            // If the router does not hear this, the lease runs out by itself.
            let _ = self.runtime.block_on(mapping.try_drop());
        }
    }
}

fn outside_address(runtime: &Runtime, gateway: GatewayAddress) -> Result<Ipv4Addr, Trouble> {
    let told = runtime.block_on(natpmp::external_address(gateway, Some(TIMEOUTS)));
    public_address(told.map_err(|failure| trouble(failure.into()))?.into())
}

fn trouble(failure: MappingFailure) -> Trouble {
    use MappingFailure::{NatPmp, Pcp};
    match failure {
        Pcp(pcp::Failure::Socket(_) | pcp::Failure::Timeout)
        | NatPmp(natpmp::Failure::Socket(_) | natpmp::Failure::Timeout) => Trouble::Unanswered,
        // Both RFCs have a router with no outside address say this.
        Pcp(pcp::Failure::NetworkFailure(_)) | NatPmp(natpmp::Failure::NetworkFailure) => Trouble::SecondNat(None),
        _ => Trouble::Refused,
    }
}
