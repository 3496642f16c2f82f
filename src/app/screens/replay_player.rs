//! Watching a replay.

use crate::calendar;
use crate::context::Context;
use crate::screen::{Activity, Frame, HasMenu, Next, Scene, Screen};
use crate::session::{ReplaySession, TickClock};
use anyhow::Result;
use powderline_ports::{Control, Device, KeyCode, UiInput, isolated};
use powderline_sim::replay::Replay;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Fx, Run};
use powderline_view::Framing;
use powderline_view::hud::{self, HudInfo};
use powderline_view::ui::{Anchor, Menu, MenuRow, stopwatch};

/// Each gives way to a control that works in the viewer, if the player has bound that to its key.
const SHORTCUTS: [(KeyCode, ReplayPlayerAction); 3] = [
    (KeyCode::C, ReplayPlayerAction::NextCamera),
    (KeyCode::V, ReplayPlayerAction::ToggleHud),
    (KeyCode::F, ReplayPlayerAction::SavePicture),
];

pub struct ReplayPlayerScreen {
    session: ReplaySession,
    /// Whether the HUD and the bar are hidden.
    is_bare: bool,
    has_told_way_back: bool,
}

#[derive(Clone, Copy)]
pub enum ReplayPlayerAction {
    TogglePause,
    Step(i8),
    NextPace,
    NextRider,
    NextCamera,
    ToggleHud,
    SavePicture,
    Back,
}

impl ReplayPlayerScreen {
    pub fn new(replay: Replay, context: &mut Context) -> Self {
        Self {
            session: ReplaySession::new((context.random)(), replay, context.environment.seconds),
            is_bare: false,
            has_told_way_back: false,
        }
    }

    /// The followed rider's clock, just as the HUD has it, and the time at which it stops.
    fn clocks(&self) -> String {
        let view = self.session.view();
        let ticks_ridden = Fx::int(self.session.last_tick().saturating_sub(COUNTDOWN_TICKS) as i32);
        let ending = self.session.replay().results[view.focus].ending;
        let whole = ending.map_or(Run::milliseconds(ticks_ridden), |(_, time)| time);
        format!("{} / {}", stopwatch(hud::clock_ms(&view)), stopwatch(whole))
    }

    /// What a gesture does without going through the bar.
    fn shortcut(&self, ui_input: &UiInput, context: &Context) -> Option<ReplayPlayerAction> {
        // Escape is both a pause and a way back, and here it is the way back.
        let pauses = context.is_pressed(Control::Jump, ui_input) || (context.wants_pause(ui_input) && !ui_input.back);
        let is_taken = context.is_pressed(Control::Help, ui_input) || context.is_pressed(Control::Mute, ui_input);
        let by_key = SHORTCUTS.into_iter().find(|(key, _)| ui_input.keys.contains(key) && !is_taken);
        if pauses {
            Some(ReplayPlayerAction::TogglePause)
        } else if let Some((_, action)) = by_key {
            Some(action)
        } else if ui_input.restart {
            Some(ReplayPlayerAction::NextCamera)
        } else if self.is_bare && ui_input.step.x != 0 {
            Some(ReplayPlayerAction::Step(ui_input.step.x.signum() as i8))
        } else if self.is_bare && (ui_input.accept || ui_input.back || ui_input.click.is_some()) {
            Some(ReplayPlayerAction::ToggleHud)
        } else {
            None
        }
    }

    fn perform(&mut self, action: ReplayPlayerAction, context: &mut Context) -> Next {
        match action {
            ReplayPlayerAction::TogglePause => self.session.toggle_pause(),
            ReplayPlayerAction::Step(way) => self.session.step(way),
            ReplayPlayerAction::NextPace => self.session.next_pace(),
            ReplayPlayerAction::NextRider => self.session.follow_next_rider(),
            ReplayPlayerAction::NextCamera => self.session.next_camera(),
            ReplayPlayerAction::ToggleHud => {
                self.is_bare = !self.is_bare;
                if self.is_bare && !std::mem::replace(&mut self.has_told_way_back, true) {
                    let gesture = match context.device {
                        Device::Keyboard => format!("Press {} or click", context.store.settings.keys.label(KeyCode::V)),
                        Device::Touch => "Tap".into(),
                        Device::Pad => "Press A".into(),
                    };
                    context.say(gesture + " to bring the buttons back.");
                }
            }
            ReplayPlayerAction::SavePicture => {
                let date = calendar::date(context.environment.unix_time);
                context.outbox.save_picture(format!("powderline-{date}.png"));
            }
            ReplayPlayerAction::Back => return Next::Close,
        }
        Next::Stay
    }
}

impl HasMenu for ReplayPlayerScreen {
    type Action = ReplayPlayerAction;

    fn menu(&self, context: &Context) -> Option<Menu<ReplayPlayerAction>> {
        if self.is_bare {
            return None;
        }
        let session = &self.session;
        let view = session.view();
        let label = format!("{}  ·  {}", isolated(view.riders[view.focus].name.as_str()), self.clocks());
        let slider = MenuRow::Slider { label, share: session.share(), steps: [-1, 1].map(ReplayPlayerAction::Step) };
        let pace = format!("{}%", 100 * session.pace() / TickClock::FULL_PACE);
        let playback = tabs([
            Some((if session.is_playing() { "Pause" } else { "Play" }, ReplayPlayerAction::TogglePause)),
            Some((pace.as_str(), ReplayPlayerAction::NextPace)),
            (view.riders.len() > 1).then_some(("Rider", ReplayPlayerAction::NextRider)),
            Some(("Back", ReplayPlayerAction::Back)),
        ]);
        let picture = tabs([
            Some((session.camera().name(), ReplayPlayerAction::NextCamera)),
            Some(("Hide", ReplayPlayerAction::ToggleHud)),
            Some(("Picture", ReplayPlayerAction::SavePicture)),
        ]);
        let columns = if context.environment.viewport.is_compact() {
            vec![vec![slider], vec![picture, playback]]
        } else {
            vec![vec![slider], vec![picture], vec![playback]]
        };
        Some(Menu { columns, anchor: Anchor::Head, back: Some(ReplayPlayerAction::Back) })
    }

    fn act(&mut self, action: ReplayPlayerAction, context: &mut Context) -> Result<Next> {
        Ok(self.perform(action, context))
    }
}

impl Screen for ReplayPlayerScreen {
    fn advance(&mut self, frame: &mut Frame, context: &mut Context) -> Next {
        self.session.advance(context.environment.seconds, frame.is_top);
        Next::Stay
    }

    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        let action = self.shortcut(ui_input, context)?;
        Some(self.perform(action, context))
    }

    fn framing(&self) -> Option<Framing> {
        Some(self.session.camera().framing())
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
        let hud = HudInfo { miles: context.store.settings.miles, finish_confirmed: true, ..HudInfo::default() };
        (!self.is_bare).then_some(hud)
    }
}

fn tabs<const TABS: usize>(tabs: [Option<(&str, ReplayPlayerAction)>; TABS]) -> MenuRow<ReplayPlayerAction> {
    MenuRow::Tabs(tabs.into_iter().flatten().map(|(label, action)| (label.into(), action)).collect(), None)
}
