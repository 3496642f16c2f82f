//! Gamepads, which may be plugged in or pulled out at any time, and whose sticks may not rest at the centre.

use super::RiderIntent;
use super::pad_axis::{FlickAxis, StickAxis};
use glam::{IVec2, Vec2};
use powderline_ports::{Control, PadBindings, PadInput, UiInput};
use powderline_sim::Input;
use std::collections::BTreeMap;

/// This share of a stick's travel steers nothing. With the tenth that its source takes off, it is about the quarter
/// that XInput advises.
const DEAD_ZONE: f32 = 0.15;
/// A stick that is pushed this far steps through a menu.
const MENU_PUSH: f32 = 0.6;
/// The left stick's axes come first, and then the right one's.
const FIRST_FLICK_AXIS: u16 = 2;
/// The emotes of the left bumper, and of flicks to the left and the right, and up and down.
const BUMPER_EMOTE: usize = 0;
const FLICK_EMOTES: [[usize; 2]; 2] = [[0, 2], [1, 3]];

#[derive(Default)]
pub(super) struct Gamepads {
    pads: BTreeMap<usize, Pad>,
    /// The pad that was last pressed or pushed, unless another device has been since.
    in_use: Option<usize>,
    pub bindings: PadBindings,
    pub is_riding: bool,
}

/// Buttons and axes are numbered as [`PadInput`] has them.
#[derive(Clone, Debug)]
pub(super) enum PadEvent {
    /// A pad that the system does not map has been plugged in, with this name.
    Unknown(String),
    /// Whether a button is now down.
    Button(u16, bool),
    /// Where an axis now lies, from -1 to 1.
    Axis(u16, f32),
    Unplugged,
}

#[derive(Default)]
struct Pad {
    /// Its name, if the system does not map it.
    unknown: Option<String>,
    held: Vec<PadInput>,
    /// What went down since the last tick, so that a tap inside one frame still counts.
    tapped: Vec<PadInput>,
    /// By their numbers, up to the highest that has moved.
    axes: Vec<StickAxis>,
    flicks: [FlickAxis; 2],
}

impl Gamepads {
    /// Adds what the event means in a menu to `ui_input`, and says whether it shows that somebody is using the pad.
    pub fn handle(&mut self, id: usize, event: PadEvent, ui_input: &mut UiInput) -> bool {
        let in_use = self.in_use == Some(id);
        let pad = self.pads.entry(id).or_default();
        let direction_before = pad.menu_direction();
        let changes_before = ui_input.pad.changes.len();
        let mut used = false;
        match event {
            PadEvent::Unknown(name) => pad.unknown = Some(name),
            PadEvent::Button(number, is_down) => {
                pad.set(PadInput::Button(number), is_down, ui_input);
                used = is_down;
            }
            PadEvent::Axis(index, position) => used = pad.move_axis(index, position, in_use, &self.bindings, ui_input),
            PadEvent::Unplugged => *pad = Pad::default(),
        }
        for index in changes_before..ui_input.pad.changes.len() {
            if let (input, true) = ui_input.pad.changes[index] {
                pad.work_menu(input, &self.bindings, self.is_riding, ui_input);
            }
        }
        if direction_before == IVec2::ZERO {
            ui_input.step += pad.menu_direction();
        }
        if used && !in_use {
            self.put_down();
            self.in_use = Some(id);
        }
        ui_input.any |= used;
        used
    }

    /// The name of the pad in use, if it is an unknown one.
    pub fn unknown_in_use(&self) -> Option<String> {
        self.pads.get(&self.in_use?)?.unknown.clone()
    }

    /// The player has turned to another device.
    pub fn put_down(&mut self) {
        if let Some(pad) = self.in_use.take().and_then(|id| self.pads.get_mut(&id)) {
            pad.rest_axes(u16::MAX);
        }
    }

    /// Lets go of everything, because a browser tells a page that is out of focus nothing of its pads.
    pub fn release(&mut self) {
        self.put_down();
        for pad in self.pads.values_mut() {
            pad.held.clear();
        }
    }

    pub fn forget_taps(&mut self) {
        for pad in self.pads.values_mut() {
            pad.tapped.clear();
        }
    }

    pub fn intent(&self) -> RiderIntent {
        match self.in_use.and_then(|id| self.pads.get(&id)) {
            Some(pad) => pad.intent(&self.bindings),
            None => RiderIntent { steering: 0.0, buttons: Input::NONE },
        }
    }
}

impl Pad {
    fn set(&mut self, input: PadInput, is_down: bool, ui_input: &mut UiInput) {
        if self.held.contains(&input) == is_down {
            return;
        }
        ui_input.pad.changes.push((input, is_down));
        self.held.retain(|&held| held != input);
        if is_down {
            self.held.push(input);
            self.tapped.retain(|&tapped| tapped != input);
            self.tapped.push(input);
        }
        // The thumb has left the stick for the D-pad.
        if is_down && matches!(input, PadInput::LEFT | PadInput::RIGHT) {
            self.rest_axes(FIRST_FLICK_AXIS);
        }
    }

