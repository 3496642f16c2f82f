//! What it costs to carry races whose WebRTC has failed, and by how much that delays their packets.

use crate::harness::client::{Client, fill_room};
use crate::harness::process::ServerProcess;
use crate::{cpu_seconds, from_new_address};
use powderline_signalling::relay::read_bundle;
use std::io::ErrorKind;
use std::thread::sleep;
use std::time::{Duration, Instant};
use tokio_tungstenite::tungstenite::{Error, Message};

const RIDERS: usize = 16;
/// What `cargo xtask bench net` measures for riders who steer with a thumb, rounded up.
const SENDS_PER_SECOND: u32 = 18;
const PACKET_BYTES: usize = 105;
/// A game asks twice a second whether the server is there.
const SENDS_PER_KEEP_ALIVE: u32 = SENDS_PER_SECOND / 2;
const SECONDS: u32 = 10;
/// The first of the racers is read this often, to time its packets. The others are read when they send.
const TIMING_INTERVAL: Duration = Duration::from_millis(1);

pub fn run(room_counts: &[u32]) {
    println!("rooms  copies/s  MB/s out  % of a core  delay: median  99%");
    for &count in room_counts {
        let server = ServerProcess::start("");
        let connectors = (0..count).map(|room| from_new_address(&server.connector(&format!("room-{room}"))));
        let mut rooms: Vec<_> = connectors.map(|connector| fill_room(&connector, RIDERS)).collect();
        let cpu_before = cpu_seconds(&server.process);
        let start = Instant::now();
        let mut delays = race(&mut rooms, start);
        let seconds = start.elapsed().as_secs_f64();
        let load = 100.0 * (cpu_seconds(&server.process) - cpu_before) / seconds;
        assert_eq!(server.metric("signals_over_rate_total"), 0, "the relay dropped packets");

        let per_second = |series| server.metric(series) as f64 / seconds;
        let copies = per_second("signals_total");
        let megabytes = per_second("signal_bytes_total") / 1e6;
        delays.sort();
        let [median, slow] = [50, 99].map(|percent| delays[delays.len() * percent / 100].as_secs_f64() * 1000.0);
        println!("{count:5} {copies:9.0} {megabytes:9.2} {load:12.1} {median:11.1} ms {slow:4.1} ms");
    }
}

/// Racers send in turn, evenly spaced: all at once would be cheaper for the server than real players are.
/// Gives the delay of each packet to the first of them.
fn race(rooms: &mut [Vec<Client>], start: Instant) -> Vec<Duration> {
    for room in rooms.iter_mut() {
        name_the_others(room);
    }
    let racers = (rooms.len() * RIDERS) as u32;
    let turn = Duration::from_secs(1) / SENDS_PER_SECOND / racers;
    let mut delays = Vec::new();
    let mut timed_at = start;
    let mut step = 0;
    while step < SECONDS * SENDS_PER_SECOND * racers {
        if timed_at.elapsed() >= TIMING_INTERVAL {
            timed_at = Instant::now();
            read_all(&mut rooms[0][0], |sent_at| delays.push(start.elapsed() - sent_at));
        }
        if start.elapsed() < turn * step {
            sleep(turn.min(TIMING_INTERVAL / 2));
            continue;
        }
        let index = (step % racers) as usize;
        let seat = index / rooms.len();
        let racer = &mut rooms[index % rooms.len()][seat];
        let mut packet = [0; PACKET_BYTES];
        packet[..size_of::<u128>()].copy_from_slice(&start.elapsed().as_nanos().to_le_bytes());
        racer.relay(&[], &packet);
        if (step / racers + index as u32).is_multiple_of(SENDS_PER_KEEP_ALIVE) {
            racer.keep_alive();
        }
        if index != 0 {
            read_all(racer, |_| {});
        }
        step += 1;
    }
    delays
}

/// Has the server remember, for each racer, the rest of their room.
fn name_the_others(room: &mut [Client]) {
    let ids: Vec<_> = room.iter().map(|racer| racer.id).collect();
    for racer in room {
        let others: Vec<_> = ids.iter().copied().filter(|&other| other != racer.id).collect();
        racer.relay(&others, &[]);
        racer.socket.get_ref().0.set_nonblocking(true).unwrap();
    }
}

/// Reads whatever has come, and tells `on_packet` how long after the start each packet was sent.
fn read_all(racer: &mut Client, mut on_packet: impl FnMut(Duration)) {
    loop {
        match racer.socket.read() {
            Ok(Message::Binary(bundle)) => {
                for stamp in read_bundle(&bundle).filter_map(|(_, packet)| packet.first_chunk()) {
                    on_packet(Duration::from_nanos(u128::from_le_bytes(*stamp) as u64));
                }
            }
            Ok(Message::Close(reason)) => panic!("a racer was refused: {reason:?}"),
            Ok(_) => {}
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return,
            Err(error) => panic!("a racer's connection failed: {error}"),
        }
    }
}
