//! Answers STUN binding requests (RFC 5389), which tell a peer the address that the world sees it at.

use super::ServerState;
use super::client_address::AddressKey;
use super::limits::with_burst;
use bytecodec::{DecodeExt, EncodeExt};
use governor::RateLimiter;
use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use std::hash::{BuildHasher, RandomState};
use std::io::IoSliceMut;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use stun_codec::rfc5389::attributes::{ErrorCode, UnknownAttributes, XorMappedAddress};
use stun_codec::rfc5389::{Attribute, errors::UnknownAttribute, methods::BINDING};
use stun_codec::{Attribute as _, AttributeType, Message, MessageClass, MessageDecoder, MessageEncoder, RawAttribute};
use tokio::io::Interest;
use tokio::net::UdpSocket;

/// The largest request that RFC 5389 lets a client send without knowing the path's MTU (over IPv6).
const MAX_REQUEST_BYTES: usize = 1280;
/// Senders share this many allowances. A UDP address can be forged, so a table by address would have no bound.
const RATE_LIMIT_BUCKETS: u64 = 1024;
/// The attributes of RFC 5389 that a receiver must understand. None of them changes our answer.
const UNDERSTOOD_ATTRIBUTES: [u16; 8] = [0x01, 0x06, 0x08, 0x09, 0x0a, 0x14, 0x15, 0x20];

/// `udp_state` tells which of the host's addresses each request came to. The answer must come from that one,
/// or the asker ignores it; a plain socket would pick the address nearest the asker.
pub async fn serve(socket: UdpSocket, udp_state: UdpSocketState, state: Arc<ServerState>) {
    let rate_limiter = RateLimiter::keyed(with_burst(state.settings.limits.stun_rate));
    let hasher = RandomState::new();
    let mut buffer = [0; MAX_REQUEST_BYTES];
    let mut received = [RecvMeta::default()];
    loop {
        let receive = || udp_state.recv((&socket).into(), &mut [IoSliceMut::new(&mut buffer)], &mut received);
        // An error concerns one packet: Windows reports here that an earlier answer bounced.
        if socket.async_io(Interest::READABLE, receive).await.is_err() {
            continue;
        }
        let [RecvMeta { addr: sender, len, stride, dst_ip: local_address, .. }] = received;
        if len == 0 {
            state.metrics.stun_dropped.inc();
            continue;
        }
        let bucket = hasher.hash_one(AddressKey::from(sender.ip())) % RATE_LIMIT_BUCKETS;
        // The system may hand over several requests from one sender together.
        for request in buffer[..len.min(MAX_REQUEST_BYTES)].chunks(stride.max(1)) {
            if rate_limiter.check_key(&bucket).is_ok()
                && let Some(reply) = answer(request, sender)
                && udp_state.try_send((&socket).into(), &datagram(&reply, local_address, sender)).is_ok()
            {
                state.metrics.stun_answers.inc();
            } else {
                state.metrics.stun_dropped.inc();
            }
        }
    }
}

fn datagram(contents: &[u8], source: Option<IpAddr>, destination: SocketAddr) -> Transmit<'_> {
    Transmit { destination, ecn: None, contents, segment_size: None, src_ip: source }
}

/// The reply to a binding request. Anything else gets none, so that two servers cannot be set talking.
fn answer(packet: &[u8], sender: SocketAddr) -> Option<Vec<u8>> {
    let request = MessageDecoder::<RawAttribute>::new().decode_from_bytes(packet).ok()?.ok()?;
    if request.class() != MessageClass::Request || request.method() != BINDING {
        return None;
    }
    let unknown: Vec<AttributeType> = request
        .attributes()
        .map(|attribute| attribute.get_type())
        .filter(|kind| kind.is_comprehension_required() && !UNDERSTOOD_ATTRIBUTES.contains(&kind.as_u16()))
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
