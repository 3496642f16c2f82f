//! Nothing that a peer sends may panic the game.

use crate::memory_network::*;
use crate::support::*;
use powderline_net::wire::{MAX_PACKET, Packet, Rejection};
use powderline_net::*;
use powderline_sim::*;

/// What player 1 has sent player 0 since the last capture.
fn take_packets(net: &mut MemoryNetwork) -> Vec<Vec<u8>> {
    let captured = net.take_captured().into_iter();
    captured.filter(|datagram| datagram.from == 1 && datagram.to == 0).map(|datagram| datagram.bytes).collect()
}

fn has_log(packet: &Packet) -> bool {
    packet.race.as_ref().is_some_and(|race| race.new_epoch.is_some() || race.excerpt.is_some())
}

/// One player's packets to another, in a race with a reload in it, so that every part of a packet is among them.
fn specimens() -> Vec<Vec<u8>> {
    let mut net = MemoryNetwork::new(1, 8, HOTEL, 300);
    net.take_captured();
    net.start();
    net.run(9000);
    for player in (0..8).filter(|&player| player != 1) {
        net.open(player);
    }
    net.finish();
    let specimens = take_packets(&mut net);
    let packets: Vec<Packet> = specimens.iter().map(|bytes| Packet::decode(bytes).unwrap()).collect();
    assert!(packets.iter().any(|packet| packet.presence.is_some()));
    assert!(packets.iter().any(|packet| packet.start.is_some()));
    assert!(packets.iter().any(|packet| packet.blob_chunk.is_some()));
    let messages = || packets.iter().filter_map(|packet| packet.race.as_ref());
    assert!(messages().any(|message| message.new_epoch.is_some()));
    assert!(messages().any(|message| message.excerpt.is_some()));
    specimens
}

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..1 + rng.below(3) {
        let index = rng.below(bytes.len() as u32) as usize;
        match rng.below(8) {
            0 => bytes.truncate(index + 1),
            1 => bytes.insert(index, rng.roll() as u8),
            2 => bytes[index] = 0xff,
            3 => bytes[index] = rng.roll() as u8,
            _ => bytes[index] ^= 1 << rng.below(8),
        }
    }
}

#[test]
fn packets_survive_a_round_trip_and_damaged_ones_decode_to_an_error_or_a_packet() {
    let specimens = specimens();
    let longest = specimens.iter().map(Vec::len).max().unwrap();
    expect("the longest packet, bytes", longest as f64, 300.0..=MAX_PACKET as f64 / 2.0);
    let mut rng = Rng::new(1);
    let mut accepted = 0;
    let mut refused = 0;
    for bytes in &specimens {
        assert_eq!(Packet::decode(bytes).unwrap().encode(), *bytes);
        assert_eq!(Packet::decode(&bytes[..bytes.len() - 1]), Err(Rejection::Undecodable));
        for _ in 0..200 {
            let mut damaged = bytes.clone();
            damage(&mut damaged, &mut rng);
            match Packet::decode(&damaged) {
                Ok(packet) => {
                    assert_eq!(Packet::decode(&packet.encode()), Ok(packet));
                    accepted += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(accepted > 10_000 && refused > 10_000, "{accepted} accepted, {refused} refused");
    assert_eq!(Packet::decode(&[&specimens[0][..], &[0; MAX_PACKET]].concat()), Err(Rejection::Undecodable));
}

#[test]
fn an_undecodable_packet_is_reported_once_and_the_race_goes_on() {
    let mut net = MemoryNetwork::racing(1, 2, LAN, 200);
    for junk in [&b""[..], b"hello", &[0xff; 100_000]] {
        net.run(1000);
        net.inject(1, 0, junk.to_vec());
    }
    net.finish();
    assert_eq!(net.take_messages(0), ["Rider 1 is here.", "Ignored an unreadable packet from Rider 1."]);
}

#[test]
fn a_peer_that_lies_in_every_field_cannot_panic_a_room_in_the_lobby_or_in_a_race() {
    let mut lies_in_the_lobby = 0;
    let mut lies_in_a_race = 0;
    let mut false_logs = 0;
    for seed in 0..150 {
        let mut net = MemoryNetwork::new(seed, 2 + seed as usize % 3, LAN, 200);
        let mut rng = Rng::new(seed);
        let one_in = 2 + rng.below(30);
        // Player 0 hears player 1 only through the liar below.
        net.cuts = vec![(1, 0)];
        net.take_captured();
        let mut last_confirmed_tick = 0;
        for frame in 0..600 {
            // Player 0 comes back on the liar's log, or must judge the liar's offer.
            if frame == 300 {
                net.open(seed as usize % net.players.len());
            }
            net.ready_everybody();
            net.run(FRAME);
            let confirmed = net.room(0).heat().and_then(Heat::confirmed);
            last_confirmed_tick = last_confirmed_tick.max(confirmed.map_or(0, Race::tick));
            for mut bytes in take_packets(&mut net) {
                let honest = Packet::decode(&bytes).unwrap();
                if rng.below(one_in) == 0 || (has_log(&honest) && rng.below(2) == 0) {
                    damage(&mut bytes, &mut rng);
                }
                if let Ok(damaged) = Packet::decode(&bytes) {
                    // The order is left true, or one lie would have all that follows ignored.
                    let lie = Packet { incarnation: honest.incarnation, sequence: honest.sequence, ..damaged };
                    lies_in_the_lobby += u32::from(lie.presence != honest.presence);
                    lies_in_a_race += u32::from(lie.race != honest.race);
                    false_logs += u32::from(lie.race != honest.race && has_log(&lie));
                    bytes = lie.encode();
                }
                net.inject(1, 0, bytes);
            }
        }
        assert!(last_confirmed_tick > 0, "seed {seed}: no race began");
    }
    expect("lies about presence", lies_in_the_lobby.into(), 20.0..=f64::MAX);
    expect("lies about the race", lies_in_a_race.into(), 500.0..=f64::MAX);
    expect("lies that came with a new epoch or a log", false_logs.into(), 10.0..=f64::MAX);
}
