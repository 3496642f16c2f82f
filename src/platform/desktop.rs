//! What the game needs of a desktop.

use anyhow::Result;
use async_tungstenite::tungstenite::Message;
use futures::{Sink, SinkExt, Stream, StreamExt, future};
use powderline_ports::Glyph;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::{Instant, UNIX_EPOCH};

pub const IS_BROWSER: bool = false;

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
    // SAFETY: these only set two of the allocator's thresholds. Setting either fixes both, so both are set.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 16 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// Runs a task on a thread of its own, so that a panic in a library ends that task alone.
pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    std::thread::spawn(|| futures::executor::block_on(task));
}

/// Runs one matchbox socket's loop. Its connection closes when the loop is dropped.
pub fn spawn_peer(task: impl Future<Output = ()> + Send + 'static) {
    spawn(task);
}

/// Opens a WebSocket for text.
pub async fn connect(url: String) -> Result<(impl Sink<String>, impl Stream<Item = String>)> {
    let (socket, _) = async_tungstenite::smol::connect_async(url).await?;
    let (sink, stream) = socket.split();
    let sink = sink.with(|text: String| future::ok::<_, async_tungstenite::tungstenite::Error>(Message::text(text)));
    let stream = stream.take_while(|message| future::ready(message.is_ok()));
    Ok((
        sink,
        stream.filter_map(|message| {
            future::ready(if let Ok(Message::Text(text)) = message { Some(text.to_string()) } else { None })
        }),
    ))
}

/// What reclaims this player's seat: here, for as long as the program runs.
pub fn seat_token(fresh: String) -> String {
    static TOKEN: OnceLock<String> = OnceLock::new();
    TOKEN.get_or_init(|| fresh).clone()
}

/// Hands a link to the player to send on.
pub fn share(link: &str) {
    copy(link);
}

pub fn copy(text: &str) {
    macroquad::miniquad::window::clipboard_set(text);
}

static FULLSCREEN: AtomicBool = AtomicBool::new(false);

pub fn set_fullscreen(fullscreen: bool) {
    FULLSCREEN.store(fullscreen, Ordering::Relaxed);
    macroquad::window::set_fullscreen(fullscreen);
}

pub fn is_fullscreen() -> bool {
    FULLSCREEN.load(Ordering::Relaxed)
}

/// Asks for a line of text with the system's own keyboard, where the game cannot show one.
pub fn ask(_question: &str, _answer: &str) -> Option<String> {
    None
}

/// Keeps the room in the address bar, so that a reload returns to it.
pub fn show_room(_code: Option<&str>) {}

/// The left, top, right and bottom of the screen that a notch may hide.
pub fn unsafe_insets() -> [f32; 4] {
    [0.0; 4]
}

pub fn prefers_calm() -> bool {
    false
}

pub fn is_hidden() -> bool {
    false
}

/// Counts the graphics contexts that there have been; `None` while there is none.
pub fn graphics_generation() -> Option<u32> {
    Some(0)
}

/// Draws a character with the first installed font that has it.
pub fn foreign_glyph(character: char, pixels: f32) -> Option<Glyph> {
    use ab_glyph::{Font, FontRef};
    static FONTS: LazyLock<fontdb::Database> = LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        fonts
    });
    let draw = |data: &[u8], index| {
        let font =
            FontRef::try_from_slice_and_index(data, index).ok().filter(|font| font.glyph_id(character).0 != 0)?;
        Some(Glyph::of(&font, character, pixels)).filter(|glyph| !glyph.coverage.is_empty())
    };
    FONTS.faces().find_map(|face| FONTS.with_face_data(face.id, draw)?)
}
