//! Two rooms race before a spectator, and the fuzzer damages what one rider sends: lobby, inputs, logs and all.

#![no_main]

use powderline_net::wire::Packet;
use powderline_net::{PlayerId, Profile, Room, RoomSettings, Route};
use powderline_sim::{Input, Look};

const PLAYERS: u64 = 3;
/// The room whose packets are damaged.
const LIAR: u64 = 1;
const SPECTATOR: u64 = 2;
/// An update that takes this long also reloads a player, which brings a view change and a fetch of the log.
const RELOAD: u8 = u8::MAX;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let _ = Packet::decode(script);
    let mut rooms: Vec<Room> = (0..PLAYERS).map(|id| open(id, id)).collect();
    // Each four bytes are one update: how long it takes, and an index into the packet with its new value.
    let mut now = PLAYERS;
    for &[time, high, low, value] in script.as_chunks().0 {
        now += u64::from(time);
        if time == RELOAD {
            let id = u64::from(value) % PLAYERS;
            rooms[id as usize] = open(id, now);
        }
        let index = usize::from(u16::from_be_bytes([high, low]));
        for from in 0..PLAYERS {
            let room = &mut rooms[from as usize];
            room.set_time(now);
            room.set_ready(room.heat().is_none());
            for _ in 0..=time / 16 {
                room.tick(Input::NONE.steering(i32::from(time % 3)));
            }
            for mut packet in room.flush() {
                if from == LIAR && index < packet.bytes.len() {
                    packet.bytes[index] = value;
                }
                for to in packet.to {
                    rooms[to.0 as usize].receive(PlayerId(from), Route::Direct, &packet.bytes);
                }
            }
        }
    }
});

fn open(id: u64, since: u64) -> Room {
    let profile = Profile { name: "Rider".parse().unwrap(), look: Look::default(), autopilot: false };
    let mut room = Room::new(PlayerId(id), since, profile, RoomSettings::default());
    room.server_connected((0..PLAYERS).map(PlayerId));
    room.set_spectating(id == SPECTATOR);
    room
}
