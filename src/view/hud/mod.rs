//! What is shown over a race. It keeps to the edges and the sky, and leaves the slope clear.

mod boardercross;
mod buttons;
mod calls;
mod chase;
mod gauges;
mod layout;
mod messages;
mod rivals;

pub use buttons::{HudButtons, buttons};
pub use calls::{ending_name, region_name};
pub(crate) use messages::place_messages;

use crate::palette::NIGHT;
use crate::ui::{Canvas, rgba};
use crate::{RaceView, Scene};
use calls::Calls;
use glam::{Vec2, Vec4};
use powderline_sim::Fx;
use powderline_sim::mountain::RegionKind;

/// The colour of the HUD's panels.
const SHADE: Vec4 = rgba(NIGHT, 0.66);

/// What the HUD is told beside the race itself.
#[derive(Clone, Debug, Default)]
pub struct HudInfo {
    /// Whether speed is in miles an hour, rather than kilometres.
    pub miles: bool,
    /// A line of teaching.
    pub hint: Option<String>,
    /// What a lone rider is aiming for: a name and a figure.
    pub goal: Option<(String, String)>,
    /// Whether there is a button to pause.
    pub can_pause: bool,
    /// Whether there is a button to restart.
    pub can_restart: bool,
    /// The connection's health from 1 to 3 bars, and a word on it.
    pub link: Option<(u8, String)>,
    /// Whether the finish of the followed rider is certain, so that their place may be told.
    pub finish_confirmed: bool,
    /// Whether the controls for fingers are shown.
    pub touch: bool,
    /// The centre of the stick and the finger that holds it, in device pixels.
    pub stick: Option<(Vec2, Vec2)>,
}

/// What the HUD remembers from frame to frame.
#[derive(Default)]
pub(crate) struct Hud {
    race_id: u64,
    calls: Calls,
}

impl Hud {
    /// Keeps up with the race, whose followed rider is in `region`. Call it every frame, shown or not.
    pub fn follow(&mut self, view: &RaceView, region: Option<RegionKind>, seconds: f32) {
        if self.race_id != view.id {
            *self = Self { race_id: view.id, ..Self::default() };
        }
        self.calls.follow(view, region, seconds);
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &RaceView, scene: &Scene, info: &HudInfo) {
        let area = layout::area(&canvas.space);
        chase::draw_whiteout(canvas, view);
        gauges::draw(canvas, area, view, info);
        buttons::draw(canvas, area, info, view.race().riders()[view.focus].tricks.boost > Fx::ZERO);
        self.calls.draw(canvas, area, view, info);
        boardercross::draw(canvas, area, view);
        rivals::draw(canvas, area, view, scene);
    }
}
