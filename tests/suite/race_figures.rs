//! What a race of sixteen costs its players, and how it looks to them. The suite and the benchmark share this.

use crate::memory_network::*;
use crate::support::*;
use powderline_net::*;
use powderline_sim::*;

/// Measuring begins this long after the start, which is soon after "go", with the whole field in one pack.
const WARM_UP: Millis = 4000;

pub struct Scenario {
    pub seed: u64,
    pub quality: LinkQuality,
    pub route: Route,
    pub style: fn(&Room, Input, &mut Rng) -> Input,
    pub spectators: usize,
    pub seconds: u64,
}

/// Rates are for one rider and one second.
#[allow(dead_code, reason = "only the benchmark reads them all")]
pub struct Figures {
    pub input_changes: f64,
    /// In kB, by both routes together, for the rider who sent most.
    pub most_upload: f64,
    pub mean_upload: f64,
    pub packets: f64,
    /// Of the slowest rider.
    pub tick_rate: f64,
    pub stalled_ticks: u32,
    /// In metres and in order, one for each tick, rider, and other rider near them.
    pub corrections: Vec<f64>,
    pub metres_ridden: f64,
    /// How long somebody who then came in waited for a picture.
    pub latecomers_wait: Millis,
}

pub fn measure(scenario: &Scenario) -> Figures {
    let mut net = MemoryNetwork::new(scenario.seed, MAX_RIDERS, scenario.quality, 5000);
    net.udp_blocked = scenario.route == Route::Relay;
    net.riding_style = scenario.style;
    for _ in 0..scenario.spectators {
        net.arrive_to_watch();
    }
    net.run(3000);
    net.start();
    net.run(WARM_UP);
    let first_ticks: Vec<u32> = (0..MAX_RIDERS).map(|rider| net.shown(rider).tick()).collect();
    for player in &mut net.players {
        player.direct = Traffic::default();
        player.relayed = Traffic::default();
        player.input_changes = 0;
    }
    net.corrections = Some(Vec::new());
    net.run(scenario.seconds * 1000);

    let mut corrections = net.corrections.take().unwrap();
    corrections.sort_by(f64::total_cmp);
    let seconds = scenario.seconds as f64;
    let riders = || net.players[..MAX_RIDERS].iter();
    let uploads = || riders().map(|rider| (rider.direct.bytes + rider.relayed.bytes) as f64 / 1000.0 / seconds);
    let ticks = first_ticks.iter().enumerate().map(|(rider, first)| net.shown(rider).tick() - first);
    Figures {
        input_changes: mean(riders().map(|rider| f64::from(rider.input_changes))) / seconds,
        most_upload: uploads().fold(0.0, f64::max),
        mean_upload: mean(uploads()),
        packets: mean(riders().map(|rider| (rider.direct.messages + rider.relayed.messages) as f64)) / seconds,
        tick_rate: f64::from(ticks.min().unwrap()) / seconds,
        stalled_ticks: (0..MAX_RIDERS).map(|rider| net.heat(rider).stalled_ticks()).sum(),
        corrections,
        metres_ridden: mean(net.shown(0).runs().iter().map(|run| real(run.progress))),
        latecomers_wait: wait_for_a_picture(&mut net),
    }
}

fn wait_for_a_picture(net: &mut MemoryNetwork) -> Millis {
    let late = net.arrive();
    net.until(10_000, "a picture", |net| net.room(late).heat().is_some_and(|heat| heat.shown().is_some()))
}
