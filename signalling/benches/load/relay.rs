//! What it costs to carry races whose WebRTC has failed.

use crate::harness::client::{Client, fill_room, payload};
use crate::harness::process::ServerProcess;
use crate::{cpu_seconds, from_new_address};
use powderline_signalling::protocol::ROOM_SIZE;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

const SENDS_PER_SECOND: u32 = 30;
const SECONDS: u32 = 15;
const INPUT_BYTES: usize = 230;

pub fn run() {
    println!("{:>5} {:>9} {:>8} {:>11}", "rooms", "signals/s", "MB/s in", "% of a core");
    for count in [1, 10, 20] {
        let server = ServerProcess::start("");
        let connectors = (0..count).map(|room| from_new_address(&server.connector(&format!("room-{room}"))));
        let rooms: Vec<_> = connectors.map(|connector| fill_room(&connector, ROOM_SIZE)).collect();
        let cpu_before = cpu_seconds(&server.process);
        let start = Instant::now();
        thread::scope(|scope| {
            for (number, room) in (0..).zip(rooms) {
                scope.spawn(move || race(room, start + send_interval() * number / count));
            }
        });
        let seconds = start.elapsed().as_secs_f64();
        let per_second = |series| server.metric(series) as f64 / seconds;
        let load = 100.0 * (cpu_seconds(&server.process) - cpu_before) / seconds;
        let signals = per_second("signals_total");
        let megabytes = per_second("signal_bytes_total") / 1e6;
        println!("{count:5} {signals:9.0} {megabytes:8.2} {load:11.1}");
    }
}

/// Racers send in turn, evenly spaced: all at once would be cheaper for the server than real players are.
fn race(mut room: Vec<Client>, start: Instant) {
    let input = payload(INPUT_BYTES);
    let ids: Vec<_> = room.iter().map(|racer| racer.id).collect();
    let mut unread = vec![0; room.len()];
    for (step, seat) in (0..SECONDS * SENDS_PER_SECOND * ROOM_SIZE as u32).zip((0..ROOM_SIZE).cycle()) {
        sleep((start + send_interval() * step).saturating_duration_since(Instant::now()));
        for other in (0..ROOM_SIZE).filter(|&other| other != seat) {
            room[seat].signal(ids[other], &input);
            unread[other] += 1;
        }
        for _ in 0..std::mem::take(&mut unread[seat]) {
            assert!(room[seat].text().contains(&input), "a racer was refused");
        }
    }
}

fn send_interval() -> Duration {
    Duration::from_secs(1) / SENDS_PER_SECOND / ROOM_SIZE as u32
}
