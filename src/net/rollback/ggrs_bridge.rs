//! The socket that GGRS is given, which stands in for all its peers.
//!
//! GGRS trusts its peers: a wrong length, a frame out of range or a claim that somebody has
//! disconnected can each make it panic. So no message of its own crosses the wire, and every one that
//! it reads is built here from checked numbers. That also spares five round trips at each new epoch:
//! its handshake is answered on the spot, since the epoch's id already proves who is there.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::rc::Rc;

/// GGRS holds this many of a player's inputs, and drops a peer that leaves as many unacknowledged.
pub(super) const GGRS_QUEUE_LENGTH: u32 = 128;
/// GGRS packs each frame as the input's length, and then the bits that differ from the frame before.
const FRAME_PREFIX: [u8; 2] = (size_of::<InputBits>() as u16).to_le_bytes();
/// GGRS wants the same number, other than 0, on all of one peer's messages.
const GGRS_MAGIC: u16 = 1;

/// An input as GGRS has it.
pub(super) type InputBits = [u8; 2];

/// One handle is given to GGRS, and the other kept.
#[derive(Clone)]
pub(super) struct GgrsBridge(Rc<RefCell<Shared>>);

struct Shared {
    players: usize,
    is_synchronized: bool,
    /// What GGRS has yet to read, each with its sender's seat.
    inbox: Vec<(usize, ggrs::Message)>,
}

/// Mirrors `ggrs::Message`, whose fields are private: serde is the only way in or out.
#[derive(Serialize, Deserialize)]
struct Message {
    magic: u16,
    body: MessageBody,
}

#[derive(Serialize, Deserialize)]
enum MessageBody {
    SyncRequest { nonce: u32 },
    SyncReply { nonce: u32 },
    Input { statuses: Vec<ConnectionStatus>, disconnect: bool, start: i32, ack: i32, bytes: Vec<u8> },
    InputAck { frame: i32 },
    QualityReport { frame_advantage: i16, ping: u128 },
    QualityReply { pong: u128 },
    ChecksumReport { checksum: u128, frame: i32 },
    KeepAlive,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct ConnectionStatus {
    disconnected: bool,
    last_frame: i32,
}

impl GgrsBridge {
    pub fn new(players: usize) -> Self {
        Self(Rc::new(RefCell::new(Shared { players, is_synchronized: false, inbox: Vec::new() })))
    }

    /// From now on nothing that GGRS says is needed: our inputs are sent from the session's own record of them.
    pub fn end_handshake(&self) {
        self.0.borrow_mut().is_synchronized = true;
    }

    /// Hands GGRS the frames of `seat`'s from `start` on, each as the bits that differ from the frame before. It also
    /// acknowledges all the `frames_ridden` here.
    pub fn deliver(&self, seat: usize, start: u32, flips: impl Iterator<Item = InputBits>, frames_ridden: u32) {
        let shared = &mut *self.0.borrow_mut();
        let frames: Vec<[InputBits; 2]> = flips.map(|flipped| [FRAME_PREFIX, flipped]).collect();
        let connected = ConnectionStatus { disconnected: false, last_frame: ggrs::NULL_FRAME };
        let inputs = MessageBody::Input {
            statuses: vec![connected; shared.players],
            disconnect: false,
            start: start as i32,
            ack: frames_ridden as i32 - 1,
            bytes: bitfield_rle::encode(frames.as_flattened().as_flattened()),
        };
        shared.queue_for_ggrs(seat, inputs);
    }
}

impl ggrs::NonBlockingSocket<usize> for GgrsBridge {
    fn send_to(&mut self, message: &ggrs::Message, &seat: &usize) {
        let shared = &mut *self.0.borrow_mut();
        if !shared.is_synchronized
            && let MessageBody::SyncRequest { nonce } = convert::<Message>(message).body
        {
            shared.queue_for_ggrs(seat, MessageBody::SyncReply { nonce });
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().inbox)
    }
}

impl Shared {
    fn queue_for_ggrs(&mut self, from: usize, body: MessageBody) {
        self.inbox.push((from, convert(&Message { magic: GGRS_MAGIC, body })));
    }
}

fn convert<To: DeserializeOwned>(from: &impl Serialize) -> To {
    let bytes = postcard::to_allocvec(from).expect("a message is plain data");
    postcard::from_bytes(&bytes).expect("`Message` mirrors GGRS's own")
}
