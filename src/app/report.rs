//! The result of a race, as scripts read it.

use powderline_sim::{Fx, Race, Run};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Of the final state.
    pub hash: String,
    pub ticks: u32,
    /// In start order.
    pub riders: Vec<Standing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<Net>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub name: String,
    pub place: usize,
    pub finish_ms: Option<u32>,
    pub wipeouts: u32,
    pub top_speed_kmh: f64,
    pub longest_stall_ms: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Net {
    pub stalled_ticks: u32,
    pub desyncs: u32,
    pub paths: Vec<&'static str>,
    pub confirmed: bool,
}

/// A speed in m/s as km/h, to a tenth.
pub fn kmh(speed: Fx) -> f64 {
    f64::from((speed * 36).round()) / 10.0
}

impl Report {
    pub fn new<'a>(race: &Race, names: impl IntoIterator<Item = &'a str>, net: Option<Net>) -> Self {
        let standings = race.standings();
        let standing = |(seat, (run, name)): (usize, (&Run, &str))| Standing {
            name: name.into(),
            place: 1 + standings.iter().take_while(|&&other| other != seat).count(),
            finish_ms: run.finish().map(Run::milliseconds),
            wipeouts: run.wipeouts,
            top_speed_kmh: kmh(run.top_speed),
            longest_stall_ms: Run::milliseconds(Fx::int(run.longest_stall_ticks as i32)),
        };
        Self {
            hash: format!("{:016x}", race.checksum()),
            ticks: race.tick(),
            riders: race.runs().iter().zip(names).enumerate().map(standing).collect(),
            net,
        }
    }
}
