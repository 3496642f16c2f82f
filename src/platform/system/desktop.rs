//! The clock, the clipboard and the screen of a desktop.

use arboard::Clipboard;
use macroquad::miniquad::window;
use powderline_ports::Element;
use std::cell::{Cell, RefCell};
use std::io::Write;
use std::sync::LazyLock;
use std::time::{Instant, UNIX_EPOCH};

/// Whether the game is running in a page.
pub const IS_BROWSER: bool = false;

thread_local! {
    /// It is kept, because on X11 what has been copied lasts only as long as this does.
    static CLIPBOARD: RefCell<Option<Clipboard>> = const { RefCell::new(None) };
    static COPY_RESULT: Cell<Option<bool>> = const { Cell::new(None) };
    /// miniquad does not say, so this is what was last asked for.
    static FULLSCREEN: Cell<bool> = const { Cell::new(false) };
}

/// Seconds from some fixed moment.
pub fn now() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Seconds since 1970 began, in UTC.
pub fn unix_time() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// Has the allocator keep what a frame has freed for the next. A software renderer frees megabytes in each, and
/// glibc would give them back to the system and fault them in again.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const MIB: i32 = 1 << 20;
        // SAFETY: these only set two of the allocator's thresholds. Setting either fixes both, so both are set.
        unsafe {
            libc::mallopt(libc::M_TRIM_THRESHOLD, 16 * MIB);
            libc::mallopt(libc::M_MMAP_THRESHOLD, MIB);
        }
    }
}

/// Begins to copy `text`. [`take_copy_result`] tells how that went.
pub fn copy(text: &str) {
    COPY_RESULT.set(Some(with_clipboard(|clipboard| clipboard.set_text(text)).is_some()));
}

/// The text on the clipboard, if it holds any.
pub(crate) fn paste() -> String {
    with_clipboard(Clipboard::get_text).unwrap_or_default()
}

/// miniquad's own clipboard does nothing on a Mac, and on X11 it drops the keys' events while it waits.
fn with_clipboard<T>(visit: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>) -> Option<T> {
    CLIPBOARD.with_borrow_mut(|clipboard| {
        if clipboard.is_none() {
            *clipboard = Clipboard::new().ok();
        }
        visit(clipboard.as_mut()?).ok()
    })
}

/// Begins to copy a link, which is how a desktop passes one on.
pub fn share(link: &str) {
    copy(link);
}

/// Whether the last copy reached the clipboard: once, as soon as that is known.
pub fn take_copy_result() -> Option<bool> {
    COPY_RESULT.take()
}

/// A window has no Back button to guard against.
pub fn guard_leaving(_on: bool) {}

pub(crate) fn take_back_press() -> bool {
    false
}

/// Closes the window when this frame has ended.
pub fn quit() {
    window::order_quit();
}

/// Writes a line to standard output. A reader who has gone is no reason to stop the game.
pub fn print_line(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// Asks for the whole screen, or gives it back.
pub fn set_fullscreen(fullscreen: bool) {
    FULLSCREEN.set(fullscreen);
    crate::window::set_fullscreen(fullscreen);
}

/// Whether the game has the whole screen.
pub fn is_fullscreen() -> bool {
    FULLSCREEN.get()
}

/// Every desktop has a full screen.
pub fn can_fill_screen() -> bool {
    true
}

/// The window's pixels to a CSS pixel.
pub fn pixel_ratio() -> f32 {
    window::dpi_scale()
}

/// A window has no zoom: what is in it grows with it.
pub fn zoom() -> f32 {
    1.0
}

/// miniquad has no say in when the screen goes dark.
pub fn keep_awake(_on: bool) {}

/// A desktop keeps its files.
pub fn take_storage_risk() -> bool {
    false
}

/// A window has only its picture.
pub fn show_elements(_elements: &[Element]) {}

/// A window has no address bar to keep the room in.
pub fn show_room(_code: Option<&str>) {}

/// No notch hides any side of a window.
pub fn unsafe_insets() -> [f32; 4] {
    [0.0; 4]
}

/// miniquad does not say whether the player has asked for reduced motion.
pub fn prefers_calm() -> bool {
    false
}

/// A window goes on drawing behind others, so it never counts as hidden.
pub fn is_hidden() -> bool {
    false
}

/// A window keeps its first graphics context.
pub fn graphics_generation() -> Option<u32> {
    Some(0)
}
