//! The result of a race or of a cup, as scripts read it.

use powderline_net::CupProgress;
use powderline_sim::{Fx, Race, RaceSetup, Run};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct RaceReport {
    /// Of the final state.
    pub hash: String,
    pub ticks: u32,
    /// In start order.
    pub riders: Vec<RiderReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<NetReport>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RiderReport {
    pub name: String,
    /// Counted from 1.
    pub place: usize,
    pub finish_ms: Option<u32>,
    pub wipeouts: u32,
    pub top_speed_kmh: f64,
    pub longest_stall_ms: u32,
}

/// How an online race went, as one player saw it.
#[derive(Clone, Debug, Serialize)]
pub struct NetReport {
    pub stalled_ticks: u32,
    pub desyncs: u32,
    pub paths: Vec<&'static str>,
    pub confirmed: bool,
}

/// A cup's table.
#[derive(Clone, Debug, Serialize)]
pub struct CupReport {
    /// From first to last.
    pub cup: Vec<CupLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CupLine {
    pub name: String,
    pub points: u32,
    /// Counted from 1.
    pub place: usize,
}

impl CupReport {
    pub fn new(progress: &CupProgress) -> Self {
        let table = progress.table();
        let lines = table.iter().zip(1..).map(|(entry, place)| CupLine {
            name: entry.latest().name.to_string(),
            points: entry.points,
            place,
        });
        Self { cup: lines.collect() }
    }
}

impl RaceReport {
    /// `race` is the final state of the race that `setup` describes.
    pub fn new(setup: &RaceSetup, race: &Race) -> Self {
        let standings = race.standings();
        let mut riders = Vec::new();
        for (seat, (run, rider)) in race.runs().iter().zip(&setup.riders).enumerate() {
            riders.push(RiderReport {
                name: rider.name.to_string(),
                place: 1 + standings.iter().take_while(|&&other| other != seat).count(),
                finish_ms: run.finish().map(Run::milliseconds),
                wipeouts: run.wipeouts,
                top_speed_kmh: kmh(run.top_speed),
                longest_stall_ms: Run::milliseconds(Fx::int(run.longest_stall_ticks as i32)),
            });
        }
        Self { hash: format!("{:016x}", race.checksum()), ticks: race.tick(), riders, net: None }
    }
}

/// A speed in m/s as km/h, to a tenth.
pub fn kmh(speed: Fx) -> f64 {
    f64::from(Run::tenths_of_kmh(speed)) / 10.0
}
