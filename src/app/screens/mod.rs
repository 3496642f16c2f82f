//! What each screen says and offers. These only describe menus: the view draws them.

mod lobby;
mod locker;
mod pages;
mod replays;
mod results;
mod setup;

pub use lobby::{Lobby, lobby};
pub use locker::Drawer;
pub use pages::page;
pub use replays::viewer;
pub use results::results;

use super::locker::Dressing;
use super::mode::Mode;
use super::replays::{Filing, Listing, Opened};
use super::store::settings::Settings;
use super::targets::Targets;
use super::viewer::Watching;
use crate::platform::controls::{Control, Device};
use crate::platform::system;
use crate::view::palette::TimeOfDay;
use crate::view::ui::{Anchor, Menu, MenuRow};
use powderline_net::{GroundId, RoomSettings};
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, Look, Name, Seed};

/// What the player can ask for. A number is a step back or on through some choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Ride,
    /// The same solo ride again.
    Restart,
    RideAnother,
    /// The next stage.
    RideNext,
    Mode(Mode),
    Stage(i8),
    Slope(i8),
    ForgetCourse,
    Dress(Dressing),
    File(Filing),
    Watch(Watching),
    Invite,
    Join,
    FindStranger,
    Share,
    Ready,
    Lobby,
    SaveReport,
    Leave,
    Open(Page),
    /// Puts a page in the place of the one that is open.
    Turn(Page),
    Back,
    ResetRider,
    Edit(Field),
    Length(i8),
    Bots(i8),
    Level(i8),
    NewMountain,
    Quality(i8),
    Music(i8),
    Effects(i8),
    Mute,
    Units,
    Motion(i8),
    UsualKeys,
    Fullscreen,
    Quit,
}

/// What can be opened over a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Setup,
    Locker(Drawer),
    Replays,
    Replay,
    Delete,
    Import,
    /// Asks for a file's path, where there is no picker.
    Open,
    Settings,
    Keys,
    Controls,
    Join,
    Strangers,
    Pause,
    Error,
}

/// What can be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Seed,
    /// A room's.
    Code,
    /// A challenge link, or a file's path.
    Link,
    Look,
    Key(Control),
}

/// What every screen may need to know.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub plan: &'a RoomSettings,
    /// The word that a seed was last typed as.
    pub word: Option<&'a Name>,
    /// The plan's ground, if it is at hand.
    pub venue: Option<&'a GroundSpec>,
    pub mode: Mode,
    /// In the stages mode, the chosen course and its place among them.
    pub stage: Option<(usize, &'a CourseDesign)>,
    pub targets: Option<&'a Targets>,
    /// The way on from a solo result to something new.
    pub onward: Option<(&'static str, Action)>,
    /// The race that has just been ridden, and the replay whose page is open.
    pub last: Option<&'a Replay>,
    pub opened: Option<&'a Opened>,
    pub listing: &'a Listing,
    pub looks: &'a [Look],
    pub coins: u32,
    pub device: Device,
    pub editing: Option<(Field, &'a str)>,
    pub error: &'a str,
    pub online: bool,
    pub fullscreen: bool,
    /// Whether a server is known.
    pub has_home: bool,
}

pub fn title(context: &Context) -> Menu<Action> {
    let join = ("Join a room", Action::Join);
    let mut rows = vec![
        MenuRow::Logo,
        MenuRow::Primary("Ride".into(), Action::Ride),
        MenuRow::button("Invite a friend", Action::Invite),
        if context.has_home {
            MenuRow::pair(join, ("Quick match", Action::Open(Page::Strangers)))
        } else {
            MenuRow::button(join.0, join.1)
        },
        MenuRow::three([
            ("Modes", Action::Open(Page::Setup)),
            ("Locker", Action::Open(Page::Locker(Drawer::You))),
            ("Replays", Action::Open(Page::Replays)),
        ]),
    ];
    let (settings, controls) = (("Settings", Action::Open(Page::Settings)), ("Controls", Action::Open(Page::Controls)));
    rows.push(if system::IS_BROWSER {
        MenuRow::pair(settings, controls)
    } else {
        MenuRow::three([settings, controls, ("Quit", Action::Quit)])
    });
    Menu { columns: vec![rows], anchor: Anchor::Aside, back: None }
}

fn choice(label: &str, value: impl ToString, step: fn(i8) -> Action) -> MenuRow<Action> {
    MenuRow::Choice { label: label.into(), value: value.to_string(), steps: Some([step(-1), step(1)]) }
}

impl Context<'_> {
    fn field(&self, label: &str, value: String, field: Field) -> MenuRow<Action> {
        let typed = self.editing.filter(|&(editing, _)| editing == field).map(|(_, text)| text);
        // The end of a long text is what is being typed.
        let tail = |text: &str| text.chars().skip(text.chars().count().saturating_sub(26)).collect();
        MenuRow::Field {
            label: label.into(),
            value: typed.map_or(value, tail),
            editing: typed.is_some(),
            action: Action::Edit(field),
        }
    }

    fn profile_rows(&self) -> [MenuRow<Action>; 2] {
        [self.field("Name", self.settings.name.to_string(), Field::Name), locker::rider_row(self)]
    }

    fn mountain(&self, seed: Seed) -> String {
        format!("{}, {}", mountain_name(seed, self.word), TimeOfDay::of(seed).name())
    }

    /// The mountain and the field, to be changed or only to be read.
    fn plan_rows(&self, plan: &RoomSettings, changeable: bool) -> Vec<MenuRow<Action>> {
        let bots = if plan.bots == 0 { "None".into() } else { plan.bots.to_string() };
        let (seeded, open) = (plan.ground.is_seeded(), plan.ground == GroundId::Mountain);
        let ground = match self.venue {
            None => "A course, not here yet",
            Some(GroundSpec::Course(design)) => &design.name,
            Some(GroundSpec::Derby) => "The derby",
            Some(_) => "Open mountain",
        };
        if !changeable {
            let field = if plan.bots == 0 { String::new() } else { format!(", {bots} {} bots", plan.level.name()) };
            let race = MenuRow::Choice {
                label: "Race".into(),
                value: format!("{}{field}", if open { plan.length.to_string() } else { ground.into() }),
                steps: None,
            };
            return seeded
                .then(|| MenuRow::Choice { label: "Mountain".into(), value: self.mountain(plan.seed), steps: None })
                .into_iter()
                .chain([race])
                .collect();
        }
        let level = plan.level.name();
        let mut rows = vec![choice("Ground", ground, Action::Slope)];
        rows.extend(seeded.then(|| self.field("Mountain", self.mountain(plan.seed), Field::Seed)));
        rows.extend(open.then(|| choice("Length", plan.length, Action::Length)));
        rows.push(choice("Bots", bots, Action::Bots));
        rows.extend(
            (plan.bots > 0).then(|| choice("Their level", level[..1].to_uppercase() + &level[1..], Action::Level)),
        );
        rows
    }
}

/// A seed's word, if `word` is it. Without that it is a long number, of which the end is enough to tell it by.
fn mountain_name(seed: Seed, word: Option<&Name>) -> String {
    match (seed.0, word.filter(|word| word.as_str().parse() == Ok(seed))) {
        (seed @ ..1_000_000_000, _) => format!("No. {seed}"),
        (_, Some(word)) => word.to_string(),
        (seed, None) => format!("No. …{:05}", seed % 100_000),
    }
}
