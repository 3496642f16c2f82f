//! The title, which is at the bottom of every stack. Behind it, bots ride the mountain, a stage and the derby in turn.

use super::controls::ControlsScreen;
use super::editor::DraftsScreen;
use super::join::JoinScreen;
use super::locker::LockerScreen;
use super::modes::{ModesScreen, ride_selected};
use super::new_room::invite;
use super::quick_match::QuickMatchScreen;
use super::replay_list::ReplayListScreen;
use super::rows::{buttons, primary};
use super::settings::SettingsScreen;
use super::tour::{self, TourScreen};
use crate::backdrop::BackdropGround;
use crate::context::Context;
use crate::host::Effect;
use crate::modes::{GroundSource, MODES, Mode};
use crate::screen::{Frame, HasMenu, Next, Screen};
use anyhow::Result;
use powderline_sim::GroundSpec;
use powderline_view::ui::{Anchor, Card, Menu, MenuRow};

/// Each ground is shown for this long.
const STOP_SECONDS: f64 = 12.0;

#[derive(Default)]
pub struct TitleScreen {
    /// How many grounds were shown before the present one.
    stops_passed: usize,
    /// When the present one was first shown, while the title is in view.
    shown_since: Option<f64>,
    /// The present one, unless that is the selected mountain.
    ground: Option<BackdropGround>,
}

/// A ground that the title shows, and the mode that its card leads to.
struct Showpiece {
    label: &'static str,
    source: GroundSource,
    action: TitleAction,
}

const SHOWPIECES: [Showpiece; 3] = [
    Showpiece {
        label: "Mountain",
        source: GroundSource::Any,
        action: |context| open_modes(GroundSource::Any, context),
    },
    Showpiece {
        label: "Stages",
        source: GroundSource::Course,
        action: |context| open_modes(GroundSource::Course, context),
    },
    Showpiece {
        label: "Derby",
        source: GroundSource::Derby,
        action: |context| open_modes(GroundSource::Derby, context),
    },
];

/// Each button is the function that it calls.
type TitleAction = fn(&mut Context) -> Next;

impl HasMenu for TitleScreen {
    type Action = TitleAction;

    fn menu(&self, context: &Context) -> Option<Menu<TitleAction>> {
        let button = |label: &'static str, action: TitleAction| Some((label, action));
        let card = |showpiece: &Showpiece| Card {
            label: showpiece.label.into(),
            motif: first_mode_on(showpiece.source).motif,
            is_chosen: showpiece.source == self.source(),
            action: showpiece.action,
        };
        let rows = vec![
            MenuRow::Logo,
            MenuRow::Cards(SHOWPIECES.iter().map(card).collect()),
            primary("Ride", ride_selected as TitleAction),
            tour::banner::<TitleAction>(|context| Next::open(TourScreen::new(context)), context),
            buttons([button("Invite a friend", invite)]),
            buttons([
                button("Join a room", |_| Next::open(JoinScreen::default())),
                button("Quick match", |_| Next::open(QuickMatchScreen)).filter(|_| context.site.is_some()),
            ]),
            buttons([
                button("Modes", |_| Next::open(ModesScreen::default())),
                button("Editor", |_| Next::open(DraftsScreen::default())),
                button("Locker", |_| Next::open(LockerScreen::default())),
                button("Replays", |_| Next::open(ReplayListScreen::default())),
            ]),
            buttons([
                button("Settings", |_| Next::open(SettingsScreen)),
                button("Controls", |_| Next::open(ControlsScreen)),
                button("Quit", quit).filter(|_| context.capabilities.can_quit),
            ]),
        ];
        Some(Menu { columns: vec![rows], anchor: Anchor::Aside, back: None })
    }

    fn act(&mut self, action: TitleAction, context: &mut Context) -> Result<Next> {
        Ok(action(context))
    }
}

impl Screen for TitleScreen {
    fn advance(&mut self, frame: &mut Frame, context: &mut Context) -> Next {
        let now = context.environment.seconds;
        if !frame.is_top || context.reduces_motion() {
            self.shown_since = None;
        } else if now - *self.shown_since.get_or_insert(now) >= STOP_SECONDS {
            self.shown_since = Some(now);
            self.move_on(context);
        }
        Next::Stay
    }

    /// A player who comes back sees first the mountain that they have chosen.
    fn come_to_top(&mut self, _: &mut Context) -> Next {
        self.stops_passed = self.stops_passed.next_multiple_of(SHOWPIECES.len());
        self.ground = None;
        Next::Stay
    }

    fn backdrop_ground(&self) -> Option<BackdropGround> {
        self.ground.clone()
    }
}

impl TitleScreen {
    fn source(&self) -> GroundSource {
        SHOWPIECES[self.stops_passed % SHOWPIECES.len()].source
    }

    /// Each round shows the next of the stages.
    fn move_on(&mut self, context: &mut Context) {
        self.stops_passed += 1;
        let ground = match self.source() {
            GroundSource::Course => {
                context.load_courses();
                let stages = context.store.courses.all().iter().filter(|course| course.is_stage());
                let stage = stages.cycle().nth(self.stops_passed / SHOWPIECES.len());
                stage.map(|stage| GroundSpec::Course(stage.design.clone()))
            }
            GroundSource::Derby => Some(GroundSpec::Derby),
            _ => None,
        };
        self.ground = ground.map(|ground| BackdropGround::new(context.selection.race.seed.seed, &ground));
    }
}

fn first_mode_on(source: GroundSource) -> &'static Mode {
    MODES.iter().find(|mode| mode.ground == source).expect("each source of ground has a mode")
}

fn open_modes(source: GroundSource, context: &mut Context) -> Next {
    context.select(|selection| selection.mode = first_mode_on(source));
    Next::open(ModesScreen::default())
}

fn quit(context: &mut Context) -> Next {
    context.outbox.ask(Effect::Quit);
    Next::Stay
}
