//! Times the simulation natively. `rollback.js` times the same loops in wasm.

use powderline_tests::workload::Workload;
use std::time::Instant;

const SEEDS: std::ops::Range<u64> = 1000..1040;
/// A workload stays in its region for about this many ticks.
const TICKS: u32 = 1000;

fn main() {
    for (place, in_deep_woods) in [("at the top", false), ("in deep woods below 4 km", true)] {
        let time = |work: &dyn Fn(&mut Workload)| {
            let began = Instant::now();
            for mut workload in SEEDS.map(|seed| Workload::new(seed, in_deep_woods)) {
                for _ in 0..TICKS {
                    work(&mut workload);
                }
            }
            began.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS) / SEEDS.count() as f64
        };
        let tick = time(&Workload::tick);
        let rollback = time(&|workload| _ = std::hint::black_box(workload.roll_back(30)));
        println!(
            "native, {place}: a tick of sixteen bots {tick:.1} µs, {:.0}× real time; \
             a 30-tick rollback {rollback:.0} µs",
            1e6 / 60.0 / tick
        );
    }
}
