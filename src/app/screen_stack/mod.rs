//! The screens that are open, the title first, and how input reaches the top one.

mod typing;

use crate::context::Context;
use crate::host::Effect;
use crate::menu_input::{DoubleTapGuard, Focus, MenuCommand, target_at};
use crate::menu_scroll::Scroll;
use crate::pad_keyboard::PadKeyboard;
use crate::screen::{Activity, Frame, Next, Scene, Screen, TextField};
use crate::screens::{ModesScreen, RideScreen, TitleScreen};
use crate::text_editor::TextEditor;
use glam::{IVec2, Vec2};
use powderline_ports::{Bindings, Device, OpenedFile, UiInput};
use powderline_sim::Input;
use powderline_view::Framing;
use powderline_view::ui::{Menu, Selection, Viewport};

pub struct ScreenStack {
    /// It is never empty.
    layers: Vec<Layer>,
    /// The top screen's field that is being typed into.
    typing: Option<TextField>,
    editor: TextEditor,
    pad_keyboard: PadKeyboard,
    double_tap: DoubleTapGuard,
}

struct Layer {
    screen: Box<dyn Screen>,
    focus: Focus,
    scroll: Scroll,
}

impl Layer {
    fn new(screen: Box<dyn Screen>) -> Self {
        Self { screen, focus: Focus::default(), scroll: Scroll::default() }
    }
}

/// The top screen's menu, as it is to be drawn.
pub struct ShownMenu {
    pub menu: Menu<()>,
    pub focused: Option<usize>,
    pub hovered: Option<usize>,
    pub selection: Option<Selection>,
}

impl ScreenStack {
    pub fn new() -> Self {
        Self {
            layers: vec![Layer::new(Box::new(TitleScreen::default()))],
            typing: None,
            editor: TextEditor::default(),
            pad_keyboard: PadKeyboard::default(),
            double_tap: DoubleTapGuard::default(),
        }
    }

    pub fn top(&self) -> &dyn Screen {
        &*self.layers[self.top_index()].screen
    }

    /// Every screen, the top one first.
    pub fn screens(&self) -> impl Iterator<Item = &dyn Screen> {
        self.layers.iter().rev().map(|layer| &*layer.screen)
    }

    pub fn activity(&self) -> Option<Activity> {
        self.screens().find_map(Screen::activity)
    }

    /// Whether a race is under way, even under a menu.
    pub fn is_racing(&self) -> bool {
        self.screens().any(|screen| screen.activity() == Some(Activity::Race))
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// The field that is being typed into.
    pub fn typed_field(&self) -> Option<&TextField> {
        self.typing.as_ref()
    }

    /// The screen, scrolled as the top menu is.
    pub fn viewport(&self, context: &Context) -> Viewport {
        Viewport { scroll: self.layers[self.top_index()].scroll.pixels, ..context.environment.viewport }
    }

    /// The topmost race that there is to show.
    pub fn scene(&self) -> Option<Scene<'_>> {
        self.screens().enumerate().find_map(|(depth, screen)| screen.scene(depth == 0))
    }

    /// How that race is shown, if its own screen or one above it says.
    pub fn framing(&self) -> Option<Framing> {
        self.screens().find(|screen| screen.framing().is_some() || screen.scene(false).is_some())?.framing()
    }

    /// Offers a file to each screen, the top one first, and says whether one took it.
    pub fn offer_file(&mut self, file: &OpenedFile, context: &mut Context) -> bool {
        for index in (0..self.layers.len()).rev() {
            if let Some(next) = self.layers[index].screen.take_file(file, context) {
                self.go_from(index, next, context);
                return true;
            }
        }
        false
    }

    pub fn shown_menu(&self, hover: Option<Vec2>, context: &Context) -> Option<ShownMenu> {
        if let Some(field) = self.typing.as_ref().filter(|_| context.device == Device::Pad) {
            let (menu, focused) = self.pad_keyboard.menu(field, context.store.settings.keys.pads.in_use.is_some());
            return Some(ShownMenu { menu, focused: Some(focused), hovered: None, selection: None });
        }
        let mut menu = self.top().any_menu(context)?;
        let selection = self.typing.as_ref().map(|field| self.editor.show(&mut menu, field));
        let targets = menu.targets(&self.viewport(context));
        let focused = self.layers[self.top_index()].focus.index(&targets);
        Some(ShownMenu { menu, focused, selection, hovered: hover.and_then(|point| target_at(&targets, point)) })
    }

    /// Advances every screen, from the bottom up.
    pub fn advance(&mut self, controls: &mut dyn FnMut(&Bindings) -> Input, context: &mut Context) {
        let mut index = 0;
        while index < self.layers.len() {
            let mut frame = Frame { is_top: index == self.top_index(), controls };
            let next = self.layers[index].screen.advance(&mut frame, context);
            self.go_from(index, next, context);
            index += 1;
        }
        self.note_room(context);
    }

    /// Scrolls the top screen's menu. A click that turns out to have begun a drag is taken out of the gestures.
    pub fn scroll(&mut self, ui_input: &mut UiInput, context: &Context) {
        let viewport = self.viewport(context);
        let top = self.top_index();
        let Layer { screen, scroll, .. } = &mut self.layers[top];
        if scroll.is_concerned(ui_input)
            && let Some(menu) = screen.any_menu(context)
        {
            ui_input.click = scroll.follow(&menu, &viewport, ui_input);
        }
    }

