//! What is shown over a race. It keeps to the edges and the sky, and leaves the slope clear.

mod boardercross;
mod calls;
mod chase;
mod gauges;
mod rivals;

pub use calls::ending_name;
#[cfg(not(target_arch = "wasm32"))]
pub use calls::region_name;

use super::ui::{Canvas, Rect};
use super::{RaceView, Scene};
use calls::Calls;
use glam::Vec2;

/// What the HUD is told beside the race itself.
#[derive(Clone, Debug, Default)]
pub struct HudInfo {
    pub miles: bool,
    /// A line of teaching.
    pub hint: Option<String>,
    /// What a lone rider is aiming for: a name and a figure.
    pub goal: Option<(String, String)>,
    /// Whether there are buttons to pause, and to restart.
    pub can_pause: bool,
    pub can_restart: bool,
    /// The link's health from 1 to 3 bars, and a word on it.
    pub link: Option<(u8, String)>,
    /// Whether the finish of the followed rider is certain, so that their place may be told.
    pub finish_confirmed: bool,
    /// Whether the controls for fingers are shown, and where a finger holds the stick, in pixels.
    pub touch: bool,
    pub stick: Option<(Vec2, Vec2)>,
}

/// Where the HUD's buttons are, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Buttons {
    pub pause: Rect,
    pub restart: Rect,
    pub boost: Rect,
}

#[derive(Default)]
pub struct Hud {
    race: u64,
    calls: Calls,
}

impl Hud {
    /// Keeps up with the race. Call it every frame, shown or not.
    pub fn follow(&mut self, stage: &RaceView, scene: &Scene, seconds: f32) {
        if std::mem::replace(&mut self.race, stage.id) != stage.id {
            self.calls = Calls::default();
        }
        self.calls.follow(stage, scene.region(stage), seconds);
    }

    pub fn draw(&self, ink: &mut Canvas, stage: &RaceView, scene: &Scene, extras: &HudInfo) -> Buttons {
        let room = ink.safe.grown(-12.0);
        chase::draw_whiteout(ink, stage);
        let buttons = gauges::draw(ink, room, stage, extras);
        self.calls.draw(ink, room, stage, extras);
        boardercross::draw(ink, room, stage);
        rivals::draw(ink, room, stage, scene);
        let [pause, restart, boost] =
            [buttons.pause, buttons.restart, buttons.boost].map(|rect| rect.scaled(ink.scale));
        Buttons { pause, restart, boost }
    }
}
