//! All that passes between the app and the program that runs it.

use powderline_ports::{ElementEvent, Network, OpenedFile, Storage, TextEngine, UiInput};
use powderline_view::hud::Emote;
use powderline_view::ui::Viewport;

/// What the app is given once, when it starts.
pub struct Services {
    pub storage: Box<dyn Storage>,
    pub network: Box<dyn Network>,
    /// Gives numbers that nobody can guess. Room codes are made from them.
    pub random: Box<dyn FnMut() -> u64>,
    /// Gives seconds from any fixed moment. Long work is cut into slices by it.
    pub stopwatch: Box<dyn Fn() -> f64>,
    /// Measures text as it will be drawn, so that a click in a field finds its place.
    pub text_engine: TextEngine,
    pub capabilities: Capabilities,
}

/// What the host can do. Screens offer only that.
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    /// It can carry out [`Effect::Quit`].
    pub can_quit: bool,
    /// It can carry out [`Effect::PickFile`]. Otherwise a file is dropped, or its path is typed.
    pub has_file_picker: bool,
    /// It lays real elements over the picture, so the text of a field can be selected and copied.
    pub has_elements: bool,
    /// It can carry out [`Effect::SetFullscreen`], which an iPhone cannot.
    pub can_fill_screen: bool,
    /// [`HostState::prefers_reduced_motion`] comes from a preference of the player's.
    pub knows_motion_preference: bool,
    /// It was served by a site, and can reach no other.
    pub is_bound_to_site: bool,
}

impl Capabilities {
    pub const BROWSER: Self = Self {
        can_quit: false,
        has_file_picker: true,
        has_elements: true,
        can_fill_screen: true,
        knows_motion_preference: true,
        is_bound_to_site: true,
    };
    pub const DESKTOP: Self = Self {
        can_quit: true,
        has_file_picker: false,
        has_elements: false,
        can_fill_screen: true,
        knows_motion_preference: false,
        is_bound_to_site: false,
    };
}

/// How things stand outside the app at one moment.
#[derive(Clone, Copy, Debug)]
pub struct HostState {
    /// From any fixed moment. It never goes back.
    pub seconds: f64,
    /// Seconds since 1970 began, in UTC.
    pub unix_time: u64,
    pub viewport: Viewport,
    /// The game is in a tab that is not in view.
    pub hidden: bool,
    pub fullscreen: bool,
    pub prefers_reduced_motion: bool,
}

/// Something that has happened outside the app.
#[derive(Debug)]
pub enum AppEvent {
    UiInput(Box<UiInput>),
    /// A file has been dropped or picked, a link has been followed, or [`Effect::OpenPathOrLink`] is done.
    FileOpened(anyhow::Result<OpenedFile>),
    /// Whether the last [`Effect::Copy`] reached the clipboard.
    Copied(bool),
    /// Where the last [`Effect::SaveFile`] or [`Effect::SavePicture`] put its file.
    FileSaved(anyhow::Result<String>),
    /// Something has been done to one of [`App::elements`](crate::App::elements).
    Element(ElementEvent),
    /// Something that the player has made is now stored by a browser that will clear it after a week away.
    StorageAtRisk,
    /// A frame has been drawn, this many seconds after the one before.
    FrameDrawn(f32),
}

/// Something for the host to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Put text on the clipboard and, with `share`, offer it to the system's share sheet too.
    Copy {
        text: String,
        share: bool,
    },
    /// Give the player a file to keep.
    SaveFile {
        name: String,
        bytes: Vec<u8>,
    },
    /// Give the player a PNG of the world as it is now shown, with nothing over it.
    SavePicture {
        name: String,
    },
    PickFile,
    /// Read the file or the link that a typed line stands for.
    OpenPathOrLink(String),
    /// Keep this room's code in the address bar, so that a reload returns to it.
    ShowRoom(Option<String>),
    /// While this is on, the browser's Back must pause the race rather than leave the page.
    GuardLeaving(bool),
    SetFullscreen(bool),
    /// Let go of all that is held.
    ReleaseControls,
    /// Forget what has been pressed and let go since the last tick, such as the press that began the race.
    ForgetTaps,
    /// Sound the press of a button.
    PlayClick,
    /// Sound an emote, whoever made it.
    PlayEmote(Emote),
    /// Write a line for a script to read.
    Print(String),
    Quit,
}
