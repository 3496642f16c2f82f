//! Menus as data. The app describes one, asks where its targets are, and hands it to the renderer.

mod attendees;
mod backdrop;
mod banner;
mod cards;
mod controls;
mod draw;
mod elements;
mod field;
mod figures;
mod heights;
mod invite;
mod layout;
mod list;
mod logo;
mod paragraph;
mod people;
mod route;
mod row;
mod scrolling;
mod table;
mod target;
mod workbench;

pub use attendees::Attendee;
pub use banner::Banner;
pub use cards::Card;
pub use draw::Highlight;
pub use field::Selection;
pub use layout::MenuLayout;
pub use people::Person;
pub use route::{Route, Waypoint};
pub use row::MenuRow;
pub use table::{Award, Standing};
pub use target::Target;
pub use workbench::Workbench;

use super::{Rect, Viewport};
use powderline_ports::Element;

/// A screen's content. `A` is what pressing something asks for.
///
/// A menu is placed and scaled by its height, so a change of height moves its controls from under the player's
/// finger. Where rows come and go, use [`Anchor::Steady`]. Where only a note's words change, as above a Ready or
/// Rematch button, [`MenuRow::Status`] is enough.
#[derive(Clone, Debug)]
pub struct Menu<A> {
    /// One or two, which stack where there is no room for both.
    pub columns: Vec<Vec<MenuRow<A>>>,
    /// Where it stands.
    pub anchor: Anchor,
    /// What Escape asks for.
    pub back: Option<A>,
}

/// Where a menu stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// At the left or the bottom, leaving the mountain in view.
    Aside,
    /// As `Aside`, in a frame whose place and scale do not depend on what is in it. The rows hang from the frame's
    /// top, and the `Primary` and `Buttons` rows that end the menu stand on its bottom. So a control stays where it
    /// is, whatever happens between it and those buttons. A choice that changes the rows *above* itself, as a list's
    /// page does, needs them made up with [`MenuRow::Blank`].
    ///
    /// The smallest phone holds 11 rows at their full size. In a frame that is too full, lists close up and
    /// notes are set smaller. A menu that outgrows it even so is no longer steady;
    /// [`Menu::is_steady`] lets a test see that.
    Steady {
        /// The frame's height, counted in `Choice` rows: enough for the menu at its fullest, with its columns
        /// stacked. Columns that stand side by side get 12 rows at most.
        rows: u8,
    },
    /// Round a podium. On a wide screen, two columns stand to either side of it. On an upright one, it has the top
    /// quarter or more.
    Podium,
    /// In the middle, over a dimmed picture.
    Middle,
    /// A bar along the top, over a race that goes on.
    Head,
    /// Round a picture that is worked on. The first column is a row of tools, a status, and a row for each tool that
    /// stands on the picture. The second is a panel, in which choices and single buttons stand three abreast.
    Workbench,
}

impl<A: Clone> Menu<A> {
    /// All that can be pressed, in the order in which the focus visits it, exactly where it is drawn.
    pub fn targets(&self, viewport: &Viewport) -> Vec<Target<A>> {
        let placed = MenuLayout::new(&self.without_actions(), viewport).targets();
        let actions = self.columns.iter().flatten().flat_map(MenuRow::actions);
        placed.into_iter().zip(actions).map(|(target, actions)| target.with_actions(actions)).collect()
    }

    /// What the target at `index` of [`Self::targets`] asks for when it is pressed, or else when it is stepped back.
    pub fn action(&self, index: usize, steps_back: bool) -> Option<A> {
        let actions = self.columns.iter().flatten().flat_map(MenuRow::actions).nth(index)?;
        if steps_back { actions.step_back.cloned() } else { Some(actions.press.clone()) }
    }

    /// Whether it is anchored in a steady frame, and fits there.
    pub fn is_steady(&self, viewport: &Viewport) -> bool {
        MenuLayout::new(&self.without_actions(), viewport).is_steady
    }

    /// The same menu to look at, which is all that the renderer needs.
    pub fn without_actions(&self) -> Menu<()> {
        let columns = self.columns.iter().map(|column| column.iter().map(MenuRow::without_actions).collect());
        Menu { columns: columns.collect(), anchor: self.anchor, back: self.back.as_ref().map(|_| ()) }
    }

    /// Every label, value and note that is not empty, as given, in reading order.
    pub fn texts(&self) -> Vec<String> {
        let texts = self.columns.iter().flatten().flat_map(MenuRow::texts);
        texts.filter(|text| !text.is_empty()).cloned().collect()
    }
}

impl Menu<()> {
    /// Its controls and its text, in reading order. `focused` is the target that has the focus.
    pub fn elements(&self, viewport: &Viewport, focused: Option<usize>) -> Vec<Element> {
        MenuLayout::new(self, viewport).elements(focused)
    }

    /// Where it is, and how far it can be scrolled, in pixels.
    pub fn scroll_extent(&self, viewport: &Viewport) -> (Rect, f32) {
        let layout = MenuLayout::new(self, viewport);
        (layout.bounds(), layout.scroll_range())
    }
}

#[cfg(test)]
mod crowd_tests;
#[cfg(test)]
mod tests;
