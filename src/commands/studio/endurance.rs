//! A long ride through the real renderer, to see what streaming costs and whether memory stays level.

use super::Take;
use crate::app::painter::Painter;
use crate::app::solo::{Solo, bots};
use crate::view::Quality;
use anyhow::Result;
use powderline_sim::Venue;
use powderline_sim::{Length, Mountain, Pilot, Race, Seed};

/// Riding two ticks to a frame, as at 30 frames a second, gives streaming half its usual chances.
const TICKS_A_FRAME: u32 = 2;

pub async fn ride(painter: &mut Painter, kilometres: u32) -> Result<()> {
    let seed = Seed(20);
    let race = Race::new(&Mountain::new(seed), seed, Length::try_from(kilometres * 1000)?, &[Pilot::Hard; 8]);
    let mut take =
        Take { quality: Quality::Low, ..Take::new(Solo::unrecorded(bots(seed, Venue::Free, 8), Some(race))) };
    let (mut streaming, mut memory) = (Vec::with_capacity(kilometres as usize * 2000), Vec::new());
    while take.solo.result().is_none() {
        take.roll(painter, TICKS_A_FRAME);
        take.draw(painter, None, None);
        streaming.push(painter.gpu.tally.streaming_ms);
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
