//! The avalanche's cloud, which creeps in from the edges of the picture and clears once it has passed.

use crate::RaceView;
use crate::math::{real, smoothstep};
use crate::palette::PAPER;
use crate::ui::Canvas;

/// The rider's leads, in metres, at which the cloud starts, is thickest, starts to clear, and is gone.
pub const LOOMING_LEAD: f32 = 26.0;
const ENGULFED_LEAD: f32 = -6.0;
const CLEARING_LEAD: f32 = -20.0;
const CLEAR_LEAD: f32 = -34.0;
/// How far across the picture the cloud reaches at first, and how much further at its thickest, as shares.
const FIRST_REACH: f32 = 0.14;
const FURTHER_REACH: f32 = 0.5;
/// From this thickness, the cloud is opaque at the edges.
const OPAQUE_THICKNESS: f32 = 0.5;

pub fn draw(canvas: &mut Canvas, view: &RaceView) {
    let Some(lead) = lead_on_avalanche(view) else { return };
    let thickness = smoothstep(lead, LOOMING_LEAD, ENGULFED_LEAD) * smoothstep(lead, CLEAR_LEAD, CLEARING_LEAD);
    if thickness > 0.0 {
        let opacity = (thickness / OPAQUE_THICKNESS).min(1.0);
        canvas.vignette(FIRST_REACH + FURTHER_REACH * thickness.powi(2), PAPER.extend(opacity));
    }
}

/// Metres from the avalanche's front to the followed rider, if there is an avalanche.
pub fn lead_on_avalanche(view: &RaceView) -> Option<f32> {
    view.race().avalanche().map(|front| real(view.race().runs()[view.focus].progress - front))
}
