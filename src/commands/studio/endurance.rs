//! A long ride through the real renderer, to see what streaming costs and whether memory stays level.

use super::Take;
use crate::app::solo::{Solo, bots};
use crate::view::Quality;
use crate::view::Renderer;
use anyhow::Result;
use powderline_sim::{GroundSpec, Seed};

pub async fn ride(painter: &mut Renderer, kilometres: u32, ticks_a_frame: u32) -> Result<()> {
    let setup = bots(Seed(20), GroundSpec::Mountain(kilometres.saturating_mul(1000).try_into()?), 8);
    let mut take = Take { quality: Quality::Low, ..Take::new(Solo::unrecorded(setup, None)) };
    let (mut streaming, mut memory) = (Vec::with_capacity(kilometres as usize * 2000), Vec::new());
    while take.solo.result().is_none() {
        take.roll(painter, ticks_a_frame);
        take.draw(painter, None, None);
        streaming.push(painter.stats().streaming_ms);
        if take.solo.stage(1.0).race().runs()[0].progress.floor() / 1000 > memory.len() as i32 {
            memory.push(resident_mib());
        }
        macroquad::window::next_frame().await;
    }
    streaming.sort_by(f32::total_cmp);
    let (worst, percentile) = (streaming[streaming.len() - 1], streaming[streaming.len() * 999 / 1000]);
    println!(
        "{}",
        serde_json::json!({ "frames": streaming.len(), "streaming_ms_worst": worst, "streaming_ms_p999": percentile, "resident_mib_by_km": memory })
    );
    Ok(())
}

/// Where Linux tells it.
fn resident_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?.parse().ok()?;
    Some((kib / 102.4).round() / 10.0)
}
