//! The rows that menus are made of.

use super::target::Actions;
use super::{Attendee, Award, Banner, Card, Person, Route, Standing};
use crate::ui::{GoalLine, Icon, TrailMap};

/// One row of a menu. `A` is what pressing it asks for.
#[derive(Clone, Debug)]
pub enum MenuRow<A> {
    /// The game's name.
    Logo,
    /// The screen's name.
    Heading(String),
    /// A figure in the largest type, and what it is.
    Figure { value: String, label: String },
    /// A paragraph.
    Note(String),
    /// A note whose words change while the player is at work. It is always two lines high, so it moves nothing; a
    /// longer text is set smaller.
    Status(String),
    /// The button that Enter presses, until the focus is moved.
    Primary(String, A),
    /// Buttons side by side.
    Buttons(Vec<(String, A)>),
    /// Buttons side by side, and which of them is chosen, if one is.
    Tabs(Vec<(String, A)>, Option<usize>),
    /// Tabs that each have an icon.
    Tools(Vec<(String, A)>, Vec<Icon>, Option<usize>),
    /// Buttons that are pictures.
    Cards(Vec<Card<A>>),
    /// A bar, filled to a share of the way along, that can be pressed at any point or stepped back and on.
    Slider { label: String, share: f32, steps: [A; 2] },
    /// A bar, filled to a share of the way along, that is only read.
    Progress { label: String, share: f32 },
    /// The times for gold, silver and bronze, and the best of them that has been earned.
    Medals { times: [String; 3], earned: Option<usize> },
    /// A line of a list that can be pressed.
    Item(Person, A),
    /// A value that is stepped back by the first action and on by the second. Without steps it is only read.
    Choice { label: String, value: String, steps: Option<[A; 2]> },
    /// A value that is pressed to be typed over.
    Field { label: String, value: String, editing: bool, action: A },
    /// Everybody in a room. Where height is short, the riders stand two abreast and without their details.
    Attendees { riders: Vec<Attendee<A>>, spectators: Vec<Attendee<A>> },
    /// Riders from first to last. They close up as attendees do.
    Table(Vec<Standing>),
    /// Prizes for other things than winning.
    Awards(Vec<Award>),
    /// A map of a ground. It stands beside the menu if there is room there, or else takes the height that its column
    /// has to spare, or else is left out. A menu has one at most.
    TrailMap(TrailMap),
    /// A button that says what lies behind it.
    Banner(Banner, A),
    /// The stops of the tour, on a picture of a mountain.
    Route(Route<A>),
    /// Goals, and how each stands.
    Goals(Vec<GoalLine>),
    /// A line of a table.
    Fact { name: String, value: String },
    /// A room's code in large letters, with its link as a QR code.
    Invite { code: String, link: String },
    /// A long address in small type, broken anywhere and never cut short, for a player to copy by eye.
    Link(String),
    /// Nothing, as high as a choice or an item. It keeps a place for a row that comes and goes.
    Blank,
}

impl<A> MenuRow<A> {
    /// One button across the whole row.
    pub fn button(label: &str, action: A) -> Self {
        Self::buttons([(label, action)])
    }

    /// Two buttons side by side.
    pub fn pair(first: (&str, A), second: (&str, A)) -> Self {
        Self::buttons([first, second])
    }

    /// Three buttons side by side.
    pub fn three(buttons: [(&str, A); 3]) -> Self {
        Self::buttons(buttons)
    }

    /// A line of a table.
    pub fn fact(name: &str, value: impl ToString) -> Self {
        Self::Fact { name: name.into(), value: value.to_string() }
    }

    fn buttons<const COUNT: usize>(buttons: [(&str, A); COUNT]) -> Self {
        Self::Buttons(buttons.map(|(label, action)| (label.into(), action)).into())
    }

