//! The socket that GGRS is given. It turns GGRS's messages into [`InputBatch`]es and back.
//!
//! GGRS trusts its peers: a wrong length, a frame out of range or a claim that somebody has
//! disconnected can each make it panic. So no message of its own crosses the wire, and every one that
//! it reads is built here from checked numbers. That also spares five round trips at each new epoch:
//! its handshake is answered on the spot, since the epoch's id already proves who is there.

use super::PREDICTION_WINDOW;
use crate::wire::{FrameChecksum, InputBatch, InputDelta};
use powderline_sim::{Input, MAX_RIDERS};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::rc::Rc;

/// GGRS packs each frame as the input's length and then the bits that changed.
const FRAME_PREFIX: [u8; 2] = (size_of::<Input>() as u16).to_le_bytes();
const FRAME_BYTES: usize = FRAME_PREFIX.len() + size_of::<Input>();
const NO_CHANGE: [u8; size_of::<Input>()] = [0; size_of::<Input>()];
/// The most frames that either end can get past what it has had from the other.
const MAX_FRAMES_AHEAD: u32 = PREDICTION_WINDOW + 1;
/// GGRS holds this many inputs, and drops a peer that leaves as many unacknowledged.
const GGRS_QUEUE_LENGTH: u32 = 128;
/// GGRS wants the same number, other than 0, on all of one peer's messages.
const GGRS_MAGIC: u16 = 1;

const _: () = assert!(2 * MAX_FRAMES_AHEAD < GGRS_QUEUE_LENGTH);

/// One handle is given to GGRS, and the other kept.
#[derive(Clone)]
pub(super) struct GgrsBridge(Rc<RefCell<Shared>>);

struct Shared {
    players: usize,
    /// What GGRS has yet to read, each with its sender's seat.
    inbox: Vec<(usize, ggrs::Message)>,
    endpoints: [Endpoint; MAX_RIDERS],
}

/// The exchange with one seat.
#[derive(Default)]
struct Endpoint {
    outgoing: InputBatch,
    /// Whether `outgoing` has an input that has never been sent.
    has_new_input: bool,
    their_checksum: Option<FrameChecksum>,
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
        Self(Rc::new(RefCell::new(Shared { players, inbox: Vec::new(), endpoints: Default::default() })))
    }

    pub fn has_new_input_for(&self, seat: usize) -> bool {
        self.0.borrow().endpoints[seat].has_new_input
    }

    /// All that `seat` has not acknowledged, which then counts as sent.
    pub fn inputs_for(&self, seat: usize) -> InputBatch {
        let endpoint = &mut self.0.borrow_mut().endpoints[seat];
        endpoint.has_new_input = false;
        endpoint.outgoing.clone()
    }

    /// The latest checksum from `seat`.
    pub fn checksum_from(&self, seat: usize) -> Option<FrameChecksum> {
        self.0.borrow().endpoints[seat].their_checksum
    }

    /// Hands `batch` to GGRS, unless no honest peer could have sent it.
    pub fn deliver(&self, seat: usize, batch: &InputBatch) -> bool {
        let shared = &mut *self.0.borrow_mut();
        if !shared.endpoints[seat].could_be_honest(batch) {
            return false;
        }
        let connected = ConnectionStatus { disconnected: false, last_frame: ggrs::NULL_FRAME };
        let inputs = MessageBody::Input {
            statuses: vec![connected; shared.players],
            disconnect: false,
            start: batch.start as i32,
            ack: batch.received as i32 - 1,
            bytes: encode_frames(batch),
        };
        shared.queue_for_ggrs(seat, inputs);
        if let Some(checksum) = batch.checksum
            && shared.endpoints[seat].their_checksum != Some(checksum)
        {
            shared.endpoints[seat].their_checksum = Some(checksum);
            let report = MessageBody::ChecksumReport { checksum: checksum.value.into(), frame: checksum.frame as i32 };
            shared.queue_for_ggrs(seat, report);
        }
        true
    }
}

impl ggrs::NonBlockingSocket<usize> for GgrsBridge {
    fn send_to(&mut self, message: &ggrs::Message, &seat: &usize) {
        let shared = &mut *self.0.borrow_mut();
        let endpoint = &mut shared.endpoints[seat];
        match convert::<Message>(message).body {
            MessageBody::SyncRequest { nonce } => shared.queue_for_ggrs(seat, MessageBody::SyncReply { nonce }),
            MessageBody::Input { start, bytes, .. } => endpoint.set_outgoing_frames(start as u32, &bytes),
            MessageBody::InputAck { frame } => endpoint.outgoing.received = (frame + 1) as u32,
            MessageBody::ChecksumReport { checksum, frame } => {
                endpoint.outgoing.checksum = Some(FrameChecksum { frame: frame as u32, value: checksum as u64 });
            }
            // These run on GGRS's own clock. Silence and pace are measured on the one that we are given.
            MessageBody::SyncReply { .. }
            | MessageBody::QualityReport { .. }
            | MessageBody::QualityReply { .. }
            | MessageBody::KeepAlive => {}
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

impl Endpoint {
    /// Whether `batch` leaves no gap, and claims nothing that what we have sent would not allow.
    fn could_be_honest(&self, batch: &InputBatch) -> bool {
        let frames_sent = self.outgoing.start + u32::from(self.outgoing.count);
        let end = batch.start.saturating_add(batch.count.into());
        batch.start <= self.outgoing.received
            && batch.received <= frames_sent
            && end <= batch.received + MAX_FRAMES_AHEAD
            && batch.deltas.iter().all(|delta| delta.index < batch.count)
            && batch.checksum.is_none_or(|checksum| checksum.frame <= frames_sent)
    }

    /// Takes our unacknowledged frames, in GGRS's encoding.
    fn set_outgoing_frames(&mut self, start: u32, encoded: &[u8]) {
        let bytes = bitfield_rle::decode(encoded).expect("GGRS encoded it");
        let (frames, _) = bytes.as_chunks::<FRAME_BYTES>();
        self.outgoing.start = start;
        self.outgoing.count = frames.len() as u8;
        self.outgoing.deltas.clear();
        for (index, &[_, _, low, high]) in frames.iter().enumerate() {
            let flipped = [low, high];
            if flipped != NO_CHANGE {
                self.outgoing.deltas.push(InputDelta { index: index as u8, flipped });
            }
        }
        self.has_new_input = true;
    }
}

/// The frames of `batch`, in GGRS's encoding.
fn encode_frames(batch: &InputBatch) -> Vec<u8> {
    let mut frames = vec![[FRAME_PREFIX, NO_CHANGE]; batch.count.into()];
    for delta in &batch.deltas {
        frames[usize::from(delta.index)] = [FRAME_PREFIX, delta.flipped];
    }
    bitfield_rle::encode(frames.as_flattened().as_flattened())
}

fn convert<To: DeserializeOwned>(from: &impl Serialize) -> To {
    let bytes = postcard::to_allocvec(from).expect("a message is plain data");
    postcard::from_bytes(&bytes).expect("`Message` mirrors GGRS's own")
}
