//! A ride of a draft, from which one press goes back to the editor. It earns no coins, medals or records.

use crate::context::Context;
use crate::screen::{Activity, Frame, HasMenu, Next, Scene, Screen};
use crate::screens::race_hud::{HudButton, race_hud, tapped_button};
use crate::session::{SoloSession, TickClock};
use anyhow::Result;
use powderline_ports::{Device, UiInput};
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;
use powderline_sim::tuning::ticks;
use powderline_sim::{Fx, GroundSpec, RaceSetup, Rules};
use powderline_view::hud::HudInfo;
use powderline_view::ui::Menu;
use std::cell::Cell;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

/// A rider who drops in waits this long first, for the player's hands to find the controls.
const READY_TICKS: u32 = ticks(700);
/// The way back is told for this long.
const HINT_TICKS: u32 = ticks(4000);
/// The end of a run is watched for this long.
const ENDING_TICKS: u32 = ticks(1500);

pub struct TestRideScreen {
    design: Arc<CourseDesign>,
    /// The progress, the offset and the speed at which it begins, unless it is from the start.
    drop_in: Option<[Fx; 3]>,
    /// Takes a finish from the start.
    finish: Rc<Cell<Option<Replay>>>,
    session: SoloSession,
    clock: TickClock,
    ticks: u32,
    ticks_since_end: u32,
}

impl TestRideScreen {
    /// From the start it is ridden as a stage is, which is how the author's friends will ride it.
    pub fn new(
        design: Arc<CourseDesign>,
        drop_in: Option<[Fx; 3]>,
        finish: Rc<Cell<Option<Replay>>>,
        context: &mut Context,
    ) -> Self {
        let settings = &context.store.settings;
        let rules = if drop_in.is_some() { Rules::RACE } else { Rules::STAGE };
        let setup = RaceSetup::new(design.seed(), GroundSpec::Course(design.clone()), rules)
            .with_player(settings.name.clone(), settings.look);
        let id = (context.random)();
        let mut session =
            if drop_in.is_some() { SoloSession::unrecorded(id, setup) } else { SoloSession::new(id, setup) };
        if let Some([progress, offset, speed]) = drop_in {
            session.drop_in(progress, offset, speed);
        }
        context.reset_rider = false;
        let clock = TickClock::new(context.environment.seconds);
        Self { design, drop_in, finish, session, clock, ticks: 0, ticks_since_end: 0 }
    }

    fn restart(&mut self, context: &mut Context) {
        *self = Self::new(self.design.clone(), self.drop_in, self.finish.clone(), context);
    }

    fn has_finished(&self) -> bool {
        let race = self.session.race();
        let run = &race.runs()[0];
        // A rider who has dropped in has missed checkpoints, so the race never counts their finish.
        run.finish().is_some() || (self.drop_in.is_some() && run.progress >= race.length())
    }

    fn has_ended(&self) -> bool {
        let race = self.session.race();
        self.has_finished() || race.is_over() || race.runs()[0].ending().is_some()
    }
}

impl HasMenu for TestRideScreen {
    type Action = Infallible;

    fn menu(&self, _: &Context) -> Option<Menu<Infallible>> {
        None
    }

    fn act(&mut self, action: Infallible, _: &mut Context) -> Result<Next> {
        match action {}
    }
}

impl Screen for TestRideScreen {
    fn advance(&mut self, frame: &mut Frame, context: &mut Context) -> Next {
        let is_paused = !frame.is_top || context.environment.hidden;
        if is_paused {
            self.session.pause();
        }
        for _ in 0..self.clock.advance(context.environment.seconds, if is_paused { 0 } else { TickClock::FULL_PACE }) {
            self.ticks += 1;
            if self.drop_in.is_none() || self.ticks > READY_TICKS {
                self.session.tick(frame.rider_input(context));
            }
            self.ticks_since_end += u32::from(self.has_ended());
        }
        match self.session.take_replay().filter(|_| self.has_finished()) {
            Some(Ok(run)) => self.finish.set(Some(run)),
            Some(Err(error)) => context.say(format!("This run was not kept: {error}.")),
            None => {}
        }
        if self.ticks_since_end < ENDING_TICKS {
            return Next::Stay;
        }
        if self.has_finished() {
            return Next::Close;
        }
        context.say("Only a run without a fall or a stop counts. Try again, or go back and make it easier.");
        self.restart(context);
        Next::Stay
    }

    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        let tapped = tapped_button(&self.hud(context)?, ui_input, context);
        if tapped == Some(HudButton::Pause) || context.wants_pause(ui_input) {
            return Some(Next::Close);
        }
        (tapped == Some(HudButton::Restart) || context.wants_restart(ui_input)).then(|| {
            self.restart(context);
            Next::Stay
        })
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Race)
    }

    fn scene(&self, is_top: bool) -> Option<Scene<'_>> {
        let view = self.session.view(self.clock.between());
        Some(Scene { is_audible: is_top && !view.slung, view, speed: 1.0, result: None })
    }

    fn hud(&self, context: &Context) -> Option<HudInfo> {
        let mut info = race_hud(&self.session.view(0.0), context);
        if self.drop_in.is_some() && self.ticks < HINT_TICKS {
            let way_back = match context.device {
                Device::Keyboard => "Escape",
                Device::Touch => "Edit",
                Device::Pad => "Start",
            };
            info.hint = Some(format!("{way_back} goes back to the editor"));
        }
        Some(HudInfo { is_test_ride: true, can_restart: true, finish_confirmed: true, ..info })
    }
}
