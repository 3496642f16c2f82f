//! A blocking WebSocket client, plain or seated, that panics at anything unexpected.

use super::{TIMEOUT, uninterrupted};
use matchbox_protocol::PeerEvent;
use powderline_signalling::protocol::{Ice, Notice, PeerId, Refusal};
use powderline_signalling::relay::{self, RelayId};
use serde_json::Value;
use socket2::{Domain, Socket, Type};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Instant;
use tokio_tungstenite::tungstenite::client::{ClientRequestBuilder, client_with_config};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes, WebSocket};

/// The loopback addresses that clients can come from.
const FIRST_SOURCE: Ipv4Addr = Ipv4Addr::new(127, 1, 0, 0);
const SOURCE_COUNT: u32 = 8_000_000;
/// Small, because the load tool holds thousands of clients.
const READ_BUFFER_BYTES: usize = 4096;

pub struct Client {
    pub socket: WebSocket<UninterruptedStream>,
    /// Nil until the greeting has been read.
    pub id: PeerId,
    /// What a seated client was greeted with.
    pub seat: Option<SeatGreeting>,
}

/// A TCP stream that is never interrupted: tungstenite would take that for a failure.
pub struct UninterruptedStream(pub TcpStream);

pub struct SeatGreeting {
    pub since: u64,
    pub others: Vec<PeerId>,
    pub ice: Ice,
}

/// Says where and how to connect, and makes [`Client`]s.
#[derive(Clone)]
pub struct Connector {
    server: SocketAddr,
    path: String,
    host: String,
    source: Option<Ipv4Addr>,
    forwarded_for: Option<String>,
}

/// The query of the seated client `number`.
fn token(number: usize) -> String {
    format!("token=secret{number:016}")
}

impl Connector {
    pub fn new(server: SocketAddr, path: String) -> Self {
        Self { server, path, host: server.to_string(), source: None, forwarded_for: None }
    }

    /// Asks for a seat, as client `number`.
    pub fn seated(mut self, number: usize) -> Self {
        self.path += if self.path.contains('?') { "&" } else { "?" };
        self.path += &token(number);
        self
    }

    /// Comes from a loopback address of its own for each `number`.
    pub fn source(self, number: u32) -> Self {
        let source = Ipv4Addr::from_bits(FIRST_SOURCE.to_bits() + number % SOURCE_COUNT);
        Self { source: Some(source), ..self }
    }

    pub fn host(self, host: &str) -> Self {
        Self { host: host.into(), ..self }
    }

    pub fn forwarded_for(self, addresses: &str) -> Self {
        Self { forwarded_for: Some(addresses.into()), ..self }
    }

    /// Connects, and says nothing yet.
    pub fn connect(&self) -> UninterruptedStream {
        let stream = Socket::new(Domain::for_address(self.server), Type::STREAM, None).unwrap();
        if let Some(source) = self.source {
            stream.bind(&SocketAddr::from((source, 0)).into()).unwrap();
        }
        stream.connect(&self.server.into()).unwrap();
        stream.set_tcp_nodelay(true).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.set_write_timeout(Some(TIMEOUT)).unwrap();
        UninterruptedStream(stream.into())
    }

    /// Upgrades, and reads nothing yet.
    pub fn open(&self) -> Client {
        let mut request = ClientRequestBuilder::new(format!("ws://{}{}", self.host, self.path).parse().unwrap());
        if let Some(addresses) = &self.forwarded_for {
            request = request.with_header("X-Forwarded-For", addresses);
        }
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        let (socket, _) = client_with_config(request, self.connect(), Some(config)).unwrap();
        Client { socket, id: PeerId(uuid::Uuid::nil()), seat: None }
    }

    /// Upgrades, and reads the greeting that suits this kind of client.
    #[track_caller]
    pub fn join(&self) -> Client {
        let mut client = self.open();
        if self.path.contains("token=") {
            let Notice::Seated { id, since, others, ice } = client.next() else { panic!("it was not seated") };
            client.id = id;
            client.seat = Some(SeatGreeting { since, others, ice });
        } else {
            let Ok(PeerEvent::<()>::IdAssigned(id)) = serde_json::from_str(&client.text()) else { panic!("no id") };
            client.id = id;
        }
        client
    }

    /// Two plain clients that have met.
    pub fn pair(&self) -> [Client; 2] {
        let mut first = self.join();
        let second = self.join();
        first.expect(Notice::NewPeer(second.id));
        [first, second]
    }
}

impl Client {
    pub fn seat(&self) -> &SeatGreeting {
        self.seat.as_ref().expect("a seated client")
    }

    pub fn send(&mut self, text: &str) {
        self.socket.send(Message::text(text)).unwrap();
    }

