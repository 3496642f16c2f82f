//! The WebRTC channel to one peer.
//!
//! matchbox fixes its ICE servers when a socket is built, never reports a failed handshake and cannot
//! retry one. So each attempt gets a disposable socket of its own, whose signals pass through us.

use crate::{random, system};
use futures::channel::{mpsc, oneshot};
use futures::{StreamExt, future};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    Packet, PeerEvent, PeerId, PeerRequest, PeerSignal, RtcIceServerConfig, SignalingError, Signaller,
    SignallerBuilder, WebRtcSocket,
};
use powderline_net::Millis;
use powderline_signalling::protocol::Ice;
use std::sync::{Arc, Mutex};

/// The first and the longest time that an attempt is given. The relay carries the game meanwhile.
const PATIENCE: (Millis, Millis) = (6000, 15_000);
/// A channel that has worked is given this long to recover before it is replaced.
const RECOVERY: Millis = 3000;
/// A peer's offers are taken at most this often.
const OFFER_GAP: Millis = 250;
/// Signals taken in one attempt at most: an offer or an answer, and its candidates.
const MAX_SIGNALS: usize = 128;

#[derive(Default)]
pub(super) struct Direct {
    attempt: Option<Attempt>,
    failures: u32,
    /// When to offer again, unless the channel is working then.
    retry_at: Millis,
}

struct Attempt {
    number: u32,
    began: Millis,
    peer: PeerId,
    socket: WebRtcSocket,
    events: mpsc::UnboundedSender<PeerEvent>,
    signals_taken: usize,
    requests: mpsc::UnboundedReceiver<PeerRequest>,
    /// Dropping it ends the socket's loop.
    _task: oneshot::Sender<()>,
}

impl Direct {
    /// The peer has just come, or come back, so an offer is worth making at once.
    pub fn hurry(&mut self, now: Millis) {
        (self.failures, self.retry_at) = (0, now);
    }

    /// Makes a new offer if the channel is not `working` and the last has had its time.
    pub fn keep_trying(&mut self, working: bool, peer: PeerId, ice: &Ice, now: Millis) {
        if working {
            (self.failures, self.retry_at) = (0, now + RECOVERY);
        } else if now >= self.retry_at {
            let attempt = self.attempt.insert(Attempt::new(u32::from_le_bytes(random()), peer, ice, now));
            let _ = attempt.events.unbounded_send(PeerEvent::NewPeer(peer));
            self.retry_at = now + (PATIENCE.0 << self.failures.min(4)).min(PATIENCE.1);
            self.failures += 1;
        }
    }

    /// Takes a step of a handshake. A new offer replaces whatever there was.
    pub fn hear(&mut self, number: u32, signal: PeerSignal, peer: PeerId, ice: &Ice, now: Millis) {
        let replaceable = |old: &Attempt| old.number != number && now - old.began >= OFFER_GAP;
        if matches!(signal, PeerSignal::Offer(_)) && self.attempt.as_ref().is_none_or(replaceable) {
            self.attempt = Some(Attempt::new(number, peer, ice, now));
        }
        if let Some(attempt) =
            self.attempt.as_mut().filter(|attempt| attempt.number == number && attempt.signals_taken < MAX_SIGNALS)
        {
            attempt.signals_taken += 1;
            let _ = attempt.events.unbounded_send(PeerEvent::Signal { sender: peer, data: signal });
        }
    }

    /// Our own steps of the handshake, with its number.
    pub fn signals(&mut self) -> Vec<(u32, PeerSignal)> {
        let Some(attempt) = &mut self.attempt else { return Vec::new() };
        let requests = std::iter::from_fn(|| attempt.requests.try_recv().ok());
        requests
            .filter_map(|request| {
                if let PeerRequest::Signal { data, .. } = request { Some((attempt.number, data)) } else { None }
            })
            .collect()
    }

    pub fn receive(&mut self) -> Vec<Packet> {
        self.attempt.take_if(|attempt| {
            attempt.socket.try_update_peers().is_err() || attempt.socket.disconnected_peers().next().is_some()
        });
        let Some(attempt) = &mut self.attempt else { return Vec::new() };
        attempt.socket.channel_mut(0).receive().into_iter().map(|(_, packet)| packet).collect()
    }

    /// Sends a packet, if the channel is open.
    pub fn send(&mut self, bytes: Vec<u8>) {
        if let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.socket.connected_peers().next().is_some())
        {
            let _ = attempt.socket.channel_mut(0).try_send(bytes.into(), attempt.peer);
        }
    }

    pub fn uses_turn(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.socket.is_relayed(attempt.peer) == Some(true))
    }
}

impl Attempt {
    fn new(number: u32, peer: PeerId, ice: &Ice, now: Millis) -> Self {
        let ((events, heard), (said, requests), (task, dropped)) =
            (mpsc::unbounded(), mpsc::unbounded(), oneshot::channel::<()>());
        let Ice { urls, username, credential } = ice.clone();
        let (socket, run) = WebRtcSocket::builder("")
            .ice_server(RtcIceServerConfig { urls, username, credential })
            .signaller_builder(Arc::new(Handover(Mutex::new(Some(Pipe { heard, said })))))
            .signaling_keep_alive_interval(None)
            .add_unreliable_channel()
            .build();
        system::spawn_peer(async move { drop(future::select(dropped, run).await) });
        Self { number, began: now, peer, socket, events, signals_taken: 0, requests, _task: task }
    }
}

/// matchbox's end of the two queues.
#[derive(Debug)]
struct Pipe {
    heard: mpsc::UnboundedReceiver<PeerEvent>,
    said: mpsc::UnboundedSender<PeerRequest>,
}

#[derive(Debug)]
struct Handover(Mutex<Option<Pipe>>);

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for Handover {
    async fn new_signaller(&self, _: Option<u16>, _: String) -> Result<Box<dyn Signaller>, SignalingError> {
        Ok(Box::new(self.0.lock().ok().and_then(|mut pipe| pipe.take()).expect("a socket asks for one signaller")))
    }
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for Pipe {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        let _ = self.said.unbounded_send(request);
        Ok(())
    }

    /// It never fails: matchbox panics when its signaller ends in the middle of a handshake.
    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        match self.heard.next().await {
            Some(event) => Ok(event),
            None => future::pending().await,
        }
    }
}
