//! What is on the screen, described so that a page can lay real elements over its picture of it.

use glam::Vec2;

/// One control, or one piece of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub role: Role,
    /// What a control is called, or the text itself.
    pub name: String,
    /// What a choice or a field holds, or how many hundredths of the way along a slider is.
    pub value: String,
    /// What an empty field asks for.
    pub placeholder: &'static str,
    /// The two corners of the part that is in view, in pixels. Scrolled out of view, it has no height.
    pub corners: [Vec2; 2],
    /// Its place in the menu's focus order, if it has one.
    pub target: Option<usize>,
    pub is_focused: bool,
    /// Whether it is the chosen one among tabs or cards.
    pub is_chosen: bool,
    /// Whether a screen reader should say it when it appears, wherever the focus is.
    pub is_announced: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Text,
    Heading,
    /// A field is one too, until it is pressed.
    Button,
    /// The half of a choice that steps it back. It shares the focus of the other half.
    StepBack,
    /// A button over a race, which must not take a finger from the stick or the focus from the keys.
    RaceButton,
    Slider,
    /// The field that is being typed into.
    Field,
}

/// What the player has done to a real element, other than press it. A press arrives as a click on its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ElementEvent {
    /// The target with this place in the focus order has been given the focus.
    Focused(usize),
    /// The field that is being typed into now holds this.
    Edited(String),
    /// Enter has been pressed in that field.
    Submitted,
    /// The focus has left that field, as when a phone's keyboard is put away.
    Left,
}

impl Element {
    /// As `assets/web/elements.js` takes it: its four texts with a NUL between them, its corners, and its flags.
    pub fn packed(&self) -> (String, [f32; 4], u8) {
        let Self { name, value, placeholder, corners: [min, max], .. } = self;
        let role = match self.role {
            Role::Text => "text",
            Role::Heading => "heading",
            Role::Button => "button",
            Role::StepBack => "back",
            Role::RaceButton => "race",
            Role::Slider => "slider",
            Role::Field => "field",
        };
        let flags = u8::from(self.is_focused) | u8::from(self.is_chosen) << 1 | u8::from(self.is_announced) << 2;
        (format!("{role}\0{name}\0{value}\0{placeholder}"), [min.x, min.y, max.x, max.y], flags)
    }
}
