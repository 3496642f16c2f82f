//! What every screen is.
//!
//! A screen owns its data and implements two traits. [`HasMenu`] says what it offers and what each press does.
//! [`Screen`] has a hook, with a default, for everything else. It moves on by returning a [`Next`].

use crate::backdrop::BackdropGround;
use crate::context::Context;
use crate::session::RoomSession;
use crate::solo_setup::SoloSetup;
use anyhow::Result;
use glam::Vec2;
use powderline_ports::{Bindings, OpenedFile, UiInput};
use powderline_sim::{Button, Input, Race, RaceSetup};
use powderline_view::hud::HudInfo;
use powderline_view::sketch::Sketch;
use powderline_view::ui::Menu;
use powderline_view::{Framing, RaceView};

/// A screen's menu, in terms of its own actions.
pub trait HasMenu {
    type Action: Clone;

    /// What it offers now. This only reads.
    fn menu(&self, context: &Context) -> Option<Menu<Self::Action>>;

    /// Does what was pressed. An error is told to the player, and the screen stays.
    fn act(&mut self, action: Self::Action, context: &mut Context) -> Result<Next>;
}

/// One screen of the stack. Only the top one is given input, and only its menu is shown.
pub trait Screen: AnyMenu {
    /// Called for every screen of the stack, once a frame.
    fn advance(&mut self, _frame: &mut Frame, _context: &mut Context) -> Next {
        Next::Stay
    }

    /// Called whenever it comes to the top, to read what it shows of the store.
    fn come_to_top(&mut self, _context: &mut Context) -> Next {
        Next::Stay
    }

    /// Takes gestures ahead of the menu, which gets them only if this gives `None`.
    fn intercept(&mut self, _gestures: &UiInput, _context: &mut Context) -> Option<Next> {
        None
    }

    /// Takes what was typed after [`Next::Edit`]. After an error the text stays, to be corrected.
    fn take_text(&mut self, _field: &TextField, _context: &mut Context) -> Result<Next> {
        Ok(Next::Stay)
    }

    /// Called when a click has ended the typing, before that click is acted on.
    fn leave_text(&mut self, field: &TextField, context: &mut Context) -> Result<Next> {
        self.take_text(field, context)
    }

    /// Its slider has been pressed or dragged, to a share from 0 to 1.
    fn slide(&mut self, _share: f32) {}

    /// Takes a file that the player has opened, which is read as usual only if this gives `None`.
    fn take_file(&mut self, _file: &OpenedFile, _context: &mut Context) -> Option<Next> {
        None
    }

    /// Makes a course that the player has opened the next to be ridden here, and says whether it has dealt with it.
    fn take_course(&mut self, _id: u64, _context: &mut Context) -> bool {
        false
    }

    /// What the player is doing while it is open. Without one, that is what they are doing beneath it.
    fn activity(&self) -> Option<Activity> {
        None
    }

    /// The race that it shows, under itself and under any screen that has none.
    fn scene(&self, _is_top: bool) -> Option<Scene<'_>> {
        None
    }

    fn hud(&self, _context: &Context) -> Option<HudInfo> {
        None
    }

    /// The course that it edits.
    fn sketch(&self, _context: &Context) -> Option<Sketch<'_>> {
        None
    }

    /// The ground on which bots ride while no screen has a race to show, if it is not that of the screen beneath.
    fn backdrop_ground(&self) -> Option<BackdropGround> {
        None
    }

    /// How the camera shows the race, under itself and under any screen that does not say. If none does, it chases a
    /// rider who is racing, and otherwise leaves room for a menu.
    fn framing(&self) -> Option<Framing> {
        None
    }

    /// The room that it is in.
    fn room_session(&self) -> Option<&RoomSession> {
        None
    }

    /// The code of the room to which a reload should return.
    fn room_in_address(&self) -> Option<String> {
        None
    }

    /// The error that it tells of.
    fn error(&self) -> Option<&str> {
        None
    }
}

