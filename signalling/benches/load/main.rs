//! The figures of docs/hosting.md. Linux only, since it reads `/proc`; all traffic stays on loopback.

mod compare;
#[path = "../../tests/suite/harness/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod harness;
mod memory;
mod relay;

use clap::{Parser, Subcommand};
use harness::client::Connector;
use harness::process::ChildProcess;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{fs, thread};

const DEFAULT_ROUNDS: u8 = 3;

/// Measures the signalling server, each time as a fresh process with its default settings.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    benchmark: Option<Benchmark>,
    /// Added by `cargo bench`.
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Benchmark {
    /// Memory, pairing time and pairings per CPU-second (the default)
    Compare {
        /// A matchbox_server binary, to measure in turn with ours
        #[arg(long)]
        peer: Option<PathBuf>,
        /// How many times to measure each
        #[arg(long, default_value_t = DEFAULT_ROUNDS, value_parser = clap::value_parser!(u8).range(1..))]
        rounds: u8,
    },
    /// Memory while a million rooms come and go
    Churn,
    /// Memory from 1,000 connections up to all that the server takes
    Ramp,
    /// Processor time and delay for races of sixteen on the relay
    Relay {
        /// How many races at once, for each run
        #[arg(default_values_t = [1, 10, 100])]
        rooms: Vec<u32>,
    },
}

fn main() {
    rlimit::increase_nofile_limit(u64::MAX).expect("the limit of open files can be read");
    match Arguments::parse().benchmark.unwrap_or(Benchmark::Compare { peer: None, rounds: DEFAULT_ROUNDS }) {
        Benchmark::Compare { peer, rounds } => compare::run(peer.as_deref(), rounds),
        Benchmark::Churn => memory::churn(),
        Benchmark::Ramp => memory::ramp(),
        Benchmark::Relay { rooms } => relay::run(&rooms),
    }
}

/// A number not given out before, for a room or a source address.
fn unique_number() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Relaxed)
}

/// Each connection comes from an address of its own, as players do, so the limits by address stay as they are.
fn from_new_address(connector: &Connector) -> Connector {
    connector.clone().source(unique_number())
}

/// Runs `task` `count` times, on `threads` threads.
fn repeat_on_threads(count: u32, threads: u32, task: impl Fn() + Sync) {
    let started = AtomicU32::new(0);
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while started.fetch_add(1, Relaxed) < count {
                    task();
                }
            });
        }
    });
}

/// User and system time so far, over all threads.
fn cpu_seconds(process: &ChildProcess) -> f64 {
    /// In `/proc/PID/stat`, counting from the field after the name.
    const USER_TIME_FIELD: usize = 11;
    const SYSTEM_TIME_FIELD: usize = 12;
    let stat = fs::read_to_string(format!("/proc/{}/stat", process.child.id())).unwrap();
    let (_, after_name) = stat.rsplit_once(')').unwrap();
    let field = |index| after_name.split_whitespace().nth(index).unwrap().parse::<u64>().unwrap();
    let ticks = field(USER_TIME_FIELD) + field(SYSTEM_TIME_FIELD);
    ticks as f64 / rustix::param::clock_ticks_per_second() as f64
}
