//! Whether memory follows the number of connections, and nothing else.

use crate::harness::client::Client;
use crate::harness::eventually;
use crate::harness::process::ServerProcess;
use crate::{from_new_address, repeat_on_threads, unique_number};
use powderline_signalling::protocol::Refusal;
use std::time::{Duration, Instant};
use xxhash_rust::xxh64::xxh64;

const ROOMS_PER_STEP: u32 = 100_000;
const CHURN_STEPS: u32 = 10;
const CHURN_THREADS: u32 = 64;
/// Well inside the server's idle timeout.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(10);

/// Every room has a code and an address that are never seen again.
pub fn churn() {
    let server = ServerProcess::start("");
    println!("{:>9} {:>12}", "rooms", "resident KiB");
    for step in 0..=CHURN_STEPS {
        println!("{:9} {:12}", step * ROOMS_PER_STEP, server.process.resident_kib());
        if step < CHURN_STEPS {
            repeat_on_threads(ROOMS_PER_STEP, CHURN_THREADS, || visit_a_room(&server));
            eventually("every room had gone", || server.metric("rooms") == 0);
        }
    }
    println!("{} joins, {} connections left", server.metric("joins_total"), server.metric("connections"));
}

/// Takes turns at the kinds of room and the ways of leaving one, since each has its own tidying to do.
fn visit_a_room(server: &ServerProcess) {
    let number = unique_number();
    // A hash, because the source addresses take numbers too, and could leave the rooms only the even ones.
    let coin_flips = xxh64(&number.to_le_bytes(), 0).to_le_bytes().map(|byte| byte % 2 == 0);
    let [in_group, seated, leaves_politely, ..] = coin_flips;
    let query = if in_group { "?next=2" } else { "" };
    let room = server.connector(&format!("room-{number}{query}"));
    let client = from_new_address(&if seated { room.seated(0) } else { room }).join();
    if leaves_politely {
        client.leave();
    }
}

pub fn ramp() {
    let server = ServerProcess::start("");
    let limit = server.metric("connections_limit") as usize;
    let empty = server.process.resident_kib();
    let mut clients = Vec::<Client>::new();
    let mut refreshed = Instant::now();
    println!("{:>11} {:>12} {:>8}", "connections", "resident KiB", "KiB each");
    for count in [1_000, 2_000, 5_000, 10_000, 15_000].into_iter().filter(|&count| count < limit).chain([limit]) {
        while clients.len() < count {
            let number = clients.len();
            clients.push(from_new_address(&server.connector(&format!("room-{}", number / 2)).seated(number)).join());
            // Nobody reads here, so nobody answers pings.
            if refreshed.elapsed() > KEEP_ALIVE_INTERVAL {
                for client in &mut clients {
                    client.keep_alive();
                }
                refreshed = Instant::now();
            }
        }
        assert_eq!(server.metric("connections"), count as u64);
        let resident = server.process.resident_kib();
        println!("{count:11} {resident:12} {:8.2}", (resident - empty) as f64 / count as f64);
    }

    from_new_address(&server.connector("one-more").seated(0)).open().expect_refusal(Refusal::ServerFull);
    println!("One more is told that the server is full.");
    let mut process = server.process;
    let start = Instant::now();
    let status = process.terminate();
    println!("SIGTERM, with no client answering: {status} after {:.1} s.", start.elapsed().as_secs_f64());
}
