//! Our WebSocket to the signalling server, which reconnects by itself.

use super::reconnect::{Disconnect, Reconnect};
use super::{Signal, tasks, websocket};
use futures::channel::mpsc::{self, Receiver, Sender};
use futures::channel::oneshot;
use futures::{StreamExt, future};
use powderline_net::Millis;
use powderline_ports::LinkError;
use powderline_signalling::protocol::{Notice, PeerId, PeerRequest, Refusal};
use powderline_signalling::relay::{self, RelayId};
use std::pin::pin;

/// How often the server is asked whether it is there.
const KEEP_ALIVE_INTERVAL: Millis = 500;
/// A connection that has said nothing for this long is given up and made again.
const SILENCE_TIMEOUT: Millis = 4000;
/// Messages that wait in each direction at most. Anything past that is as good as lost on the wire.
const QUEUE_LENGTH: usize = 8192;

pub(super) struct SignallingClient {
    /// It holds the secret token.
    url: String,
    /// What the server is called in an error.
    name: String,
    connection: Option<Connection>,
    reconnect: Reconnect,
    polled_at: Millis,
}

pub(super) enum ServerEvent {
    Notice(Notice<Signal>),
    Relayed { sender: RelayId, bytes: Vec<u8> },
    KeepAliveSent,
    Lost,
}

/// One message on the WebSocket.
pub(super) enum Frame {
    Text(String),
    Binary(Vec<u8>),
}

/// One WebSocket, which a task of its own reads and writes.
struct Connection {
    outbox: Sender<Frame>,
    inbox: Receiver<Incoming>,
    /// Dropping it ends the task.
    _cancel: oneshot::Sender<()>,
    seated_as: Option<PeerId>,
    /// The receivers that the server remembers for our packets.
    group: Vec<RelayId>,
    heard_at: Millis,
    keep_alive_sent_at: Millis,
    keep_alive_answered: bool,
    /// Whether the server's last word was to send us away.
    refused: bool,
    /// Why it has closed, once it has.
    closed: Option<String>,
}

enum Incoming {
    Frame(Frame),
    Closed { cause: String },
}

impl SignallingClient {
    pub fn new(url: String, name: String) -> Self {
        Self { url, name, connection: None, reconnect: Reconnect::default(), polled_at: 0 }
    }

    /// Our id, while we have a seat.
    pub fn seated_as(&self) -> Option<PeerId> {
        self.connection.as_ref()?.seated_as
    }

    /// Sends a signal to a peer, if we have a seat.
    pub fn signal(&mut self, receiver: PeerId, data: Signal) {
        if let Some(connection) = &mut self.connection
            && connection.seated_as.is_some()
        {
            connection.send(&PeerRequest::Signal { receiver, data });
        }
    }

    /// Has the server pass a packet on to each of `receivers`, if we have a seat.
    pub fn relay(&mut self, mut receivers: Vec<RelayId>, packet: &[u8]) {
        let Some(connection) = self.connection.as_mut().filter(|connection| connection.seated_as.is_some()) else {
            return;
        };
        receivers.truncate(relay::MAX_RECEIVERS);
        let named = if receivers == connection.group { &[][..] } else { &receivers };
        let is_queued = connection.outbox.try_send(Frame::Binary(relay::encode_request(named, packet))).is_ok();
        if is_queued && receivers.len() > 1 {
            connection.group = receivers;
        }
    }

    /// All that has happened since the last call. An error is final.
    pub fn poll(&mut self, now: Millis, hidden: bool) -> Result<Vec<ServerEvent>, LinkError> {
        let since_last_poll = now.saturating_sub(self.polled_at);
        self.polled_at = now;
        self.reconnect.set_hidden(hidden);
        if self.connection.is_none() && self.reconnect.is_due(now) {
            self.connection = Some(Connection::open(self.url.clone(), now));
        }
        let mut events = Vec::new();
        let Some(connection) = &mut self.connection else { return Ok(events) };

        // Time for which this game was itself frozen is not the server's silence.
        let frozen = since_last_poll.saturating_sub(KEEP_ALIVE_INTERVAL);
        connection.heard_at = (connection.heard_at + frozen).min(now);
        for event in connection.receive(now) {
            match event {
                ServerEvent::Notice(Notice::Seated { .. }) => self.reconnect.seated(now),
                ServerEvent::Notice(Notice::Refused(refusal)) if is_final(refusal, self.reconnect.ever_seated()) => {
                    return Err(LinkError::Refused(refusal));
                }
                _ => {}
            }
            events.push(event);
        }
        if connection.send_keep_alive_if_due(now) {
            events.push(ServerEvent::KeepAliveSent);
        }
        if let Some(how) = connection.disconnect(now) {
            let cause = connection.closed.take().unwrap_or_else(|| "it did not answer".into());
            self.connection = None;
            self.reconnect.disconnected(how, now);
            if self.reconnect.is_unreachable() {
                return Err(LinkError::Unreachable { server: self.name.clone(), cause });
            }
            events.push(ServerEvent::Lost);
        }
        Ok(events)
    }
}

