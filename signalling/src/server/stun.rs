//! Answers STUN binding requests (RFC 5389), which tell a peer the address that the world sees it at.

use super::Shared;
use super::addresses::Subscriber;
use super::limits::with_burst;
use bytecodec::{DecodeExt, EncodeExt};
use governor::RateLimiter;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::sync::Arc;
use stun_codec::rfc5389::attributes::{ErrorCode, UnknownAttributes, XorMappedAddress};
use stun_codec::rfc5389::{Attribute, errors::UnknownAttribute, methods::BINDING};
use stun_codec::{Attribute as _, AttributeType, Message, MessageClass, MessageDecoder, MessageEncoder, RawAttribute};
use tokio::net::UdpSocket;

/// The largest request that RFC 5389 lets a client send without knowing the path's MTU (over IPv6).
const LARGEST_REQUEST: usize = 1280;
/// Senders share this many allowances. A UDP address can be forged, so a table by address would have no bound.
const ALLOWANCES: u64 = 1024;
/// The attributes of RFC 5389 that a receiver must understand. None of them changes our answer.
const UNDERSTOOD: [u16; 8] = [0x01, 0x06, 0x08, 0x09, 0x0a, 0x14, 0x15, 0x20];

pub async fn serve(socket: UdpSocket, shared: Arc<Shared>) {
    let allowances = RateLimiter::keyed(with_burst(shared.settings.limits.stun_rate));
    let hasher = RandomState::new();
    let mut packet = [0; LARGEST_REQUEST];
    loop {
        // An error concerns one packet: Windows reports here that an earlier answer bounced.
        let Ok((length, sender)) = socket.recv_from(&mut packet).await else { continue };
        let allowance = hasher.hash_one(Subscriber::from(sender.ip())) % ALLOWANCES;
        match allowances.check_key(&allowance).ok().and_then(|()| answer(&packet[..length], sender)) {
            Some(answer) if socket.send_to(&answer, sender).await.is_ok() => shared.metrics.stun_answers.inc(),
            _ => shared.metrics.stun_dropped.inc(),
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
