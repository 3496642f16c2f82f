//! Two rooms race, and the fuzzer damages what one hears from the other: lobby, inputs and all.

#![no_main]

use powderline_net::wire::Packet;
use powderline_net::{PlayerId, Profile, Room, RoomSettings, Route};
use powderline_sim::{Input, Look};

/// The room whose packets are damaged.
const LIAR: usize = 1;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let _ = Packet::decode(script);
    let mut rooms = [0, 1].map(|id| {
        let profile = Profile { name: "Rider".parse().unwrap(), look: Look::default(), autopilot: false };
        let mut room = Room::new(PlayerId(id), id, profile, RoomSettings::default());
        room.server_connected([PlayerId(1 - id)]);
        room.set_ready(true);
        room
    });
    // Each four bytes are one update: how long it takes, and an index into the packet with its new value.
    let mut now = 0;
    for &[time, high, low, value] in script.as_chunks().0 {
        now += u64::from(time);
        let index = usize::from(u16::from_be_bytes([high, low]));
        for from in 0..2 {
            rooms[from].set_time(now);
            rooms[from].tick(Input::NONE.steering(i32::from(time % 3)));
            for mut packet in rooms[from].flush() {
                if from == LIAR && index < packet.bytes.len() {
                    packet.bytes[index] = value;
                }
                rooms[1 - from].receive(PlayerId(from as u64), Route::Direct, &packet.bytes);
            }
        }
    }
});