    /// Says whether the move shows that somebody is using the pad.
    fn move_axis(
        &mut self,
        index: u16,
        position: f32,
        in_use: bool,
        bindings: &PadBindings,
        ui_input: &mut UiInput,
    ) -> bool {
        let directions = [false, true].map(|positive| PadInput::Axis { index, positive });
        let is_left_stick = index < FIRST_FLICK_AXIS;
        let is_bound = directions.iter().any(|&input| bindings.control(self.unknown.as_deref(), input).is_some());
        let flick_axis = usize::from(index.wrapping_sub(FIRST_FLICK_AXIS));
        if let Some(flicked) = self.flicks.get_mut(flick_axis).and_then(|flick| flick.move_to(position))
            && in_use
            && !is_bound
        {
            ui_input.emote = Some(FLICK_EMOTES[flick_axis][usize::from(flicked)]);
        }
        while self.axes.len() <= usize::from(index) {
            self.axes.push(StickAxis::default());
        }
        // Any other axis may be a trigger, which rests at one end.
        let began_push = self.axes[usize::from(index)].move_to(position, in_use && is_left_stick);
        // A pad that nobody is holding may lie on its right stick.
        let counts = is_left_stick || is_bound;
        let value = if counts || in_use { self.axis(index) } else { 0.0 };
        // The direction that is let go is told of first.
        let mut ways = [(directions[0], -value), (directions[1], value)];
        if value < 0.0 {
            ways.reverse();
        }
        for (input, push) in ways {
            self.set(input, StickAxis::is_press(push, self.held.contains(&input)), ui_input);
        }
        began_push && counts
    }

    /// Nothing is known of an unknown pad's buttons but what they are bound to, so there that works the menus too.
    fn work_menu(&self, input: PadInput, bindings: &PadBindings, is_riding: bool, ui_input: &mut UiInput) {
        let control = bindings.control(self.unknown.as_deref(), input);
        let in_menus = match control.filter(|_| self.unknown.is_some() && !input.is_direction()) {
            Some(Control::Left) => PadInput::LEFT,
            Some(Control::Right) => PadInput::RIGHT,
            Some(Control::Tuck) => PadInput::UP,
            Some(Control::Brake) => PadInput::DOWN,
            Some(Control::Jump) => PadInput::A,
            Some(Control::Boost) => PadInput::B,
            _ => input,
        };
        match in_menus {
            PadInput::A => ui_input.accept = true,
            PadInput::B => ui_input.back = true,
            PadInput::UP => ui_input.step.y -= 1,
            PadInput::DOWN => ui_input.step.y += 1,
            PadInput::LEFT => ui_input.step.x -= 1,
            PadInput::RIGHT => ui_input.step.x += 1,
            PadInput::LEFT_BUMPER if control.is_none() => ui_input.emote = Some(BUMPER_EMOTE),
            _ => {}
        }
        // However a pad has been rebound, its menus still work.
        if is_riding || !(input.is_direction() || matches!(input, PadInput::A | PadInput::B)) {
            ui_input.pause |= control == Some(Control::Pause);
            ui_input.restart |= control == Some(Control::Restart);
        }
    }

    /// The first `count` axes read as centred until they are pushed again.
    fn rest_axes(&mut self, count: u16) {
        for axis in self.axes.iter_mut().take(count.into()) {
            axis.rest();
        }
        self.held.retain(|input| !matches!(input, PadInput::Axis { index, .. } if *index < count));
    }

    fn axis(&self, index: u16) -> f32 {
        self.axes.get(usize::from(index)).map_or(0.0, StickAxis::value)
    }

    /// The step through a menu that the left stick points to. A diagonal counts as up or down.
    fn menu_direction(&self) -> IVec2 {
        let direction = (Vec2::new(self.axis(0), self.axis(1)) / MENU_PUSH).as_ivec2().signum();
        if direction.y == 0 { direction } else { direction * IVec2::Y }
    }

    fn intent(&self, bindings: &PadBindings) -> RiderIntent {
        let inputs = |control| bindings.inputs(self.unknown.as_deref(), control).into_iter();
        let is_down = |input| self.held.contains(&input) || self.tapped.contains(&input);
        let push = |input| match input {
            PadInput::Button(_) => f32::from(is_down(input)),
            PadInput::Axis { index, positive } => {
                let along = if positive { self.axis(index) } else { -self.axis(index) };
                ((along - DEAD_ZONE) / (1.0 - DEAD_ZONE)).max(0.0)
            }
        };
        let mut buttons = Input::NONE;
        for (control, button) in Control::BUTTONS {
            buttons = buttons.with(button, inputs(control).any(is_down));
        }
        let [left, right] = [Control::Left, Control::Right].map(|control| inputs(control).map(push).sum::<f32>());
        RiderIntent { steering: right - left, buttons }
    }
}