    pub(super) fn without_actions(&self) -> MenuRow<()> {
        let labels = |buttons: &[(String, A)]| buttons.iter().map(|(label, _)| (label.clone(), ())).collect();
        match self {
            Self::Logo => MenuRow::Logo,
            Self::Heading(text) => MenuRow::Heading(text.clone()),
            Self::Figure { value, label } => MenuRow::Figure { value: value.clone(), label: label.clone() },
            Self::Note(text) => MenuRow::Note(text.clone()),
            Self::Status(text) => MenuRow::Status(text.clone()),
            Self::Primary(label, _) => MenuRow::Primary(label.clone(), ()),
            Self::Buttons(buttons) => MenuRow::Buttons(labels(buttons)),
            Self::Tabs(tabs, chosen) => MenuRow::Tabs(labels(tabs), *chosen),
            Self::Tools(tools, icons, chosen) => MenuRow::Tools(labels(tools), icons.clone(), *chosen),
            Self::Cards(cards) => MenuRow::Cards(cards.iter().map(Card::without_action).collect()),
            Self::Slider { label, share, .. } => {
                MenuRow::Slider { label: label.clone(), share: *share, steps: [(); 2] }
            }
            Self::Progress { label, share } => MenuRow::Progress { label: label.clone(), share: *share },
            Self::Medals { times, earned } => MenuRow::Medals { times: times.clone(), earned: *earned },
            Self::Item(person, _) => MenuRow::Item(person.clone(), ()),
            Self::Choice { label, value, steps } => {
                MenuRow::Choice { label: label.clone(), value: value.clone(), steps: steps.as_ref().map(|_| [(); 2]) }
            }
            Self::Field { label, value, editing, .. } => {
                MenuRow::Field { label: label.clone(), value: value.clone(), editing: *editing, action: () }
            }
            Self::Attendees { riders, spectators } => MenuRow::Attendees {
                riders: riders.iter().map(Attendee::without_action).collect(),
                spectators: spectators.iter().map(Attendee::without_action).collect(),
            },
            Self::Table(standings) => MenuRow::Table(standings.clone()),
            Self::Awards(awards) => MenuRow::Awards(awards.clone()),
            Self::TrailMap(map) => MenuRow::TrailMap(map.clone()),
            Self::Banner(banner, _) => MenuRow::Banner(banner.clone(), ()),
            Self::Route(route) => MenuRow::Route(route.without_actions()),
            Self::Goals(goals) => MenuRow::Goals(goals.clone()),
            Self::Fact { name, value } => MenuRow::Fact { name: name.clone(), value: value.clone() },
            Self::Invite { code, link } => MenuRow::Invite { code: code.clone(), link: link.clone() },
            Self::Link(address) => MenuRow::Link(address.clone()),
            Self::Blank => MenuRow::Blank,
        }
    }

    /// What each of its targets asks for, in order.
    pub(super) fn actions(&self) -> Vec<Actions<'_, A>> {
        let pressed = |press| Actions { press, step_back: None };
        match self {
            Self::Primary(_, action) | Self::Field { action, .. } | Self::Item(_, action) => vec![pressed(action)],
            Self::Buttons(buttons) | Self::Tabs(buttons, _) | Self::Tools(buttons, ..) => {
                buttons.iter().map(|(_, action)| pressed(action)).collect()
            }
            Self::Banner(_, action) => vec![pressed(action)],
            Self::Route(route) => route.waypoints.iter().map(|waypoint| pressed(&waypoint.action)).collect(),
            Self::Cards(cards) => cards.iter().map(|card| pressed(&card.action)).collect(),
            Self::Choice { steps: Some([back, on]), .. } | Self::Slider { steps: [back, on], .. } => {
                vec![Actions { press: on, step_back: Some(back) }]
            }
            Self::Attendees { riders, spectators } => {
                riders.iter().chain(spectators).filter_map(|attendee| attendee.action.as_ref()).map(pressed).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn texts(&self) -> Vec<&String> {
        match self {
            Self::Logo | Self::Blank | Self::TrailMap(_) => Vec::new(),
            Self::Heading(text) | Self::Note(text) | Self::Status(text) | Self::Link(text) => vec![text],
            Self::Primary(label, _) | Self::Slider { label, .. } | Self::Progress { label, .. } => vec![label],
            Self::Figure { value, label } => vec![value, label],
            Self::Buttons(buttons) | Self::Tabs(buttons, _) | Self::Tools(buttons, ..) => {
                buttons.iter().map(|(label, _)| label).collect()
            }
            Self::Cards(cards) => cards.iter().map(|card| &card.label).collect(),
            Self::Medals { times, .. } => times.iter().collect(),
            Self::Choice { label, value, .. } | Self::Field { label, value, .. } => vec![label, value],
            Self::Item(person, _) => person.texts().into(),
            Self::Attendees { riders, spectators } => {
                riders.iter().chain(spectators).flat_map(|attendee| attendee.person.texts()).collect()
            }
            Self::Table(standings) => standings
                .iter()
                .flat_map(|standing| standing.person.texts().into_iter().chain([&standing.gain]))
                .collect(),
            Self::Awards(awards) => {
                awards.iter().flat_map(|award| [&award.title, &award.name, &award.reason]).collect()
            }
            Self::Banner(banner, _) => vec![&banner.label, &banner.detail],
            Self::Route(route) => vec![&route.title, &route.score, &route.caption],
            Self::Goals(goals) => goals.iter().flat_map(|goal| [&goal.text, &goal.figure]).collect(),
            Self::Fact { name, value } => vec![name, value],
            Self::Invite { code, link } => vec![code, link],
        }
    }
}
