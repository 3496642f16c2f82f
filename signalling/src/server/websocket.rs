//! One client's WebSocket, from the upgrade to the last byte: its requests in, its outbox out, and pings.

use super::ServerState;
use super::coalescing_stream::CoalescingStream;
use super::limits::{Limits, seconds};
use super::outbox::Outbox;
use super::rate_limiter::ClientRateLimiter;
use super::relay_budget::RecentUsage;
use super::rooms::{JoinRequest, MemberHandle, encode, encode_signal};
use crate::protocol::{Notice, PeerId, PeerRequest, Refusal};
use crate::relay::{self, RelayId, RelayRequest};
use futures_util::{SinkExt, StreamExt};
use serde_json::value::RawValue;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant, SystemTime};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Sleep, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, error::ProtocolError};
use tracing::debug;

/// Most of what an idle client costs. An offer and its candidates fit in one read; larger messages grow it.
const READ_BUFFER_BYTES: usize = 2048;
/// Queued messages are gathered into writes of about this size.
const WRITE_BATCH_BYTES: usize = 4096;
/// What may wait to be written, beside one message of the largest size. Answers to pings bypass the outbox, and would
/// pile up without bound for a client that pings and never reads.
const WRITE_BUFFER_BYTES: usize = 4 * WRITE_BATCH_BYTES;
/// How long a client gets to read why it is being closed.
const LINGER: Duration = Duration::from_secs(2);
/// How much it may still send meanwhile.
const LINGER_BYTES: u64 = 4 * 1024 * 1024;
/// Several, so that a single late answer does not cost a seat.
const PINGS_PER_IDLE_TIMEOUT: u32 = 3;
/// How often a client whose signals are being dropped is told so.
const RELAY_NOTICE_INTERVAL: Duration = Duration::from_secs(5);

pub type Socket = WebSocketStream<CoalescingStream>;

/// A client in a room. Dropping it takes it out of the room.
struct Client<'a> {
    state: &'a ServerState,
    member: MemberHandle,
    outbox: &'a Outbox,
    seated: bool,
    rate_limiter: &'a ClientRateLimiter,
    relay_usage: RecentUsage,
    /// The receivers of its last packet that named several.
    group: Vec<RelayId>,
    next_relay_notice_at: Instant,
    last_heard_at: Instant,
    ping_due: bool,
}

/// Why a connection ends.
enum Disconnect {
    /// The client closed the connection, or it broke.
    Left,
    /// The client has stopped answering pings.
    Silent,
    Refused(Refusal),
}

/// Starts speaking WebSocket on an upgraded stream, from which `already_read` has been taken.
pub async fn open(stream: CoalescingStream, already_read: Vec<u8>, limits: &Limits) -> Socket {
    let largest_message = limits.message_size.get() as usize;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BATCH_BYTES)
        .max_write_buffer_size(WRITE_BUFFER_BYTES + largest_message)
        .max_message_size(Some(largest_message))
        .max_frame_size(Some(largest_message));
    WebSocketStream::from_partially_read(stream, already_read, Role::Server, Some(config)).await
}

/// Takes a client into its room, and serves it until the connection ends.
pub async fn serve(socket: &mut Socket, request: Box<JoinRequest>, state: &ServerState) {
    let id = request.id;
    let seated = request.wants_seat();
    let outbox = Outbox::new(&state.outbox_budget);
    let rate_limiter =
        state.disconnected_seats.take(id).unwrap_or_else(|| ClientRateLimiter::new(&state.settings.limits));
    let disconnect = match Client::join(*request, &outbox, &rate_limiter, state) {
        Err(refusal) => Disconnect::Refused(refusal),
        Ok(mut client) => {
            let mut ping_timer = pin!(sleep(client.ping_interval()));
            poll_fn(|context| client.poll(socket, ping_timer.as_mut(), context)).await
        }
    };
    if seated && matches!(disconnect, Disconnect::Refused(Refusal::Flooding | Refusal::TooSlow)) {
        state.disconnected_seats.insert(id, rate_limiter);
    }
    // Boxed, because a task is as large as its largest step, and every idle client would pay for these.
    match disconnect {
        Disconnect::Left => {}
        Disconnect::Silent => {
            state.metrics.idle_timeouts.inc();
            let frame = CloseFrame { code: CloseCode::Away, reason: "No answer to pings.".into() };
            Box::pin(close(socket, Vec::new(), frame)).await;
        }
        Disconnect::Refused(refusal) => {
            let unsent = std::iter::from_fn(|| outbox.pop()).collect();
            Box::pin(refuse(socket, unsent, refusal, seated, state)).await;
        }
    }
}

