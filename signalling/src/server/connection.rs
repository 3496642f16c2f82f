//! One client's WebSocket, from the upgrade to the last byte: its requests in, its outbox out, and pings.

use super::Shared;
use super::limits::{Limits, seconds};
use super::outbox::Outbox;
use super::rooms::{Arrival, Place, encode};
use super::traffic::Meter;
use super::wire::Wire;
use crate::protocol::{Notice, PeerRequest, Refusal};
use futures_util::{SinkExt, StreamExt};
use serde_json::value::RawValue;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, SystemTime};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, error::ProtocolError};
use tracing::debug;

/// Most of what an idle client costs. An offer and its candidates fit in one read; larger messages grow it.
const READ_BUFFER: usize = 2048;
/// Queued messages are gathered into writes of about this size.
const WRITE_BATCH: usize = 4096;
/// How long a client gets to read why it is being closed.
const LINGER: Duration = Duration::from_secs(2);
/// How much it may still send meanwhile.
const LINGER_BYTES: u64 = 4 << 20;
/// Pings within one idle timeout, so that a single late answer does not cost a seat.
const PINGS: u32 = 3;

pub type Socket = WebSocketStream<Wire>;

/// A client in a room. Dropping it frees its place.
struct Client<'a> {
    shared: &'a Shared,
    place: Place,
    outbox: &'a Outbox,
    seated: bool,
    meter: Meter,
    heard: Instant,
    ping_due: bool,
}

enum Ending {
    /// The client closed the connection, or it broke.
    Left,
    /// The client has stopped answering pings.
    Silent,
    Refused(Refusal),
}

/// Starts speaking WebSocket on an upgraded stream, from which `already_read` has been taken.
pub async fn open(stream: Wire, already_read: Vec<u8>, limits: &Limits) -> Socket {
    let largest = limits.message_size.get() as usize;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BATCH)
        // Answers to pings bypass the outbox, and would pile up here for a client that pings and never reads.
        .max_write_buffer_size(4 * WRITE_BATCH + largest)
        .max_message_size(Some(largest))
        .max_frame_size(Some(largest));
    WebSocketStream::from_partially_read(stream, already_read, Role::Server, Some(config)).await
}

/// Takes a client into its room, and serves it until the connection ends.
pub async fn attend(socket: &mut Socket, arrival: Box<Arrival>, shared: &Shared) {
    let seated = arrival.ice.is_some();
    let outbox = Outbox::new(&shared.backlog);
    let ending = match Client::join(*arrival, &outbox, shared) {
        Err(refusal) => Ending::Refused(refusal),
        Ok(mut client) => {
            let mut alarm = pin!(sleep(client.idle_timeout() / PINGS));
            poll_fn(|context| client.poll(socket, alarm.as_mut(), context)).await
        }
    };
    // Boxed, because a task is as large as its largest step, and every idle client would pay for these.
    match ending {
        Ending::Left => {}
        Ending::Silent => {
            shared.metrics.idle_timeouts.inc();
            let frame = CloseFrame { code: CloseCode::Away, reason: "No answer to pings.".into() };
            Box::pin(close(socket, Vec::new(), frame)).await;
        }
        Ending::Refused(refusal) => {
            let unsent = std::iter::from_fn(|| outbox.pop()).map(Message::Text).collect();
            Box::pin(refuse(socket, unsent, refusal, seated, shared)).await;
        }
    }
}

/// Sends what is `unsent`, then the reason, and closes. Only a seated client understands a `Refused` message.
pub async fn refuse(socket: &mut Socket, mut unsent: Vec<Message>, refusal: Refusal, seated: bool, shared: &Shared) {
    debug!(?refusal, "refused a client");
    shared.metrics.count_refusal(refusal);
    if seated {
        unsent.push(Message::Text(encode(&Notice::<()>::Refused(refusal))));
    }
    let code = match refusal {
        Refusal::Restarting => CloseCode::Restart,
        Refusal::RoomFull | Refusal::ServerFull | Refusal::AddressLimit => CloseCode::Again,
        Refusal::Replaced | Refusal::Flooding | Refusal::TooSlow | Refusal::BadMessage => CloseCode::Policy,
    };
    close(socket, unsent, CloseFrame { code, reason: refusal.to_string().into() }).await;
}

async fn close(socket: &mut Socket, last_words: Vec<Message>, frame: CloseFrame) {
    let farewell = async {
        for message in last_words {
            socket.feed(message).await?;
        }
        socket.send(Message::Close(Some(frame))).await?;
        // Closing with input unread sends a reset, which can discard the reason before the client reads it.
        let stream = socket.get_mut();
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(LINGER_BYTES), &mut tokio::io::sink()).await?;
        Ok::<_, Error>(())
    };
    let _ = timeout(LINGER, farewell).await;
}

