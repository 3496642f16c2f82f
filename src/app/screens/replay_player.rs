//! Watching a replay.

use crate::context::Context;
use crate::screen::{Activity, Frame, HasMenu, Next, Scene, Screen};
use crate::session::{ReplaySession, TickClock};
use anyhow::Result;
use powderline_ports::{Control, UiInput};
use powderline_sim::replay::Replay;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Fx, Run};
use powderline_view::hud::{self, HudInfo};
use powderline_view::ui::{Anchor, Menu, MenuRow, stopwatch};

pub struct ReplayPlayerScreen {
    session: ReplaySession,
}

#[derive(Clone, Copy)]
pub enum ReplayPlayerAction {
    TogglePause,
    Step(i8),
    NextPace,
    NextRider,
    Back,
}

impl ReplayPlayerScreen {
    pub fn new(replay: Replay, context: &mut Context) -> Self {
        Self { session: ReplaySession::new((context.random)(), replay, context.environment.seconds) }
    }

    /// The followed rider's clock, just as the HUD has it, and the time at which it stops.
    fn clocks(&self) -> String {
        let view = self.session.view();
        let ticks_ridden = Fx::int(self.session.last_tick().saturating_sub(COUNTDOWN_TICKS) as i32);
        let ending = self.session.replay().results[view.focus].ending;
        let whole = ending.map_or(Run::milliseconds(ticks_ridden), |(_, time)| time);
        format!("{} / {}", stopwatch(hud::clock_ms(&view)), stopwatch(whole))
    }
}

impl HasMenu for ReplayPlayerScreen {
    type Action = ReplayPlayerAction;

    fn menu(&self, _: &Context) -> Option<Menu<ReplayPlayerAction>> {
        let session = &self.session;
        let view = session.view();
        let label = format!("{}  ·  {}", view.riders[view.focus].name, self.clocks());
        let slider = MenuRow::Slider { label, share: session.share(), steps: [-1, 1].map(ReplayPlayerAction::Step) };
        let pace = format!("{}%", 100 * session.pace() / TickClock::FULL_PACE);
        let controls = [
            Some((if session.is_playing() { "Pause" } else { "Play" }, ReplayPlayerAction::TogglePause)),
            Some((pace.as_str(), ReplayPlayerAction::NextPace)),
            (view.riders.len() > 1).then_some(("Rider", ReplayPlayerAction::NextRider)),
            Some(("Back", ReplayPlayerAction::Back)),
        ];
        let controls =
            MenuRow::Tabs(controls.into_iter().flatten().map(|(label, action)| (label.into(), action)).collect(), None);
        Some(Menu {
            columns: vec![vec![slider], vec![controls]],
            anchor: Anchor::Head,
            back: Some(ReplayPlayerAction::Back),
        })
    }

    fn act(&mut self, action: ReplayPlayerAction, _: &mut Context) -> Result<Next> {
        match action {
            ReplayPlayerAction::TogglePause => self.session.toggle_pause(),
            ReplayPlayerAction::Step(way) => self.session.step(way),
            ReplayPlayerAction::NextPace => self.session.next_pace(),
            ReplayPlayerAction::NextRider => self.session.follow_next_rider(),
            ReplayPlayerAction::Back => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for ReplayPlayerScreen {
    fn advance(&mut self, frame: &mut Frame, context: &mut Context) -> Next {
        self.session.advance(context.environment.seconds, frame.is_top);
        Next::Stay
    }

    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        // Escape is both a pause and a way back, and here it is the way back.
        let pauses = context.is_pressed(Control::Jump, ui_input) || (context.wants_pause(ui_input) && !ui_input.back);
        if !pauses {
            return None;
        }
        self.session.toggle_pause();
        Some(Next::Stay)
    }

    fn slide(&mut self, share: f32) {
        self.session.seek(share);
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Replay)
    }

    fn scene(&self, is_top: bool) -> Option<Scene<'_>> {
        let is_playing = is_top && self.session.is_playing();
        let speed = if is_playing { self.session.pace() as f32 / TickClock::FULL_PACE as f32 } else { 0.0 };
        Some(Scene { view: self.session.view(), speed, is_audible: is_playing, result: None })
    }

    fn hud(&self, context: &Context) -> Option<HudInfo> {
        Some(HudInfo { miles: context.store.settings.miles, finish_confirmed: true, ..HudInfo::default() })
    }
}