/// Sends what is `unsent`, then the reason, and closes. Only a seated client understands a `Refused` message.
pub async fn refuse(
    socket: &mut Socket,
    mut unsent: Vec<Message>,
    refusal: Refusal,
    seated: bool,
    state: &ServerState,
) {
    debug!(?refusal, "refused a client");
    state.metrics.count_refusal(refusal);
    state.warnings.log_refusal(refusal);
    if seated {
        unsent.push(Message::Text(encode(&Notice::<()>::Refused(refusal))));
    }
    let code = match refusal {
        Refusal::Restarting => CloseCode::Restart,
        Refusal::RoomFull | Refusal::ServerFull | Refusal::AddressLimit | Refusal::RelayFull => CloseCode::Again,
        Refusal::Replaced | Refusal::Flooding | Refusal::TooSlow | Refusal::BadMessage => CloseCode::Policy,
    };
    close(socket, unsent, CloseFrame { code, reason: refusal.to_string().into() }).await;
}

async fn close(socket: &mut Socket, unsent: Vec<Message>, frame: CloseFrame) {
    let closing = async {
        for message in unsent {
            socket.feed(message).await?;
        }
        socket.send(Message::Close(Some(frame))).await?;
        // Closing with input unread sends a reset, which can discard the reason before the client reads it.
        let stream = socket.get_mut();
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(LINGER_BYTES), &mut tokio::io::sink()).await?;
        Ok::<_, Error>(())
    };
    let _ = timeout(LINGER, closing).await;
}

impl<'a> Client<'a> {
    fn join(
        request: JoinRequest,
        outbox: &'a Arc<Outbox>,
        rate_limiter: &'a ClientRateLimiter,
        state: &'a ServerState,
    ) -> Result<Self, Refusal> {
        let seated = request.wants_seat();
        let unix_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let member = state.rooms.lock().join(request, outbox, unix_ms)?;
        state.metrics.joins.inc();
        let now = Instant::now();
        Ok(Self {
            state,
            member,
            outbox,
            seated,
            rate_limiter,
            relay_usage: RecentUsage::new(now),
            group: Vec::new(),
            next_relay_notice_at: now,
            last_heard_at: now,
            ping_due: false,
        })
    }

    /// Reading and writing never wait for each other, so a client that cannot be written to is still heard.
    fn poll(&mut self, socket: &mut Socket, ping_timer: Pin<&mut Sleep>, context: &mut Context) -> Poll<Disconnect> {
        while let Poll::Ready(read) = socket.poll_next_unpin(context) {
            let message = match read {
                Some(Ok(message)) => message,
                Some(Err(error)) => return Poll::Ready(Disconnect::after_read_error(&error)),
                None => return Poll::Ready(Disconnect::Left),
            };
            if message.is_close() {
                socket.get_ref().cork_until_closed();
            }
            if let Err(refusal) = self.handle_message(message) {
                return Poll::Ready(Disconnect::Refused(refusal));
            }
        }
        if let Some(refusal) = self.outbox.watch(context.waker()) {
            return Poll::Ready(Disconnect::Refused(refusal));
        }
        if self.poll_silence(ping_timer, context).is_ready() {
            return Poll::Ready(Disconnect::Silent);
        }
        match self.poll_send(socket, context) {
            Poll::Ready(Err(_)) => Poll::Ready(Disconnect::Left),
            Poll::Ready(Ok(())) | Poll::Pending => Poll::Pending,
        }
    }