/// A player who has had a seat may be in a race that needs no server, so only losing the seat itself ends the visit.
fn is_final(refusal: Refusal, ever_seated: bool) -> bool {
    refusal == Refusal::Replaced || (!ever_seated && refusal != Refusal::Restarting)
}

impl Connection {
    fn open(url: String, now: Millis) -> Self {
        let (outbox, outgoing) = mpsc::channel(QUEUE_LENGTH);
        let (incoming, inbox) = mpsc::channel(QUEUE_LENGTH);
        let (cancel, cancelled) = oneshot::channel::<()>();
        tasks::spawn(async move {
            future::select(pin!(run_socket(url, outgoing, incoming)), cancelled).await;
        });
        Self {
            outbox,
            inbox,
            _cancel: cancel,
            seated_as: None,
            group: Vec::new(),
            heard_at: now,
            keep_alive_sent_at: now,
            keep_alive_answered: true,
            refused: false,
            closed: None,
        }
    }

    fn receive(&mut self, now: Millis) -> Vec<ServerEvent> {
        let mut events = Vec::new();
        while let Ok(incoming) = self.inbox.try_recv() {
            self.heard_at = now;
            match incoming {
                // Signals from a plain matchbox client do not parse, and are not for us.
                Incoming::Frame(Frame::Text(text)) => {
                    events.extend(serde_json::from_str(&text).ok().map(ServerEvent::Notice));
                }
                Incoming::Frame(Frame::Binary(bundle)) => {
                    for (sender, packet) in relay::read_bundle(&bundle) {
                        events.push(ServerEvent::Relayed { sender, bytes: packet.to_vec() });
                    }
                }
                Incoming::Closed { cause } => self.closed = Some(cause),
            }
        }
        for event in &events {
            let ServerEvent::Notice(notice) = event else { continue };
            self.refused = matches!(notice, Notice::Refused(refusal) if *refusal != Refusal::Restarting);
            match notice {
                Notice::Seated { id, .. } => self.seated_as = Some(*id),
                Notice::KeepAlive => self.keep_alive_answered = true,
                _ => {}
            }
        }
        events
    }

    /// Says whether it has sent one.
    fn send_keep_alive_if_due(&mut self, now: Millis) -> bool {
        let has_waited = now - self.keep_alive_sent_at >= KEEP_ALIVE_INTERVAL;
        let due = self.seated_as.is_some() && self.keep_alive_answered && has_waited;
        if due {
            self.send(&PeerRequest::KeepAlive);
            self.keep_alive_sent_at = now;
            self.keep_alive_answered = false;
        }
        due
    }

    /// How it has ended, if it has.
    fn disconnect(&self, now: Millis) -> Option<Disconnect> {
        match self.closed {
            Some(_) if self.refused => Some(Disconnect::Refused),
            Some(_) => Some(Disconnect::Failed),
            None if now - self.heard_at > SILENCE_TIMEOUT => Some(Disconnect::TimedOut),
            None => None,
        }
    }

    fn send(&mut self, request: &PeerRequest<Signal>) {
        let _ = self.outbox.try_send(Frame::Text(serde_json::to_string(request).expect("a request is plain data")));
    }
}

/// Carries messages both ways until the socket closes, and then says why it did.
async fn run_socket(url: String, outgoing: Receiver<Frame>, mut incoming: Sender<Incoming>) {
    let cause = match websocket::connect(url).await {
        Ok((sink, stream)) => {
            let read = stream.for_each(|frame| {
                // When the game is frozen, the newest messages are lost, and the connection is kept.
                let _ = incoming.try_send(Incoming::Frame(frame));
                future::ready(())
            });
            let write = async {
                let _ = outgoing.map(Ok).forward(sink).await;
                // The server's reason for closing may still be waiting to be read.
                future::pending::<()>().await;
            };
            future::select(pin!(read), pin!(write)).await;
            "it closed the connection".into()
        }
        Err(error) => error.root_cause().to_string(),
    };
    // A new sender always has room for one message.
    let _ = incoming.clone().try_send(Incoming::Closed { cause });
}
