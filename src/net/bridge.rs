//! The socket that GGRS is given. It turns GGRS's messages into [`InputRun`]s and back.
//!
//! GGRS trusts its peers: a wrong length, a frame out of range or a claim that somebody has
//! disconnected can each make it panic. So no message of its own crosses the wire, and every one that
//! it reads is built here from checked numbers. That also spares five round trips at each new epoch:
//! its handshake is answered on the spot, since the epoch's id already proves who is there.

use crate::timeline::WINDOW;
use crate::wire::InputRun;
use powderline_sim::{Input, MAX_RIDERS};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::rc::Rc;

/// GGRS packs each frame as the input's length and then the bits that changed.
const FRAME_PREFIX: [u8; 2] = (size_of::<Input>() as u16).to_le_bytes();
const FRAME_BYTES: usize = FRAME_PREFIX.len() + size_of::<Input>();
/// The furthest that either end can get past what it has had from the other.
const REACH: u32 = WINDOW + 1;

const _: () = assert!(2 * REACH < 128, "GGRS holds 128 inputs, and drops a peer that leaves as many unacknowledged");

/// One end is given to GGRS, and the other kept.
#[derive(Clone)]
pub(crate) struct Bridge(Rc<RefCell<Traffic>>);

struct Traffic {
    players: usize,
    inbox: Vec<(usize, ggrs::Message)>,
    lanes: [Lane; MAX_RIDERS],
}

#[derive(Default)]
struct Lane {
    outgoing: InputRun,
    /// Whether `outgoing` has a new input in it.
    news: bool,
    their_checksum: Option<(u32, u64)>,
}

/// `ggrs::Message`, whose fields are private: serde is the only way in or out.
#[derive(Serialize, Deserialize)]
struct Message {
    magic: u16,
    body: Body,
}

#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { statuses: Vec<(bool, i32)>, disconnect: bool, start: i32, ack: i32, bytes: Vec<u8> },
    InputAck(i32),
    QualityReport(i16, u128),
    QualityReply(u128),
    ChecksumReport { checksum: u128, frame: i32 },
    KeepAlive,
}

impl Bridge {
    pub fn new(players: usize) -> Self {
        Self(Rc::new(RefCell::new(Traffic { players, inbox: Vec::new(), lanes: Default::default() })))
    }

    pub fn has_news(&self, seat: usize) -> bool {
        self.0.borrow().lanes[seat].news
    }

    /// All that `seat` has not acknowledged.
    pub fn outgoing(&self, seat: usize) -> InputRun {
        let lane = &mut self.0.borrow_mut().lanes[seat];
        lane.news = false;
        lane.outgoing.clone()
    }

    /// The latest checksum from `seat`, and its frame.
    pub fn checksum(&self, seat: usize) -> Option<(u32, u64)> {
        self.0.borrow().lanes[seat].their_checksum
    }

    /// Hands `run` to GGRS, unless no honest peer could have sent it.
    pub fn deliver(&self, seat: usize, run: &InputRun) -> bool {
        let traffic = &mut *self.0.borrow_mut();
        let lane = &mut traffic.lanes[seat];
        let (sent, received) = (lane.outgoing.start + u32::from(lane.outgoing.count), lane.outgoing.received);
        let end = run.start.saturating_add(run.count.into());
        let honest = run.start <= received
            && run.received <= sent
            && end <= run.received + REACH
            && run.changes.iter().all(|&(index, _)| index < run.count)
            && run.checksum.is_none_or(|(frame, _)| frame <= sent);
        if !honest {
            return false;
        }
        let mut bytes = [FRAME_PREFIX, [0; 2]].concat().repeat(run.count.into());
        for (index, flipped) in &run.changes {
            bytes[usize::from(*index) * FRAME_BYTES + FRAME_PREFIX.len()..][..flipped.len()].copy_from_slice(flipped);
        }
        let (start, ack) = (run.start as i32, run.received as i32 - 1);
        let statuses = vec![(false, ggrs::NULL_FRAME); traffic.players];
        let report = run.checksum.filter(|&report| lane.their_checksum.replace(report) != Some(report));
        traffic.post(seat, Body::Input { statuses, disconnect: false, start, ack, bytes: bitfield_rle::encode(bytes) });
        if let Some((frame, checksum)) = report {
            traffic.post(seat, Body::ChecksumReport { checksum: checksum.into(), frame: frame as i32 });
        }
        true
    }
}

impl Traffic {
    fn post(&mut self, seat: usize, body: Body) {
        self.inbox.push((seat, convert(&Message { magic: 1, body })));
    }
}

impl ggrs::NonBlockingSocket<usize> for Bridge {
    fn send_to(&mut self, message: &ggrs::Message, &seat: &usize) {
        let traffic = &mut *self.0.borrow_mut();
        let lane = &mut traffic.lanes[seat];
        match convert::<Message>(message).body {
            Body::SyncRequest(nonce) => traffic.post(seat, Body::SyncReply(nonce)),
            Body::Input { start, bytes, .. } => {
                let bytes = bitfield_rle::decode(bytes).expect("GGRS encoded it");
                let flips = bytes.chunks_exact(FRAME_BYTES).map(|frame| [frame[2], frame[3]]);
                (lane.outgoing.start, lane.outgoing.count, lane.news) = (start as u32, flips.len() as u8, true);
                lane.outgoing.changes = (0..).zip(flips).filter(|(_, flipped)| *flipped != [0; 2]).collect();
            }
            Body::InputAck(frame) => lane.outgoing.received = (frame + 1) as u32,
            Body::ChecksumReport { checksum, frame } => lane.outgoing.checksum = Some((frame as u32, checksum as u64)),
            // These run on GGRS's own clock. Silence and pace are measured on the one that we are given.
            Body::SyncReply(_) | Body::QualityReport(..) | Body::QualityReply(_) | Body::KeepAlive => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().inbox)
    }
}

fn convert<To: DeserializeOwned>(from: &impl Serialize) -> To {
    let bytes = postcard::to_allocvec(from).expect("a message is plain data");
    postcard::from_bytes(&bytes).expect("`Message` mirrors GGRS's own")
}