    fn handle_message(&mut self, message: Message) -> Result<(), Refusal> {
        self.last_heard_at = Instant::now();
        self.rate_limiter.count_message(message.len())?;
        match message {
            Message::Text(text) => self.handle_request(&text),
            Message::Binary(bytes) if self.seated => self.relay_packet(&bytes),
            Message::Binary(_) => Err(Refusal::BadMessage),
            // tungstenite answers a ping or a close by itself, on the next read.
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) | Message::Frame(_) => Ok(()),
        }
    }

    fn handle_request(&mut self, text: &str) -> Result<(), Refusal> {
        match serde_json::from_str::<PeerRequest<&RawValue>>(text).map_err(|_| Refusal::BadMessage)? {
            PeerRequest::KeepAlive if self.seated => self.outbox.push(encode(&Notice::<()>::KeepAlive)),
            PeerRequest::KeepAlive => {}
            PeerRequest::Signal { receiver, data } => self.relay_signal(receiver, data, text.len())?,
        }
        Ok(())
    }

    fn relay_signal(&mut self, receiver: PeerId, data: &RawValue, bytes: usize) -> Result<(), Refusal> {
        let ServerState { rooms, relay_budget, metrics, .. } = self.state;
        let rooms = rooms.lock();
        let Some(receiver_outbox) = rooms.outbox_in_same_room(&self.member, receiver) else {
            metrics.signals_dropped.inc();
            return Ok(());
        };
        if !relay_budget.lock().try_spend(bytes, &mut self.relay_usage, Instant::now()) {
            return self.report_dropped_signal();
        }
        receiver_outbox.push(encode_signal(self.member.id(), data));
        metrics.signals.inc();
        metrics.signal_bytes.inc_by(bytes as u64);
        Ok(())
    }

    /// Every copy counts against the limits, so that naming many receivers buys a sender nothing.
    fn relay_packet(&mut self, message: &[u8]) -> Result<(), Refusal> {
        let RelayRequest { receivers, packet } = relay::decode_request(message).ok_or(Refusal::BadMessage)?;
        if receivers.len() > 1 {
            self.group.clone_from(&receivers);
        }
        let ServerState { rooms, relay_budget, batcher, metrics, .. } = self.state;
        let rooms = rooms.lock();
        let outboxes = rooms.seated_outboxes(&self.member, if receivers.is_empty() { &self.group } else { &receivers });
        let copies = outboxes.clone().count();
        if copies == 0 {
            metrics.signals_dropped.inc();
            return Ok(());
        }
        let bytes = copies * (relay::BUNDLE_HEADER_BYTES + packet.len());
        self.rate_limiter.count_bytes(bytes.saturating_sub(message.len()))?;
        if !relay_budget.lock().try_spend(bytes, &mut self.relay_usage, self.last_heard_at) {
            drop(outboxes);
            return self.report_dropped_signal();
        }
        batcher.deliver(RelayId::of(self.member.id()), packet, outboxes, self.last_heard_at);
        metrics.signals.inc_by(copies as u64);
        metrics.signal_bytes.inc_by(bytes as u64);
        Ok(())
    }

    /// A seated client is told and stays, since it would only reconnect. The matchbox protocol has no such message,
    /// and its clients would wait for ever for a lost signal, so a plain client is told by being closed.
    fn report_dropped_signal(&mut self) -> Result<(), Refusal> {
        self.state.metrics.signals_over_rate.inc();
        if !self.seated {
            return Err(Refusal::RelayFull);
        }
        let now = Instant::now();
        if now >= self.next_relay_notice_at {
            self.next_relay_notice_at = now + RELAY_NOTICE_INTERVAL;
            self.state.warnings.log_refusal(Refusal::RelayFull);
            self.outbox.push(encode(&Notice::<()>::Refused(Refusal::RelayFull)));
        }
        Ok(())
    }

    /// Asks for a ping whenever the timer fires, and is ready once the client has been silent for too long.
    fn poll_silence(&mut self, mut ping_timer: Pin<&mut Sleep>, context: &mut Context) -> Poll<()> {
        loop {
            ready!(ping_timer.as_mut().poll(context));
            let now = Instant::now();
            let deadline = self.last_heard_at + self.idle_timeout();
            if now >= deadline {
                return Poll::Ready(());
            }
            self.ping_due = true;
            ping_timer.as_mut().reset(deadline.min(now + self.ping_interval()).into());
        }
    }

    fn poll_send(&mut self, socket: &mut Socket, context: &mut Context) -> Poll<Result<(), Error>> {
        loop {
            ready!(socket.poll_ready_unpin(context))?;
            if self.ping_due {
                self.ping_due = false;
                socket.start_send_unpin(Message::Ping(Default::default()))?;
            } else if let Some(message) = self.outbox.pop() {
                socket.start_send_unpin(message)?;
            } else {
                return socket.poll_flush_unpin(context);
            }
        }
    }

    fn idle_timeout(&self) -> Duration {
        seconds(self.state.settings.limits.idle_timeout)
    }

    fn ping_interval(&self) -> Duration {
        self.idle_timeout() / PINGS_PER_IDLE_TIMEOUT
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        self.state.rooms.lock().leave(&self.member);
    }
}

impl Disconnect {
    fn after_read_error(error: &Error) -> Self {
        match error {
            Error::Capacity(_) => Self::Refused(Refusal::Flooding),
            Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Self::Left,
            Error::Protocol(_) | Error::Utf8(_) => Self::Refused(Refusal::BadMessage),
            _ => Self::Left,
        }
    }
}
