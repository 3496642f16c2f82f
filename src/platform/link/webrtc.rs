//! The WebRTC channel to one peer.
//!
//! matchbox fixes its ICE servers when a socket is built, never reports a failed handshake and cannot
//! retry one. So each attempt gets a disposable socket of its own, whose signals pass through us.

use super::{Signal, redact, tasks};
use crate::random_u64;
use futures::channel::{mpsc, oneshot};
use futures::{StreamExt, future};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    Packet, PeerEvent, PeerId, PeerRequest, PeerSignal, RtcIceServerConfig, SignalingError, Signaller,
    SignallerBuilder, WebRtcSocket,
};
use powderline_net::Millis;
use powderline_ports::Privacy;
use powderline_signalling::protocol::Ice;
use std::sync::{Arc, Mutex};

/// The time that the first attempt is given. It doubles with each failure, and the relay carries the game meanwhile.
const FIRST_TIMEOUT: Millis = 6000;
const LONGEST_TIMEOUT: Millis = 15_000;
/// In a large room it grows to this much for each peer, or handshakes that keep failing would cost as much as the race.
const TIMEOUT_PER_PEER: Millis = 5000;
/// A channel that has worked is given this long to recover before it is replaced.
const RECOVERY_TIMEOUT: Millis = 3000;
/// A peer's offers are taken at most this often.
const OFFER_INTERVAL: Millis = 250;
/// Signals taken in one attempt at most: an offer or an answer, and its candidates.
const MAX_SIGNALS: usize = 128;

pub(super) struct PeerChannel {
    peer: PeerId,
    attempt: Option<Attempt>,
    /// The time that the next attempt will be given.
    timeout: Millis,
    /// When to offer again, unless the channel is working then.
    retry_at: Millis,
}

/// How WebRTC may look for a path.
pub(super) struct IcePolicy {
    servers: Ice,
    /// Whether it may go only through a TURN server, and may tell the peer of no other address.
    relay_only: bool,
}

/// One handshake, and the channel that it may lead to.
struct Attempt {
    /// Both sides mark their signals with it.
    number: u32,
    began_at: Millis,
    relay_only: bool,
    socket: WebRtcSocket,
    to_matchbox: mpsc::UnboundedSender<PeerEvent>,
    from_matchbox: mpsc::UnboundedReceiver<PeerRequest>,
    signals_taken: usize,
    /// Dropping it ends the socket's loop.
    _cancel: oneshot::Sender<()>,
}

impl IcePolicy {
    /// `None` if WebRTC cannot be used with this much privacy. Filtering our signals would not be enough: unless
    /// ICE itself is kept to TURN, it sends checks from our own address to any candidate that the peer names.
    pub fn new(mut servers: Ice, privacy: Privacy) -> Option<Self> {
        let relay_only = privacy == Privacy::HideAddress;
        if relay_only {
            servers.urls.retain(|url| url.starts_with("turn"));
            if servers.urls.is_empty() || !tasks::HAS_RELAY_ONLY_POLICY {
                return None;
            }
        }
        Some(Self { servers, relay_only })
    }
}

impl PeerChannel {
    pub fn new(peer: PeerId) -> Self {
        Self { peer, attempt: None, timeout: FIRST_TIMEOUT, retry_at: 0 }
    }

    pub fn peer(&self) -> PeerId {
        self.peer
    }

    /// The peer has just come, or come back, so an offer is worth making at once.
    pub fn retry_now(&mut self, now: Millis) {
        self.timeout = FIRST_TIMEOUT;
        self.retry_at = now;
    }

    /// Makes a new offer if the channel is not `working` and the last has had its time. The room has `peers` others.
    pub fn offer_if_due(&mut self, working: bool, peers: usize, ice: &IcePolicy, now: Millis) {
        if working {
            self.timeout = FIRST_TIMEOUT;
            self.retry_at = now + RECOVERY_TIMEOUT;
        } else if now >= self.retry_at {
            let attempt = self.attempt.insert(Attempt::new(random_u64() as u32, ice, now));
            let _ = attempt.to_matchbox.unbounded_send(PeerEvent::NewPeer(self.peer));
            self.retry_at = now + self.timeout;
            self.timeout = (2 * self.timeout).min(LONGEST_TIMEOUT.max(TIMEOUT_PER_PEER * peers as Millis));
        }
    }

