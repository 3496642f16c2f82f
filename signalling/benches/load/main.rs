//! The figures of docs/hosting.md. Linux only, since it reads `/proc`; all traffic stays on loopback.

mod compare;
mod memory;
mod relay;
#[path = "../../tests/suite/rig/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod rig;

use clap::{Parser, Subcommand};
use rig::client::Knock;
use rig::program::Program;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{fs, thread};

/// Measures the signalling server, each time as a fresh process with its default settings.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    run: Option<Run>,
    /// Added by `cargo bench`.
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Run {
    /// Memory, pairing time and pairings per CPU-second (the default)
    Compare {
        /// A matchbox_server binary, to measure in turn with ours
        #[arg(long)]
        peer: Option<PathBuf>,
        /// How many times to measure each
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
        rounds: u8,
    },
    /// Memory while a million rooms come and go
    Churn,
    /// Memory from 1,000 connections up to all that the server takes
    Ramp,
    /// Processor time for full rooms that race over the relay
    Relay,
}

fn main() {
    rlimit::increase_nofile_limit(u64::MAX).expect("the limit of open files can be read");
    match Arguments::parse().run.unwrap_or(Run::Compare { peer: None, rounds: 3 }) {
        Run::Compare { peer, rounds } => compare::run(peer.as_deref(), rounds),
        Run::Churn => memory::churn(),
        Run::Ramp => memory::ramp(),
        Run::Relay => relay::run(),
    }
}

/// A number not given out before, for a room or a source address.
fn fresh() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Relaxed)
}

/// Each connection comes from an address of its own, as players do, so the limits by address stay as they are.
fn from_anywhere(knock: &Knock) -> Knock {
    knock.clone().source(fresh())
}

/// Runs `task` `count` times, on `threads` threads.
fn repeat(count: u32, threads: u32, task: impl Fn() + Sync) {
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
fn cpu_seconds(program: &Program) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", program.child.id())).unwrap();
    let after_name = stat.rsplit_once(')').unwrap().1;
    let ticks: u64 = after_name.split_whitespace().skip(11).take(2).map(|field| field.parse::<u64>().unwrap()).sum();
    ticks as f64 / rustix::param::clock_ticks_per_second() as f64
}