/// Where a screen goes from here. Anything but [`Next::Stay`] closes the screens above it first.
#[must_use]
pub enum Next {
    Stay,
    /// Only closes the screens above.
    Raise,
    Open(Box<dyn Screen>),
    Close,
    /// Closes, and then goes on as if the screen beneath had asked for this.
    CloseThen(Box<Next>),
    /// Closes everything but the title.
    Title,
    /// Closes everything but the title, and opens this.
    Start(Box<dyn Screen>),
    /// Closes everything but the title, and rides.
    Ride(Box<SoloSetup>),
    /// Has the player type into one of its fields.
    Edit(TextField),
    /// Makes the course with this id the next to be ridden.
    ChooseCourse(u64),
}

/// What the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Lobby,
    Race,
    Results,
    Replay,
}

/// What a screen is given to advance by.
pub struct Frame<'a> {
    pub is_top: bool,
    /// Gives what the player holds for one tick.
    pub controls: &'a mut dyn FnMut(&Bindings) -> Input,
}

/// A race to show.
pub struct Scene<'a> {
    pub view: RaceView<'a>,
    /// How fast it runs, where 1 is real time. Spray hangs and trails wait while a replay does.
    pub speed: f32,
    pub is_audible: bool,
    /// Its final state, once a ride has ended.
    pub result: Option<(&'a RaceSetup, &'a Race)>,
}

/// Text that is being typed.
#[derive(Clone, Debug)]
pub struct TextField {
    /// That of its row in the menu.
    pub label: &'static str,
    /// What it asks for while it is empty, in a page.
    pub question: &'static str,
    pub text: String,
}

/// One press on a menu. Targets are counted as [`Menu::targets`] gives them.
#[derive(Clone, Copy, Debug)]
pub enum Press {
    Target(usize),
    /// The left arrow of a choice.
    StepBack(usize),
    /// A target at this point, which picks a choice's arrow.
    At(usize, Vec2),
    Back,
}

/// [`HasMenu`] without its type of action, so that screens of any kind can share a stack.
pub trait AnyMenu {
    fn any_menu(&self, context: &Context) -> Option<Menu<()>>;

    fn press(&mut self, press: Press, context: &mut Context) -> Result<Next>;
}

impl<T: HasMenu> AnyMenu for T {
    fn any_menu(&self, context: &Context) -> Option<Menu<()>> {
        self.menu(context).as_ref().map(Menu::without_actions)
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Result<Next> {
        let Some(menu) = self.menu(context) else { return Ok(Next::Stay) };
        let action = match press {
            Press::Target(index) => menu.action(index, false),
            Press::StepBack(index) => menu.action(index, true),
            Press::At(index, point) => menu.action(index, steps_back_at(self, index, point, context)),
            Press::Back => menu.back.clone(),
        };
        action.map_or(Ok(Next::Stay), |action| self.act(action, context))
    }
}

/// It is not generic, so that laying a menu out is compiled once for all screens.
fn steps_back_at(screen: &dyn AnyMenu, index: usize, point: Vec2, context: &Context) -> bool {
    let targets = screen.any_menu(context).map(|menu| menu.targets(&context.environment.viewport));
    targets.unwrap_or_default().get(index).is_some_and(|target| target.steps_back_at(point))
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn start(screen: impl Screen + 'static) -> Self {
        Self::Start(Box::new(screen))
    }

    pub fn ride(ride: SoloSetup) -> Self {
        Self::Ride(Box::new(ride))
    }

    pub fn close_then(next: Self) -> Self {
        Self::CloseThen(Box::new(next))
    }
}

impl Frame<'_> {
    /// What the local rider holds for one tick. Under a menu, or out of view, that is nothing.
    pub fn rider_input(&mut self, context: &mut Context) -> Input {
        if context.overrides.autopilot {
            return Input::AUTOPILOT;
        }
        if !self.is_top || context.environment.hidden {
            return Input::NONE;
        }
        let held = (self.controls)(&context.store.settings.keys);
        if std::mem::take(&mut context.reset_rider) { held.with(Button::Reset, true) } else { held }
    }
}
