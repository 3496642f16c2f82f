//! Our server and `matchbox_server`, measured in turn by the same clients.

use crate::rig::PATIENCE;
use crate::rig::client::{Client, Knock, payload};
use crate::rig::program::{Instance, Program};
use crate::{cpu_seconds, fresh, from_anywhere, repeat};
use powderline_signalling::protocol::Notice;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

const PAIRINGS: u32 = 10_000;
const IN_FLIGHT: u32 = 32;
const IDLE_PAIRS: usize = 2_500;
/// A browser's offer or answer, and its four candidates.
const HANDSHAKE_BYTES: [usize; 5] = [650, 220, 220, 220, 220];

/// A running server of either kind.
struct Contender {
    program: Program,
    address: SocketAddr,
    room_prefix: &'static str,
}

pub fn run(peer: Option<&Path>, rounds: u8) {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        ours.push(measure(Contender::ours));
        theirs.extend(peer.map(|binary| measure(|| Contender::matchbox(binary))));
    }
    println!("Median (least to most) of {rounds} rounds");
    for (row, name) in ["KiB per idle connection", "ms for one pairing", "pairings per CPU-second"].iter().enumerate() {
        let spread = |rounds: &[[f64; 3]]| {
            let values = sorted(rounds.iter().map(|round| round[row]));
            let median = values[values.len() / 2];
            (median, format!("{median:.2} ({:.2} to {:.2})", values[0], values[values.len() - 1]))
        };
        let (our_median, our_text) = spread(&ours);
        print!("{name:24} ours {our_text:32}");
        if peer.is_some() {
            let (their_median, their_text) = spread(&theirs);
            print!("matchbox_server {their_text:32} ratio {:.3}", our_median / their_median);
        }
        println!();
    }
}

fn measure(start: impl Fn() -> Contender) -> [f64; 3] {
    // Memory gets a process of its own: an allocator reuses what the pairings freed, which would hide growth.
    let memory = start().kib_per_connection();
    let server = start();
    [memory, server.pairing_ms(), server.pairings_per_cpu_second()]
}

impl Contender {
    fn ours() -> Self {
        let Instance { program, address } = Instance::start("");
        Self { program, address, room_prefix: "/room/" }
    }

    fn matchbox(binary: &Path) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        // By default it logs every request, which ours does not: that would flatter us.
        let program = Program::listening(Command::new(binary).arg(address.to_string()).env("RUST_LOG", "off"), address);
        Self { program, address, room_prefix: "/" }
    }

    fn kib_per_connection(&self) -> f64 {
        let before = self.program.resident_kib();
        let idle: Vec<_> = (0..IDLE_PAIRS).map(|_| self.enter_room()).collect();
        sleep(Duration::from_millis(500));
        (self.program.resident_kib() - before) as f64 / (2 * idle.len()) as f64
    }

    fn pairing_ms(&self) -> f64 {
        let times = sorted((0..101).map(|_| {
            let start = Instant::now();
            self.pairing();
            start.elapsed().as_secs_f64() * 1000.0
        }));
        times[times.len() / 2]
    }

    fn pairings_per_cpu_second(&self) -> f64 {
        repeat(500, IN_FLIGHT, || self.pairing());
        let before = cpu_seconds(&self.program);
        repeat(PAIRINGS, IN_FLIGHT, || self.pairing());
        sleep(Duration::from_millis(500));
        f64::from(PAIRINGS) / (cpu_seconds(&self.program) - before)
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
        let room = Knock::at(self.address, format!("{}room-{}", self.room_prefix, fresh()));
        [from_anywhere(&room).join(), from_anywhere(&room).join()]
    }
}

/// Waits until one client is told of the other, and puts that one first. It is not always the earlier one:
/// `matchbox_server` sends a client its id before it adds it to the room.
fn introduce(mut pair: [Client; 2]) -> [Client; 2] {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let [client, other] = &mut pair;
        client.socket.get_ref().0.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
        let heard = client.socket.read();
        client.socket.get_ref().0.set_read_timeout(Some(PATIENCE)).unwrap();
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
    signals.iter().for_each(|signal| from.signal(to.id, signal));
    signals.iter().for_each(|signal| to.expect_signal(from.id, signal));
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}
