//! Our WebSocket to the signalling server, which reconnects by itself.

use super::Signal;
use crate::system;
use futures::channel::mpsc::{self, Receiver, Sender};
use futures::{FutureExt, StreamExt, future};
use powderline_net::Millis;
use powderline_signalling::protocol::{Notice, PeerId, PeerRequest, Refusal};

/// How often the server is asked whether it is there.
const ASK_GAP: Millis = 500;
/// A connection that has said nothing for this long is given up and made again.
const SILENCE: Millis = 4000;
/// The first and the longest wait before connecting again.
const RETRY: (Millis, Millis) = (200, 1500);
/// A server that has never seated us is given up after this many failures. A silence counts as two.
const FIRST_FAILURES: u32 = 4;
/// Messages that wait in each direction at most. Anything past that is as good as lost on the wire.
const QUEUE: usize = 2048;

use powderline_ports::LinkError;

pub(super) enum Event {
    Notice(Notice<Signal>),
    /// A keep-alive has gone out.
    Asked,
    Lost,
}

pub(super) struct Server {
    url: String,
    name: String,
    socket: Option<Socket>,
    ever_seated: bool,
    failures: u32,
    retry_at: Millis,
    polled_at: Millis,
}

struct Socket {
    outbox: Sender<String>,
    /// Text, and last the reason why there is no more.
    inbox: Receiver<Result<String, String>>,
    /// Dropping it ends the socket's task.
    _task: futures::channel::oneshot::Sender<()>,
    seated: bool,
    heard_at: Millis,
    /// When a keep-alive was last sent, and whether it has been answered.
    asked: (Millis, bool),
}

impl Server {
    /// `name` is what the server is called in an error; `url` holds the secret token.
    pub fn new(url: String, name: String) -> Self {
        Self { url, name, socket: None, ever_seated: false, failures: 0, retry_at: 0, polled_at: 0 }
    }

    pub fn is_seated(&self) -> bool {
        self.socket.as_ref().is_some_and(|socket| socket.seated)
    }

    pub fn signal(&mut self, receiver: PeerId, data: Signal) {
        if let Some(socket) = self.socket.as_mut().filter(|socket| socket.seated) {
            socket.send(&PeerRequest::Signal { receiver, data });
        }
    }

    pub fn poll(&mut self, now: Millis) -> Result<Vec<Event>, LinkError> {
        // Time for which this game was itself frozen is not the server's silence.
        let frozen = now.saturating_sub(std::mem::replace(&mut self.polled_at, now)).saturating_sub(ASK_GAP);
        if self.socket.is_none() && now >= self.retry_at {
            self.socket = Some(Socket::open(self.url.clone(), now));
        }
        let (Some(socket), mut events) = (&mut self.socket, Vec::new()) else { return Ok(Vec::new()) };
        socket.heard_at = (socket.heard_at + frozen).min(now);
        let mut ended = None;
        while let (None, Ok(message)) = (&ended, socket.inbox.try_recv()) {
            socket.heard_at = now;
            // Signals from a plain matchbox client do not parse, and are not for us.
            match message.map(|text| serde_json::from_str::<Notice<Signal>>(&text)) {
                Ok(Ok(Notice::Refused(refusal)))
                    if refusal == Refusal::Replaced || (!self.ever_seated && refusal != Refusal::Restarting) =>
                {
                    return Err(LinkError::Refused(refusal));
                }
                Ok(Ok(notice)) => {
                    socket.asked.1 |= matches!(notice, Notice::KeepAlive);
                    if matches!(notice, Notice::Seated { .. }) {
                        (socket.seated, self.ever_seated, self.failures) = (true, true, 0);
                    }
                    events.push(Event::Notice(notice));
                }
                Ok(Err(_)) => {}
                Err(cause) => ended = Some(cause),
            }
        }
        if socket.seated && socket.asked.1 && now - socket.asked.0 >= ASK_GAP {
            socket.send(&PeerRequest::KeepAlive);
            socket.asked = (now, false);
            events.push(Event::Asked);
        }
        if now - socket.heard_at > SILENCE {
            self.failures += 1;
            ended = Some("it did not answer".into());
        }
        if let Some(cause) = ended {
            self.failures += 1;
            if !self.ever_seated && self.failures >= FIRST_FAILURES {
                return Err(LinkError::Unreachable { server: self.name.clone(), cause });
            }
            (self.socket, self.retry_at) = (None, now + (RETRY.0 << (self.failures - 1).min(8)).min(RETRY.1));
            events.push(Event::Lost);
        }
        Ok(events)
    }
}

impl Socket {
    fn open(url: String, now: Millis) -> Self {
        let ((outbox, outgoing), (mut incoming, inbox)) = (mpsc::channel::<String>(QUEUE), mpsc::channel(QUEUE));
        let (task, dropped) = futures::channel::oneshot::channel::<()>();
        let run = async move {
            let cause = match system::connect(url).await {
                Ok((sink, stream)) => {
                    // When the game is frozen, the newest messages are lost, and the connection is kept.
                    let read = stream.map(|text| incoming.try_send(Ok(text))).for_each(|_| future::ready(()));
                    future::select(std::pin::pin!(read), std::pin::pin!(outgoing.map(Ok).forward(sink).map(drop)))
                        .await;
                    "it closed the connection".into()
                }
                Err(error) => error.root_cause().to_string(),
            };
            // A new sender always has room for one message.
            let _ = incoming.clone().try_send(Err(cause));
        };
        system::spawn(async move { drop(future::select(std::pin::pin!(run), dropped).await) });
        Self { outbox, inbox, _task: task, seated: false, heard_at: now, asked: (now, true) }
    }

    fn send(&mut self, request: &PeerRequest<Signal>) {
        let _ = self.outbox.try_send(serde_json::to_string(request).expect("a request is plain data"));
    }
}