    /// Offers gestures to the top screen ahead of its menu, and says whether it took them.
    pub fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> bool {
        let Some(next) = self.top_mut().intercept(ui_input, context) else { return false };
        if let Some(point) = ui_input.click {
            self.double_tap.admits(point, "", &context.environment);
        }
        self.go(next, context);
        true
    }

    /// Gives gestures to the top screen's menu.
    pub fn work_menu(&mut self, ui_input: &UiInput, context: &mut Context) {
        let has_keys = ui_input.accept || ui_input.back || ui_input.step != IVec2::ZERO;
        if !has_keys && ui_input.click.is_none() && ui_input.drag.is_none() {
            return;
        }
        let Some(menu) = self.top().any_menu(context) else { return };
        let viewport = self.viewport(context);
        let targets = menu.targets(&viewport);
        let top = self.top_index();
        let Layer { focus, scroll, .. } = &mut self.layers[top];
        let pointed = self.double_tap.point(&targets, ui_input, &context.environment);
        match pointed.or_else(|| focus.navigate(&targets, ui_input).map(MenuCommand::Press)) {
            None => {
                if let Some(index) = focus.index(&targets).filter(|_| ui_input.step != IVec2::ZERO) {
                    scroll.show(&menu, &viewport, index, ui_input.step.x + ui_input.step.y);
                }
            }
            Some(MenuCommand::Slide(share)) => self.top_mut().slide(share),
            Some(MenuCommand::Press(press)) => {
                context.outbox.ask(Effect::PlayClick);
                match self.top_mut().press(press, context) {
                    Ok(next) => self.go(next, context),
                    Err(error) => context.say(format!("That did not work: {error:#}.")),
                }
            }
        }
    }

    /// Goes on as if the top screen had asked for `next`.
    pub fn go(&mut self, next: Next, context: &mut Context) {
        self.go_from(self.top_index(), next, context);
    }

    fn go_from(&mut self, index: usize, next: Next, context: &mut Context) {
        match next {
            Next::Stay => {}
            Next::Raise => self.rebuild(index + 1, None, context),
            Next::Open(screen) => self.rebuild(index + 1, Some(screen), context),
            Next::Close => self.rebuild(index, None, context),
            Next::CloseThen(then) => {
                self.layers.truncate(index.max(1));
                self.go(if matches!(*then, Next::Stay) { Next::Raise } else { *then }, context);
            }
            Next::Title => self.rebuild(1, None, context),
            Next::Start(screen) => self.rebuild(1, Some(screen), context),
            Next::Ride(ride) => self.rebuild(1, Some(Box::new(RideScreen::new(*ride, context))), context),
            Next::Edit(field) => self.begin_typing(field),
            Next::ChooseCourse(id) => self.choose_course(id, context),
        }
    }

    /// Keeps the lowest `count` screens, and the title at least, and opens `screen` above them.
    fn rebuild(&mut self, count: usize, screen: Option<Box<dyn Screen>>, context: &mut Context) {
        self.layers.truncate(count.max(1));
        if let Some(screen) = screen {
            self.layers.push(Layer::new(screen));
            self.double_tap.forget_control();
        }
        self.typing = None;
        let top = self.top_index();
        self.layers[top].focus = Focus::default();
        self.note_room(context);
        // A key that is held into a race goes on steering. One that is held into a menu is let go.
        let rides = self.top().activity() == Some(Activity::Race);
        context.outbox.ask(if rides { Effect::ForgetTaps } else { Effect::ReleaseControls });
        let next = self.top_mut().come_to_top(context);
        self.go(next, context);
    }

    /// The topmost screen that has a use for the course takes it, and otherwise it is shown among the stages.
    fn choose_course(&mut self, id: u64, context: &mut Context) {
        match (0..self.layers.len()).rev().find(|&index| self.layers[index].screen.take_course(id, context)) {
            Some(index) => self.go_from(index, Next::Raise, context),
            None => {
                let mut modes = ModesScreen::default();
                modes.take_course(id, context);
                // A course that has waited for a run to end must not take its results away unread.
                let has_results = self.activity() == Some(Activity::Results);
                self.go(if has_results { Next::open(modes) } else { Next::start(modes) }, context);
            }
        }
    }

    fn move_focus(&mut self, index: usize, context: &Context) {
        let Some(menu) = self.top().any_menu(context) else { return };
        let viewport = self.viewport(context);
        let top = self.top_index();
        let Layer { focus, scroll, .. } = &mut self.layers[top];
        focus.move_to(&menu.targets(&viewport), index);
        scroll.show(&menu, &viewport, index, 0);
    }

    fn note_room(&self, context: &mut Context) {
        context.in_room = self.screens().any(|screen| screen.room_session().is_some());
    }

    fn top_mut(&mut self) -> &mut dyn Screen {
        let top = self.top_index();
        &mut *self.layers[top].screen
    }

    fn top_index(&self) -> usize {
        self.layers.len() - 1
    }
}
