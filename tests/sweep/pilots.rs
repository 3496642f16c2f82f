//! Whether steering wins, how much of the sport the bots use, and whether hopping pays.

use crate::measures::{mean, real};
use crate::report::{Aim, Report, percent};
use crate::ride::Ride;
use powderline_sim::course::CourseDesign;
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::ticks;
use powderline_sim::{Button, Fx, GroundSpec, Input, Mountain, Pilot, RaceSetup, Rules, Seed};
use std::sync::Arc;

/// Bronze is this share of the hard bot's time, rounded up to a tenth of a second, as in src/app/medals.rs.
const BRONZE: f64 = 1.22;
const LONG_AIR_TICKS: u32 = ticks(1500);
const KMH_PER_METRE_A_SECOND: f64 = 3.6;
/// A stage's ground is the same on every seed, which deals only the bots' luck, so a few seeds are enough.
const STAGE_SEEDS: usize = 20;

/// How one pilot rode one seed.
struct Summary {
    seconds: f64,
    wipeouts: f64,
    edge_percent: f64,
    upright_percent: f64,
    upright_on_snow_percent: f64,
    /// From the 10th percentile of speed to the 90th.
    spread_kmh: f64,
    long_airs: f64,
}

pub fn measure(seeds: &[Seed], report: &mut Report) {
    let pilots = [Pilot::Tuck, Pilot::Easy, Pilot::Medium, Pilot::Plain, Pilot::Hard, Pilot::Hopper];
    let mut summaries = pilots.map(|_| Vec::new());
    for &seed in seeds {
        let mountain = Mountain::new(seed);
        for (&pilot, runs) in pilots.iter().zip(&mut summaries) {
            runs.push(summarise(Ride::new(&mountain, seed, pilot)));
        }
    }
    for (pilot, runs) in pilots.iter().zip(&summaries) {
        let wipeouts = mean(runs.iter().map(|run| run.wipeouts));
        report.note(&format!("{}, with {wipeouts:.2} wipeouts, s", pilot.name()), mean_time(runs));
    }
    let [tuck, easy, medium, plain, hard, hopper] = &summaries;

    report.judge("tuck's time over plain's", mean_time(tuck) / mean_time(plain), Aim::AtLeast(1.3));
    report.judge("tuck beats easy, % of seeds", wins(tuck, easy), Aim::AtMost(10.0));
    let medals = tuck.iter().zip(hard).map(|(tuck, hard)| tuck.seconds <= (hard.seconds * BRONZE * 10.0).ceil() / 10.0);
    report.judge("tuck earns a medal, % of seeds", percent(medals), Aim::AtMost(2.0));

    let of_plain = |figure: fn(&Summary) -> f64| mean(plain.iter().map(figure));
    report.judge("plain uses over half its edge, % of the run", of_plain(|run| run.edge_percent), Aim::AtLeast(25.0));
    report.judge("plain is out of the tuck, % of the run", of_plain(|run| run.upright_percent), Aim::AtLeast(10.0));
    let on_snow = of_plain(|run| run.upright_on_snow_percent);
    report.judge("plain is out of the tuck, % of its time on the snow", on_snow, Aim::AtLeast(10.0));
    report.judge("plain's 10th to 90th percentile speed, km/h", of_plain(|run| run.spread_kmh), Aim::AtLeast(35.0));
    report.judge("hard's airs of 1.5 s", mean(hard.iter().map(|run| run.long_airs)), Aim::AtLeast(4.0));
    report.note("hard has four or more, % of seeds", percent(hard.iter().map(|run| run.long_airs >= 4.0)));
    let saved = mean(hard.iter().zip(plain).map(|(hard, plain)| 100.0 * (1.0 - hard.seconds / plain.seconds)));
    report.judge("tricks are worth, % of plain's time", saved, Aim::Between(5.0, 10.0));
    report.judge("medium beats easy, % of seeds", wins(medium, easy), Aim::AtLeast(80.0));
    report.judge("hard beats medium, % of seeds", wins(hard, medium), Aim::AtLeast(80.0));

    report.judge("hopper's time over hard's", mean_time(hopper) / mean_time(hard), Aim::AtLeast(1.2));
    report.note("hopper beats plain, % of seeds", wins(hopper, plain));
    race_hopper("the open slope", seeds, report, |seed, pilot| {
        Ride::new(&Mountain::open(seed), seed, pilot).ride_out()
    });
    race_hopper_on_stages(&seeds[..seeds.len().min(STAGE_SEEDS)], report);
}

fn summarise(mut ride: Ride) -> Summary {
    let mut riders = Vec::new();
    let mut long_airs = 0.0;
    while ride.is_running() {
        ride.step(Input::AUTOPILOT);
        let rider = *ride.rider();
        if rider.mode() == RiderMode::Air && rider.mode_ticks == LONG_AIR_TICKS {
            long_airs += 1.0;
        }
        riders.push(rider);
    }
    let mut speeds: Vec<Fx> = riders.iter().map(|rider| rider.speed()).collect();
    speeds.sort();
    let on_snow = riders.iter().filter(|rider| rider.mode() == RiderMode::Carve);
    Summary {
        seconds: ride.seconds(),
        wipeouts: ride.wipeouts(),
        edge_percent: percent(riders.iter().map(|rider| rider.edge.abs() > Fx::HALF)),
        upright_percent: percent(riders.iter().map(|rider| !rider.held.holds(Button::Tuck))),
        upright_on_snow_percent: percent(on_snow.map(|rider| !rider.held.holds(Button::Tuck))),
        spread_kmh: real(speeds[speeds.len() * 9 / 10] - speeds[speeds.len() / 10]) * KMH_PER_METRE_A_SECOND,
        long_airs,
    }
}

fn mean_time(runs: &[Summary]) -> f64 {
    mean(runs.iter().map(|run| run.seconds))
}

fn wins(runs: &[Summary], others: &[Summary]) -> f64 {
    percent(runs.iter().zip(others).map(|(run, other)| run.seconds < other.seconds))
}

/// Stages are ridden as races, which is kinder to the hopper than their own sudden death.
fn race_hopper_on_stages(seeds: &[Seed], report: &mut Report) {
    for file in powderline_assets::STAGES {
        let design = Arc::new(CourseDesign::from_json(file).expect("a shipped stage is sound"));
        race_hopper(&design.name, seeds, report, |seed, pilot| {
            let setup = RaceSetup::new(seed, GroundSpec::Course(design.clone()), Rules::RACE).with_bots(1, pilot);
            let built = setup.build_ground();
            Ride::at_go(built.ground(), setup.start(&built)).ride_out()
        });
    }
}

fn race_hopper(ground: &str, seeds: &[Seed], report: &mut Report, time: impl Fn(Seed, Pilot) -> f64) {
    let ratios: Vec<f64> = seeds.iter().map(|&seed| time(seed, Pilot::Hopper) / time(seed, Pilot::Plain)).collect();
    let won = percent(ratios.iter().map(|&ratio| ratio < 1.0));
    let what = format!("hopper's time over plain's on {ground} (it wins {won:.0}%)");
    report.judge(&what, mean(ratios), Aim::AtLeast(1.0));
}