    pub fn keep_alive(&mut self) {
        self.send(r#""KeepAlive""#);
    }

    pub fn signal(&mut self, receiver: PeerId, json: &str) {
        self.try_signal(receiver, json).unwrap();
    }

    pub fn try_signal(&mut self, receiver: PeerId, json: &str) -> Result<(), Error> {
        self.socket.send(Message::text(format!(r#"{{"Signal":{{"receiver":"{receiver}","data":{json}}}}}"#)))
    }

    /// Asks for `packet` to be relayed to `receivers`, or with none to those that the server remembers.
    pub fn relay(&mut self, receivers: &[PeerId], packet: &[u8]) {
        let receivers: Vec<RelayId> = receivers.iter().copied().map(RelayId::of).collect();
        self.socket.send(Message::binary(relay::encode_request(&receivers, packet))).unwrap();
    }

    /// The next `count` relayed packets, however they are bundled.
    #[track_caller]
    pub fn packets(&mut self, count: usize) -> Vec<(RelayId, Vec<u8>)> {
        let mut packets = Vec::new();
        while packets.len() < count {
            match self.message() {
                Message::Binary(bundle) => {
                    packets.extend(relay::read_bundle(&bundle).map(|(sender, packet)| (sender, packet.to_vec())));
                }
                other => panic!("expected packets, not {other:?}"),
            }
        }
        packets
    }

    /// The next message, answering pings meanwhile.
    #[track_caller]
    pub fn message(&mut self) -> Message {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            match self.socket.read().expect("a message") {
                Message::Ping(_) => assert!(Instant::now() < deadline, "nothing came but pings"),
                message => return message,
            }
        }
    }

    #[track_caller]
    pub fn text(&mut self) -> Utf8Bytes {
        match self.message() {
            Message::Text(text) => text,
            other => panic!("expected text, not {other:?}"),
        }
    }

    #[track_caller]
    pub fn next(&mut self) -> Notice<Value> {
        let text = self.text();
        serde_json::from_str(&text).unwrap_or_else(|error| panic!("{text}: {error}"))
    }

    #[track_caller]
    pub fn expect(&mut self, notice: Notice<Value>) {
        assert_eq!(self.next(), notice);
    }

    /// The very next message is this signal, byte for byte.
    #[track_caller]
    pub fn expect_signal(&mut self, sender: PeerId, json: &str) {
        assert_eq!(self.text().as_str(), format!(r#"{{"Signal":{{"sender":"{sender}","data":{json}}}}}"#));
    }

    /// Nothing is waiting: a signal to itself, which queues behind whatever else there is, comes first.
    #[track_caller]
    pub fn expect_nothing(&mut self) {
        self.signal(self.id, "0");
        self.expect_signal(self.id, "0");
    }

    /// What a seated client sees of a refusal.
    #[track_caller]
    pub fn expect_refusal(&mut self, refusal: Refusal) {
        self.expect(Notice::Refused(refusal));
        self.expect_close(refusal);
    }

    /// What a plain client sees of a refusal.
    #[track_caller]
    pub fn expect_close(&mut self, refusal: Refusal) {
        match self.message() {
            Message::Close(Some(frame)) => assert_eq!(frame.reason.as_str(), refusal.to_string()),
            other => panic!("expected a close for {refusal:?}, not {other:?}"),
        }
    }

    /// Sends a signal each way, and sees that each is the next thing to arrive.
    #[track_caller]
    pub fn talk_with(&mut self, other: &mut Self) {
        self.signal(other.id, r#""offer""#);
        other.expect_signal(self.id, r#""offer""#);
        other.signal(self.id, r#""answer""#);
        self.expect_signal(other.id, r#""answer""#);
    }

    /// Closes politely, and waits until the server has too.
    pub fn leave(mut self) {
        self.socket.close(None).unwrap();
        while self.socket.read().is_ok() {}
    }
}

impl Read for UninterruptedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        uninterrupted(|| self.0.read(buffer))
    }
}

impl Write for UninterruptedStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        uninterrupted(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A JSON string of `bytes` in all.
pub fn payload(bytes: usize) -> String {
    format!("\"{}\"", "x".repeat(bytes - 2))
}

/// `size` seated clients in the room of `connector`, who have all heard of each other.
pub fn fill_room(connector: &Connector, size: usize) -> Vec<Client> {
    let mut room: Vec<Client> = Vec::new();
    for number in 0..size {
        let arrival = connector.clone().seated(number).join();
        for member in &mut room {
            member.expect(Notice::NewPeer(arrival.id));
        }
        room.push(arrival);
    }
    room
}
