//! All that is on the screen, as elements for a page to lay over its picture.

use crate::screen::TextField;
use powderline_ports::{Element, Role};
use powderline_view::{FrameContents, hud};

/// The menu, then the buttons over a race, then the messages. `typing` is the field that is being typed into.
///
/// Nothing of a race but its buttons is among them, so they stay the same from the start to the finish.
pub fn describe(picture: &FrameContents, typing: Option<&TextField>) -> Vec<Element> {
    let menu = picture.menu.as_ref();
    let mut elements = menu.map(|menu| menu.elements(&picture.viewport, picture.focused)).unwrap_or_default();
    for element in elements.iter_mut().filter(|element| element.role == Role::Field) {
        match typing {
            Some(field) => {
                element.value.clone_from(&field.text);
                element.placeholder = field.question;
            }
            // A row that waits for a key to bind is drawn as such a field, but the key must reach the game.
            None => element.role = Role::Button,
        }
    }
    if let Some(info) = &picture.hud {
        let mut buttons = hud::buttons(&picture.viewport, info);
        // Boost is held, which a press cannot do.
        buttons.boost = None;
        for (label, rect) in buttons.labelled() {
            let corners = [rect.min, rect.max];
            elements.push(Element { role: Role::RaceButton, name: label.into(), corners, ..Element::default() });
        }
    }
    for message in &picture.messages {
        elements.push(Element { name: message.clone(), is_announced: true, ..Element::default() });
    }
    elements
}
