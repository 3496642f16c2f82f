//! Our server and `matchbox_server`, measured in turn by the same clients.

use crate::harness::TIMEOUT;
use crate::harness::client::{Client, Connector, payload};
use crate::harness::process::{ChildProcess, ServerProcess};
use crate::{cpu_seconds, from_new_address, repeat_on_threads, unique_number};
use powderline_signalling::protocol::Notice;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

const PAIRINGS: u32 = 10_000;
const WARM_UP_PAIRINGS: u32 = 500;
const TIMED_PAIRINGS: u32 = 101;
/// For the server to finish what the clients have left it.
const SETTLING_TIME: Duration = Duration::from_millis(500);
/// How long one client of a pair listens for the other, before the other is tried.
const INTRODUCTION_WAIT: Duration = Duration::from_millis(100);
const IN_FLIGHT: u32 = 32;
const IDLE_PAIRS: usize = 2_500;
/// A browser's offer or answer, and its four candidates.
const HANDSHAKE_BYTES: [usize; 5] = [650, 220, 220, 220, 220];

/// A running server of either kind.
struct MeasuredServer {
    process: ChildProcess,
    address: SocketAddr,
    room_prefix: &'static str,
}

/// The figures of one round, for one server.
struct Measurement {
    kib_per_connection: f64,
    pairing_ms: f64,
    pairings_per_cpu_second: f64,
}

pub fn run(peer: Option<&Path>, rounds: u8) {
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for _ in 0..rounds {
        ours.push(measure(MeasuredServer::ours));
        if let Some(binary) = peer {
            theirs.push(measure(|| MeasuredServer::matchbox(binary)));
        }
    }
    println!("Median (least to most) of {rounds} rounds");
    print_row("KiB per idle connection", &ours, &theirs, |round| round.kib_per_connection);
    print_row("ms for one pairing", &ours, &theirs, |round| round.pairing_ms);
    print_row("pairings per CPU-second", &ours, &theirs, |round| round.pairings_per_cpu_second);
}

fn print_row(name: &str, ours: &[Measurement], theirs: &[Measurement], figure: fn(&Measurement) -> f64) {
    let ours = sorted(ours.iter().map(figure));
    let theirs = sorted(theirs.iter().map(figure));
    let summary =
        |values: &[f64]| format!("{:.2} ({:.2} to {:.2})", median(values), values[0], values[values.len() - 1]);
    print!("{name:24} ours {:32}", summary(&ours));
    if !theirs.is_empty() {
        print!("matchbox_server {:32} ratio {:.3}", summary(&theirs), median(&ours) / median(&theirs));
    }
    println!();
}

fn measure(start: impl Fn() -> MeasuredServer) -> Measurement {
    // Memory gets a process of its own: an allocator reuses what the pairings freed, which would hide growth.
    let kib_per_connection = start().kib_per_connection();
    let server = start();
    Measurement {
        kib_per_connection,
        pairing_ms: server.pairing_ms(),
        pairings_per_cpu_second: server.pairings_per_cpu_second(),
    }
}

impl MeasuredServer {
    fn ours() -> Self {
        let ServerProcess { process, address } = ServerProcess::start("");
        Self { process, address, room_prefix: "/room/" }
    }

    fn matchbox(binary: &Path) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        // By default it logs every request, which ours does not: that would flatter us.
        let process =
            ChildProcess::listening(Command::new(binary).arg(address.to_string()).env("RUST_LOG", "off"), address);
        Self { process, address, room_prefix: "/" }
    }

    fn kib_per_connection(&self) -> f64 {
        let before = self.process.resident_kib();
        let idle: Vec<_> = (0..IDLE_PAIRS).map(|_| self.enter_room()).collect();
        sleep(SETTLING_TIME);
        (self.process.resident_kib() - before) as f64 / (2 * idle.len()) as f64
    }

    fn pairing_ms(&self) -> f64 {
        let times = sorted((0..TIMED_PAIRINGS).map(|_| {
            let start = Instant::now();
            self.pairing();
            start.elapsed().as_secs_f64() * 1000.0
        }));
        median(&times)
    }

    fn pairings_per_cpu_second(&self) -> f64 {
        repeat_on_threads(WARM_UP_PAIRINGS, IN_FLIGHT, || self.pairing());
        let before = cpu_seconds(&self.process);
        repeat_on_threads(PAIRINGS, IN_FLIGHT, || self.pairing());
        sleep(SETTLING_TIME);
        f64::from(PAIRINGS) / (cpu_seconds(&self.process) - before)
    }

    /// Two clients join, exchange a handshake each way, and leave.
    fn pairing(&self) {
        let [mut offerer, mut answerer] = introduce(self.enter_room());
        send_handshake(&mut offerer, &mut answerer);
        send_handshake(&mut answerer, &mut offerer);
        offerer.leave();
        answerer.leave();
    }

    fn enter_room(&self) -> [Client; 2] {
        let room = Connector::new(self.address, format!("{}room-{}", self.room_prefix, unique_number()));
        [from_new_address(&room).join(), from_new_address(&room).join()]
    }
}

/// Waits until one client is told of the other, and puts that one first. It is not always the earlier one:
/// `matchbox_server` sends a client its id before it adds it to the room.
fn introduce(mut pair: [Client; 2]) -> [Client; 2] {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        let [client, other] = &mut pair;
        client.socket.get_ref().0.set_read_timeout(Some(INTRODUCTION_WAIT)).unwrap();
        let heard = client.socket.read();
        client.socket.get_ref().0.set_read_timeout(Some(TIMEOUT)).unwrap();
        if let Ok(message) = heard {
            assert_eq!(serde_json::from_slice(&message.into_data()).ok(), Some(Notice::<()>::NewPeer(other.id)));
            return pair;
        }
        assert!(Instant::now() < deadline, "two clients in one room never met");
        pair.reverse();
    }
}

fn send_handshake(from: &mut Client, to: &mut Client) {
    let signals = HANDSHAKE_BYTES.map(payload);
    for signal in &signals {
        from.signal(to.id, signal);
    }
    for signal in &signals {
        to.expect_signal(from.id, signal);
    }
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

fn median(sorted_values: &[f64]) -> f64 {
    sorted_values[sorted_values.len() / 2]
}
