//! A long ride through the real renderer, to see what streaming costs and whether memory stays level.

use crate::take::Take;
use anyhow::Result;
use powderline_sim::{GroundSpec, Pilot, RaceSetup, Rules, Seed};
use powderline_view::{Quality, Renderer};

/// A kilometre takes fewer frames than this, at two ticks to a frame.
const FRAMES_PER_KILOMETRE: usize = 2000;

pub async fn ride(renderer: &mut Renderer, kilometres: u32, ticks_a_frame: u32) -> Result<()> {
    let setup =
        RaceSetup::new(Seed(20), GroundSpec::Mountain(kilometres.saturating_mul(1000).try_into()?), Rules::RACE);
    let mut take = Take::new(setup.with_bots(8, Pilot::Hard), None);
    take.quality = Quality::Low;
    // It has all its room from the start, so that its growth is not taken for the game's.
    let mut streaming = Vec::with_capacity(kilometres as usize * FRAMES_PER_KILOMETRE);
    let mut memory = Vec::new();
    while take.race().runs()[0].ending().is_none() {
        take.roll(renderer, ticks_a_frame);
        renderer.draw(&take.picture(), 0.0);
        streaming.push(renderer.stats().streaming_ms);
        if take.race().runs()[0].progress.floor() / 1000 > memory.len() as i32 {
            memory.push(resident_mib());
        }
        macroquad::window::next_frame().await;
    }
    streaming.sort_by(f32::total_cmp);
    let worst = streaming[streaming.len() - 1];
    let percentile = streaming[streaming.len() * 999 / 1000];
    let figures = serde_json::json!({
        "frames": streaming.len(),
        "streaming_ms_worst": worst,
        "streaming_ms_p999": percentile,
        "resident_mib_by_km": memory,
    });
    println!("{figures}");
    Ok(())
}

/// The memory in use, to a tenth of a MiB. Only Linux tells it.
fn resident_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let figure = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    let kib: f64 = figure.trim().strip_suffix(" kB")?.parse().ok()?;
    Some((kib / 1024.0 * 10.0).round() / 10.0)
}
