//! Answers STUN binding requests (RFC 5389), which tell a peer the address that the world sees it at.

use super::Shared;
use super::addresses::Subscriber;
use super::limits::with_burst;
use bytecodec::{DecodeExt, EncodeExt};
use governor::RateLimiter;
use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use std::hash::{BuildHasher, RandomState};
use std::io::IoSliceMut;
use std::net::SocketAddr;
use std::sync::Arc;
use stun_codec::rfc5389::attributes::{ErrorCode, UnknownAttributes, XorMappedAddress};
use stun_codec::rfc5389::{Attribute, errors::UnknownAttribute, methods::BINDING};
use stun_codec::{Attribute as _, AttributeType, Message, MessageClass, MessageDecoder, MessageEncoder, RawAttribute};
use tokio::io::Interest;
use tokio::net::UdpSocket;

/// The largest request that RFC 5389 lets a client send without knowing the path's MTU (over IPv6).
const LARGEST_REQUEST: usize = 1280;
/// Senders share this many allowances. A UDP address can be forged, so a table by address would have no bound.
const ALLOWANCES: u64 = 1024;
/// The attributes of RFC 5389 that a receiver must understand. None of them changes our answer.
const UNDERSTOOD: [u16; 8] = [0x01, 0x06, 0x08, 0x09, 0x0a, 0x14, 0x15, 0x20];

/// `state` tells which of the host's addresses each request came to. The answer must come from that one,
/// or the asker ignores it; a plain socket would pick the address nearest the asker.
pub async fn serve(socket: UdpSocket, state: UdpSocketState, shared: Arc<Shared>) {
    let allowances = RateLimiter::keyed(with_burst(shared.settings.limits.stun_rate));
    let hasher = RandomState::new();
    let (mut packet, mut metas) = ([0; LARGEST_REQUEST], [RecvMeta::default()]);
    loop {
        let receive = || state.recv((&socket).into(), &mut [IoSliceMut::new(&mut packet)], &mut metas);
        // An error concerns one packet: Windows reports here that an earlier answer bounced.
        if socket.async_io(Interest::READABLE, receive).await.is_err() {
            continue;
        }
        let [RecvMeta { addr: sender, len, stride, dst_ip, .. }] = metas;
        // The system may hand over several requests from one sender together.
        let requests = packet[..len.min(LARGEST_REQUEST)].chunks(stride.max(1));
        for request in requests.chain((len == 0).then_some(&[][..])) {
            let allowance = hasher.hash_one(Subscriber::from(sender.ip())) % ALLOWANCES;
            let send = |contents: Vec<u8>| {
                let reply = Transmit {
                    destination: sender,
                    ecn: None,
                    contents: &contents,
                    segment_size: None,
                    src_ip: dst_ip,
                };
                state.try_send((&socket).into(), &reply).ok()
            };
            match allowances.check_key(&allowance).ok().and_then(|()| answer(request, sender)).and_then(send) {
                Some(()) => shared.metrics.stun_answers.inc(),
                None => shared.metrics.stun_dropped.inc(),
            }
        }
    }
}

/// The reply to a binding request. Anything else gets none, so that two servers cannot be set talking.
fn answer(packet: &[u8], sender: SocketAddr) -> Option<Vec<u8>> {
    let request = MessageDecoder::<RawAttribute>::new().decode_from_bytes(packet).ok()?.ok()?;
    if (request.class(), request.method()) != (MessageClass::Request, BINDING) {
        return None;
    }
    let unknown: Vec<AttributeType> = request
        .attributes()
        .map(|attribute| attribute.get_type())
        .filter(|kind| kind.is_comprehension_required() && !UNDERSTOOD.contains(&kind.as_u16()))
        .collect();

    let class = if unknown.is_empty() { MessageClass::SuccessResponse } else { MessageClass::ErrorResponse };
    let mut reply = Message::<Attribute>::new(class, BINDING, request.transaction_id());
    if unknown.is_empty() {
        // A socket on `[::]` sees an IPv4 sender as `::ffff:a.b.c.d`, which is no use to it as a candidate.
        reply.add_attribute(XorMappedAddress::new((sender.ip().to_canonical(), sender.port()).into()));
    } else {
        reply.add_attribute(ErrorCode::from(UnknownAttribute));
        reply.add_attribute(UnknownAttributes::new(unknown));
    }
    MessageEncoder::new().encode_into_bytes(reply).ok()
}