impl<'a> Client<'a> {
    fn join(arrival: Arrival, outbox: &'a Arc<Outbox>, shared: &'a Shared) -> Result<Self, Refusal> {
        let seated = arrival.ice.is_some();
        let unix_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let place = shared.rooms.lock().join(arrival, outbox, unix_ms)?;
        shared.metrics.joins.inc();
        let meter = Meter::new(&shared.settings.limits);
        Ok(Self { shared, place, outbox, seated, meter, heard: Instant::now(), ping_due: false })
    }

    /// Reading and writing never wait for each other, so a client that cannot be written to is still heard.
    fn poll(&mut self, socket: &mut Socket, alarm: Pin<&mut Sleep>, context: &mut Context) -> Poll<Ending> {
        while let Poll::Ready(message) = socket.poll_next_unpin(context) {
            if let Some(Ok(Message::Close(_))) = message {
                socket.get_ref().about_to_close();
            }
            if let Err(ending) = self.receive(message) {
                return Poll::Ready(ending);
            }
        }
        if let Some(refusal) = self.outbox.watch(context.waker()) {
            return Poll::Ready(Ending::Refused(refusal));
        }
        if self.poll_silence(alarm, context).is_ready() {
            return Poll::Ready(Ending::Silent);
        }
        match self.poll_send(socket, context) {
            Poll::Ready(Err(_)) => Poll::Ready(Ending::Left),
            Poll::Ready(Ok(())) | Poll::Pending => Poll::Pending,
        }
    }

    fn receive(&mut self, message: Option<Result<Message, Error>>) -> Result<(), Ending> {
        let message = message.ok_or(Ending::Left)?.map_err(|error| match error {
            Error::Capacity(_) => Ending::Refused(Refusal::Flooding),
            Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Ending::Left,
            Error::Protocol(_) | Error::Utf8(_) => Ending::Refused(Refusal::BadMessage),
            _ => Ending::Left,
        })?;
        self.heard = Instant::now();
        let outcome = self.meter.receive(message.len()).and_then(|()| match message {
            Message::Text(text) => self.obey(&text),
            Message::Binary(_) => Err(Refusal::BadMessage),
            // tungstenite answers a ping or a close by itself, on the next read.
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) | Message::Frame(_) => Ok(()),
        });
        outcome.map_err(Ending::Refused)
    }

    fn obey(&mut self, text: &str) -> Result<(), Refusal> {
        let Shared { rooms, relay, metrics, .. } = self.shared;
        match serde_json::from_str::<PeerRequest<&RawValue>>(text).map_err(|_| Refusal::BadMessage)? {
            PeerRequest::KeepAlive if self.seated => self.outbox.push(encode(&Notice::<()>::KeepAlive)),
            PeerRequest::KeepAlive => {}
            PeerRequest::Signal { receiver, data } => {
                self.meter.signal(text.len(), relay)?;
                if rooms.lock().signal(&self.place, receiver, data) {
                    metrics.signals.inc();
                    metrics.signal_bytes.inc_by(text.len() as u64);
                } else {
                    metrics.signals_dropped.inc();
                }
            }
        }
        Ok(())
    }

    /// Asks for a ping whenever the alarm rings, and is ready once the client has been silent for too long.
    fn poll_silence(&mut self, mut alarm: Pin<&mut Sleep>, context: &mut Context) -> Poll<()> {
        loop {
            ready!(alarm.as_mut().poll(context));
            let (now, deadline) = (Instant::now(), self.heard + self.idle_timeout());
            if now >= deadline {
                return Poll::Ready(());
            }
            self.ping_due = true;
            alarm.as_mut().reset(deadline.min(now + self.idle_timeout() / PINGS));
        }
    }

    fn poll_send(&mut self, socket: &mut Socket, context: &mut Context) -> Poll<Result<(), Error>> {
        loop {
            ready!(socket.poll_ready_unpin(context))?;
            let ping = std::mem::take(&mut self.ping_due).then(|| Message::Ping(Default::default()));
            match ping.or_else(|| self.outbox.pop().map(Message::Text)) {
                Some(message) => socket.start_send_unpin(message)?,
                None => return socket.poll_flush_unpin(context),
            }
        }
    }

    fn idle_timeout(&self) -> Duration {
        seconds(self.shared.settings.limits.idle_timeout)
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        self.shared.rooms.lock().leave(&self.place);
    }
}
