//! A signalling server in memory, which relays every packet at once.

use crate::SITE;
use powderline_net::{Millis, Outgoing, PlayerId, Route};
use powderline_ports::{InternetAccess, Invite, Link, LinkError, LinkEvent, Network, Privacy, Site};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Where a server inside the game is said to be.
const HOSTED_SITE: &str = "http://192.168.1.20:3536/";
/// Where the router forwards to it from.
const OUTSIDE_SITE: &str = "http://203.0.113.7:3536/";
/// The router answers after this many updates.
const UPDATES_TO_OPEN: u32 = 40;
/// A link tries for this many updates before it is seated, or gives up.
const UPDATES_TO_CONNECT: u32 = 3;

/// An attempt to enter a room.
#[derive(Clone, Debug)]
pub struct Connection {
    pub invite: Invite,
    pub privacy: Privacy,
}

#[derive(Default)]
pub struct Server {
    /// By room, what each seated player has still to receive.
    rooms: BTreeMap<String, BTreeMap<PlayerId, Vec<LinkEvent>>>,
    arrivals: u64,
}

/// One player's way to the server.
#[derive(Clone)]
pub struct MemoryNetwork {
    server: Rc<RefCell<Server>>,
    id: PlayerId,
    pub state: Rc<RefCell<NetworkState>>,
}

#[derive(Default)]
pub struct NetworkState {
    pub offline: bool,
    pub is_hosting: bool,
    pub connections: Vec<Connection>,
    /// What the router's failure is told as, if it fails.
    pub router_advice: Option<String>,
    pub router_requests: u32,
    /// The update at which the link asked for its port, until it closes that or leaves.
    pub port_asked_at: Option<u32>,
}

struct MemoryLink {
    network: MemoryNetwork,
    invite: Invite,
    updates: u32,
    seated: bool,
}

impl MemoryNetwork {
    pub fn new(server: Rc<RefCell<Server>>, id: PlayerId) -> Self {
        Self { server, id, state: Rc::default() }
    }
}

impl Network for MemoryNetwork {
    fn connect(&mut self, invite: &Invite, privacy: Privacy) -> Box<dyn Link> {
        self.state.borrow_mut().connections.push(Connection { invite: invite.clone(), privacy });
        Box::new(MemoryLink { network: self.clone(), invite: invite.clone(), updates: 0, seated: false })
    }

    fn host(&mut self) -> anyhow::Result<Site> {
        self.state.borrow_mut().is_hosting = true;
        Ok(Site::new(HOSTED_SITE, None))
    }
}

impl MemoryLink {
    fn take_seat(&mut self) {
        let id = self.network.id;
        let mut server = self.network.server.borrow_mut();
        server.arrivals += 1;
        let since = server.arrivals;
        let room = server.rooms.entry(self.invite.code.to_string()).or_default();
        for inbox in room.values_mut() {
            inbox.push(LinkEvent::PeerJoined(id));
        }
        let others = room.keys().copied().collect();
        room.insert(id, vec![LinkEvent::Seated { id, since, others }]);
        self.seated = true;
    }

    fn leave(&mut self) {
        if !std::mem::take(&mut self.seated) {
            return;
        }
        let mut server = self.network.server.borrow_mut();
        let room = server.rooms.get_mut(&self.invite.code.to_string()).expect("it is seated there");
        room.remove(&self.network.id);
        for inbox in room.values_mut() {
            inbox.push(LinkEvent::PeerLeft(self.network.id));
        }
    }
}

impl Link for MemoryLink {
    fn receive(&mut self, _: Millis) -> Result<Vec<LinkEvent>, LinkError> {
        self.updates += 1;
        let is_reachable = [SITE, HOSTED_SITE, OUTSIDE_SITE].contains(&self.invite.site.page())
            && !self.network.state.borrow().offline;
        if self.updates < UPDATES_TO_CONNECT {
            return Ok(Vec::new());
        }
        if !is_reachable && self.updates == UPDATES_TO_CONNECT {
            return Err(LinkError::Unreachable { server: self.invite.site.name(), cause: "it did not answer".into() });
        }
        if !is_reachable {
            let lost = self.seated.then_some(LinkEvent::ServerLost);
            self.leave();
            return Ok(lost.into_iter().collect());
        }
        if !self.seated {
            self.take_seat();
        }
        let mut server = self.network.server.borrow_mut();
        let inbox = server.rooms.get_mut(&self.invite.code.to_string()).and_then(|room| room.get_mut(&self.network.id));
        let mut events = inbox.map(std::mem::take).unwrap_or_default();
        events.extend([LinkEvent::KeepAliveSent, LinkEvent::KeepAliveAnswered]);
        Ok(events)
    }

    fn send(&mut self, _: Millis, packets: Vec<Outgoing>, _: &BTreeMap<PlayerId, Route>) {
        let mut server = self.network.server.borrow_mut();
        let Some(room) = server.rooms.get_mut(&self.invite.code.to_string()).filter(|_| self.seated) else { return };
        for packet in packets.iter().filter(|packet| packet.routes.contains(&Route::Relay)) {
            for (_, inbox) in room.iter_mut().filter(|(id, _)| packet.to.contains(id)) {
                inbox.push(LinkEvent::Packet {
                    from: self.network.id,
                    route: Route::Relay,
                    bytes: packet.bytes.clone(),
                });
            }
        }
    }

    fn uses_turn(&self, _: PlayerId) -> bool {
        false
    }

    fn internet_access(&self) -> Option<InternetAccess> {
        let state = self.network.state.borrow();
        let access = match (state.port_asked_at, &state.router_advice) {
            (None, _) => InternetAccess::Closed,
            (Some(update), _) if self.updates < update + UPDATES_TO_OPEN => InternetAccess::Asking,
            (Some(_), Some(advice)) => InternetAccess::Failed(advice.clone()),
            (Some(_), None) => InternetAccess::Open(Site::new(OUTSIDE_SITE, None)),
        };
        (state.is_hosting && self.invite.site.page() == HOSTED_SITE).then_some(access)
    }

    fn open_to_internet(&mut self, open: bool) {
        let mut state = self.network.state.borrow_mut();
        state.router_requests += u32::from(open);
        state.port_asked_at = open.then_some(self.updates);
    }
}

impl Drop for MemoryLink {
    fn drop(&mut self) {
        self.open_to_internet(false);
        self.leave();
    }
}
