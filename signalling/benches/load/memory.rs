//! Whether memory follows the number of connections, and nothing else.

use crate::rig::client::Client;
use crate::rig::eventually;
use crate::rig::program::Instance;
use crate::{fresh, from_anywhere, repeat};
use powderline_signalling::protocol::Refusal;
use std::time::{Duration, Instant};

const ROOMS_PER_STEP: u32 = 100_000;

/// Every room has a code and an address that are never seen again.
pub fn churn() {
    let server = Instance::start("");
    println!("{:>9} {:>12}", "rooms", "resident KiB");
    for step in 0..=10 {
        println!("{:9} {:12}", step * ROOMS_PER_STEP, server.program.resident_kib());
        if step < 10 {
            repeat(ROOMS_PER_STEP, 64, || visit_a_room(&server));
            eventually("every room had gone", || server.metric("rooms") == 0);
        }
    }
    println!("{} joins, {} connections left", server.metric("joins_total"), server.metric("connections"));
}

/// Takes turns at the kinds of room and the ways of leaving one, since each has its own tidying to do.
fn visit_a_room(server: &Instance) {
    let number = fresh();
    let kind = number.wrapping_mul(0x9e37_79b9) >> 29;
    let room = server.knock(&format!("room-{number}{}", if kind & 1 == 0 { "" } else { "?next=2" }));
    let client = from_anywhere(&if kind & 2 == 0 { room } else { room.seated(0) }).join();
    if kind & 4 == 0 {
        client.leave();
    }
}

pub fn ramp() {
    let server = Instance::start("");
    let limit = server.metric("connections_limit") as usize;
    let (empty, mut clients, mut refreshed) = (server.program.resident_kib(), Vec::<Client>::new(), Instant::now());
    println!("{:>11} {:>12} {:>8}", "connections", "resident KiB", "KiB each");
    for count in [1_000, 2_000, 5_000, 10_000, 15_000].into_iter().filter(|&count| count < limit).chain([limit]) {
        while clients.len() < count {
            let number = clients.len();
            clients.push(from_anywhere(&server.knock(&format!("room-{}", number / 2)).seated(number)).join());
            // Nobody reads here, so nobody answers pings.
            if refreshed.elapsed() > Duration::from_secs(10) {
                clients.iter_mut().for_each(Client::keep_alive);
                refreshed = Instant::now();
            }
        }
        assert_eq!(server.metric("connections"), count as u64);
        let resident = server.program.resident_kib();
        println!("{count:11} {resident:12} {:8.2}", (resident - empty) as f64 / count as f64);
    }

    from_anywhere(&server.knock("one-more").seated(0)).open().expect_refusal(Refusal::ServerFull);
    println!("One more is told that the server is full.");
    let (mut program, start) = (server.program, Instant::now());
    let status = program.terminate();
    println!("SIGTERM, with no client answering: {status} after {:.1} s.", start.elapsed().as_secs_f64());
}
