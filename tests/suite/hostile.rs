//! Nothing that a peer sends may panic the game.

use crate::internet::*;
use crate::rig::*;
use powderline_net::wire::{MAX_PACKET, Packet, Rejection};
use powderline_net::*;
use powderline_sim::*;

/// Every packet that player 1 sent player 0 in a race with a reload in it, so with a start and a snapshot.
fn specimens() -> Vec<Vec<u8>> {
    let mut net = Internet::new(1, 8, HOTEL, 300);
    net.tap = Some(Vec::new());
    net.start();
    net.run(9000);
    (0..8).filter(|&player| player != 1).for_each(|player| net.open(player));
    net.finish();
    net.tap.unwrap().into_iter().filter(|(from, to, _)| (*from, *to) == (1, 0)).map(|(_, _, bytes)| bytes).collect()
}

fn damage(bytes: &mut Vec<u8>, dice: &mut Rng) {
    for _ in 0..1 + dice.below(3) {
        let place = dice.below(bytes.len() as u32) as usize;
        match dice.below(8) {
            0 => bytes.truncate(place + 1),
            1 => bytes.insert(place, dice.roll() as u8),
            2 => bytes[place] = 0xff,
            3 => bytes[place] = dice.roll() as u8,
            _ => bytes[place] ^= 1 << dice.below(8),
        }
    }
}

#[test]
fn packets_survive_a_round_trip_and_damaged_ones_decode_to_an_error_or_a_packet() {
    let (specimens, mut dice) = (specimens(), Rng::new(1));
    let longest = specimens.iter().map(Vec::len).max().unwrap();
    expect("the longest packet, bytes", longest as f64, 1000.0..=MAX_PACKET as f64 / 2.0);
    for bytes in &specimens {
        assert_eq!(Packet::decode(bytes).unwrap().encode(), *bytes);
        assert_eq!(Packet::decode(&bytes[..bytes.len() - 1]), Err(Rejection::Undecodable));
        for _ in 0..200 {
            let mut damaged = bytes.clone();
            damage(&mut damaged, &mut dice);
            if let Ok(packet) = Packet::decode(&damaged) {
                assert_eq!(Packet::decode(&packet.encode()), Ok(packet));
            }
        }
    }
    assert_eq!(Packet::decode(&[&specimens[0][..], &[0; MAX_PACKET]].concat()), Err(Rejection::Undecodable));
}

#[test]
fn an_undecodable_packet_is_reported_once_and_the_race_goes_on() {
    let mut net = Internet::racing(1, 2, LAN, 200);
    for junk in [&b""[..], b"hello", &[0xff; 100_000]] {
        net.run(1000);
        net.inject(1, 0, junk.to_vec());
    }
    net.finish();
    let told: Vec<String> = net.players[0].notices.iter().map(RoomNotice::to_string).collect();
    assert_eq!(told, ["Rider 1 is here.", "Ignored an unreadable packet from Rider 1."]);
}

#[test]
fn a_peer_that_lies_in_every_field_cannot_panic_a_room() {
    for seed in 0..150 {
        let (mut net, mut dice) = (Internet::new(seed, 2 + seed as usize % 3, LAN, 200), Rng::new(seed));
        (net.tap, net.cuts) = (Some(Vec::new()), vec![(1, 0)]);
        net.players.iter_mut().for_each(|player| player.room.as_mut().unwrap().set_ready(true));
        let one_in = 2 + dice.below(60);
        for _ in 0..600 {
            net.run(16);
            for (_, _, mut bytes) in
                net.tap.replace(Vec::new()).unwrap().into_iter().filter(|(from, to, _)| (*from, *to) == (1, 0))
            {
                let honest = Packet::decode(&bytes).unwrap();
                if dice.below(one_in) == 0 || honest.racing.as_ref().is_some_and(|racing| racing.opening.is_some()) {
                    damage(&mut bytes, &mut dice);
                }
                // The order is left true, or one lie would have all that follows ignored.
                let lie = Packet::decode(&bytes)
                    .map(|packet| Packet { life: honest.life, sequence: honest.sequence, ..packet }.encode());
                net.inject(1, 0, lie.unwrap_or(bytes));
            }
        }
    }
}

#[test]
fn every_state_that_riding_reaches_is_a_sound_snapshot() {
    for seed in 0..30 {
        let mountain = Mountain::new(Seed(seed));
        let mut race = Race::new(&mountain, Seed(seed), metres(1500), &Pilot::ALL[seed as usize % 4..]);
        while !race.is_over() {
            step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
            assert!(race.restore(&race.snapshot(), &mountain) == Some(race), "seed {seed}, tick {}", race.tick());
        }
    }
}

#[test]
fn a_damaged_snapshot_is_refused_or_is_safe_to_ride_on() {
    let (mut dice, mut refused, mut ridden) = (Rng::new(4), 0, 0);
    for seed in 0..20 {
        let mountain = Mountain::new(Seed(seed));
        let mut race = Race::new(&mountain, Seed(seed), metres(600), &Pilot::ALL);
        assert_eq!(race.restore(&race.snapshot()[1..], &mountain), None);
        while !race.is_over() {
            step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
            let mut snapshot = race.snapshot();
            for _ in 0..1 + dice.below(4) {
                let place = dice.below(snapshot.len() as u32) as usize;
                snapshot[place] =
                    [snapshot[place] ^ 1 << dice.below(64), dice.roll() as i64 >> dice.below(64), 0, i64::MIN]
                        [dice.below(4) as usize];
            }
            let Some(mut restored) = race.restore(&snapshot, &mountain) else {
                refused += 1;
                continue;
            };
            ridden += 1;
            (0..40).for_each(|_| step(&mut restored, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]));
            assert_eq!(restored.standings().len(), MAX_RIDERS);
        }
    }
    assert!(refused > 5000 && ridden > 5000, "{refused} refused, {ridden} ridden");
}