    /// Takes a step of the handshake with this `number`. A new offer replaces whatever there was.
    pub fn handle_signal(&mut self, number: u32, signal: PeerSignal, ice: &IcePolicy, now: Millis) {
        let is_replaceable = |old: &Attempt| old.number != number && now - old.began_at >= OFFER_INTERVAL;
        if matches!(signal, PeerSignal::Offer(_)) && self.attempt.as_ref().is_none_or(is_replaceable) {
            self.attempt = Some(Attempt::new(number, ice, now));
        }
        if let Some(attempt) = &mut self.attempt
            && attempt.number == number
            && attempt.signals_taken < MAX_SIGNALS
        {
            attempt.signals_taken += 1;
            let _ = attempt.to_matchbox.unbounded_send(PeerEvent::Signal { sender: self.peer, data: signal });
        }
    }

    /// Our own steps of the handshake.
    pub fn take_signals(&mut self) -> Vec<Signal> {
        let mut signals = Vec::new();
        let Some(attempt) = &mut self.attempt else { return signals };
        while let Ok(request) = attempt.from_matchbox.try_recv() {
            let PeerRequest::Signal { data, .. } = request else { continue };
            #[cfg(not(target_arch = "wasm32"))]
            let data = super::candidates::without_empty_mid(data);
            let step = if attempt.relay_only { redact::signal(data) } else { Some(data) };
            signals.extend(step.map(|step| Signal::Rtc(attempt.number, step)));
        }
        signals
    }

    pub fn receive(&mut self) -> Vec<Packet> {
        self.attempt.take_if(Attempt::has_ended);
        let Some(attempt) = &mut self.attempt else { return Vec::new() };
        attempt.socket.channel_mut(0).receive().into_iter().map(|(_, packet)| packet).collect()
    }

    /// Sends a packet, if the channel is open.
    pub fn send(&mut self, bytes: Vec<u8>) {
        if let Some(attempt) = &mut self.attempt
            && attempt.socket.connected_peers().next().is_some()
        {
            let _ = attempt.socket.channel_mut(0).try_send(bytes.into(), self.peer);
        }
    }

    pub fn uses_turn(&self) -> bool {
        let Some(attempt) = &self.attempt else { return false };
        attempt.relay_only || attempt.socket.is_relayed(self.peer) == Some(true)
    }
}

impl Attempt {
    fn new(number: u32, ice: &IcePolicy, now: Millis) -> Self {
        let (to_matchbox, events) = mpsc::unbounded();
        let (requests, from_matchbox) = mpsc::unbounded();
        let (cancel, cancelled) = oneshot::channel::<()>();
        let Ice { urls, username, credential } = ice.servers.clone();
        let signaller = QueueSignaller { events, requests };
        let (socket, message_loop) = WebRtcSocket::builder("")
            .ice_server(RtcIceServerConfig { urls, username, credential })
            .signaller_builder(Arc::new(PrebuiltSignaller(Mutex::new(Some(signaller)))))
            .signaling_keep_alive_interval(None)
            .add_unreliable_channel()
            .build();
        let relay_only = ice.relay_only;
        tasks::spawn_matchbox(relay_only, async move {
            future::select(cancelled, message_loop).await;
        });
        Self {
            number,
            began_at: now,
            relay_only,
            socket,
            to_matchbox,
            from_matchbox,
            signals_taken: 0,
            _cancel: cancel,
        }
    }

    fn has_ended(&mut self) -> bool {
        self.socket.try_update_peers().is_err() || self.socket.disconnected_peers().next().is_some()
    }
}

/// matchbox's end of an attempt's two queues.
#[derive(Debug)]
struct QueueSignaller {
    events: mpsc::UnboundedReceiver<PeerEvent>,
    requests: mpsc::UnboundedSender<PeerRequest>,
}

/// matchbox takes only a builder of signallers. This one gives out a signaller that is already made.
#[derive(Debug)]
struct PrebuiltSignaller(Mutex<Option<QueueSignaller>>);

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for PrebuiltSignaller {
    async fn new_signaller(&self, _: Option<u16>, _: String) -> Result<Box<dyn Signaller>, SignalingError> {
        let signaller = self.0.lock().ok().and_then(|mut signaller| signaller.take());
        Ok(Box::new(signaller.expect("a socket asks for one signaller")))
    }
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for QueueSignaller {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        let _ = self.requests.unbounded_send(request);
        Ok(())
    }

    /// It never fails: matchbox panics when its signaller ends in the middle of a handshake.
    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        match self.events.next().await {
            Some(event) => Ok(event),
            None => future::pending().await,
        }
    }
}
