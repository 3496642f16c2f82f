//! `cargo xtask bench net`: the figures of docs/netcode.md, from sixteen real rooms on a simulated network.
//!
//! A word after `--` keeps to the rows whose names have it.

#[expect(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/memory_network.rs"]
mod memory_network;
#[path = "../suite/race_figures.rs"]
mod race_figures;
#[path = "../suite/riding_styles.rs"]
mod riding_styles;
#[expect(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/support/measures.rs"]
mod support;

use memory_network::{HOTEL, OVERSEAS};
use powderline_net::Route;
use race_figures::Scenario;
use riding_styles::{with_a_thumb, with_keys};

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let base =
        Scenario { seed: 1, quality: OVERSEAS, route: Route::Direct, style: with_keys, spectators: 0, seconds: 40 };
    let scenarios = [
        ("keys, direct, 300 ms", Scenario { ..base }),
        ("thumbs, direct, 300 ms", Scenario { seed: 2, style: with_a_thumb, seconds: 90, ..base }),
        ("keys, relay, 300 ms", Scenario { seed: 3, route: Route::Relay, ..base }),
        ("thumbs, relay, 300 ms", Scenario { seed: 4, route: Route::Relay, style: with_a_thumb, ..base }),
        ("keys, direct, 150 ms", Scenario { quality: HOTEL, ..base }),
        ("keys, direct, 150 ms, 16 watching", Scenario { quality: HOTEL, spectators: 16, ..base }),
        ("keys, relay, 150 ms, 16 watching", Scenario { quality: HOTEL, route: Route::Relay, spectators: 16, ..base }),
    ];
    println!("Sixteen riders. Aims: 2.5 kB/s relayed, 40 kB/s direct, corrections under 0.1 m at 99%.");
    for (name, scenario) in scenarios.iter().filter(|(name, _)| name.contains(&filter)) {
        let figures = race_figures::measure(scenario);
        let correction = |per_mille: usize| figures.corrections[figures.corrections.len() * per_mille / 1000];
        println!(
            "{name}: {:.1} changes of input a second, {:.0} m ridden",
            figures.input_changes, figures.metres_ridden
        );
        println!(
            "  upload {:.2} kB/s ({:.2} at most) in {:.0} packets; {:.1} ticks a second at least, {} held",
            figures.mean_upload, figures.most_upload, figures.packets, figures.tick_rate, figures.stalled_ticks
        );
        println!(
            "  corrections within 30 m: {:.3} m at 95%, {:.3} m at 99%, {:.3} m at 99.9%",
            correction(950),
            correction(990),
            correction(999)
        );
        println!("  a latecomer after {} s has a picture in {} ms", scenario.seconds, figures.latecomers_wait);
    }
}
