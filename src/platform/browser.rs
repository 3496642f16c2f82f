//! What the game needs of a browser. The page's side of it is `assets/web/page.js`.

use anyhow::{Result, anyhow};
use futures::{Sink, SinkExt, Stream, StreamExt, future};
use powderline_ports::Glyph;
use wasm_bindgen::prelude::*;
use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

pub const IS_BROWSER: bool = true;

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    /// Seconds from some fixed moment.
    #[wasm_bindgen(js_name = now)]
    fn page_now() -> f64;
    /// Hands a link to the player to send on.
    pub fn share(link: &str);
    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(fullscreen: bool);
    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_fullscreen() -> bool;
    /// Asks for a line of text with the system's own keyboard, where the game cannot show one.
    pub fn ask(question: &str, answer: &str) -> Option<String>;
    /// Keeps the room in the address bar, so that a reload returns to it.
    #[wasm_bindgen(js_name = showRoom)]
    pub fn show_room(code: Option<&str>);
    /// What reclaims this player's seat: the tab's own token, which `fresh` becomes if it has none.
    #[wasm_bindgen(js_name = seatToken)]
    pub fn seat_token(fresh: String) -> String;
    #[wasm_bindgen(js_name = prefersCalm)]
    pub fn prefers_calm() -> bool;
    #[wasm_bindgen(js_name = isHidden)]
    pub fn is_hidden() -> bool;
    /// Counts the graphics contexts that there have been; `None` while there is none.
    #[wasm_bindgen(js_name = graphicsGeneration)]
    pub fn graphics_generation() -> Option<u32>;
    /// The page's own address.
    pub fn address() -> String;
    /// The signalling server that the page names, if it is not the page's own.
    pub fn server() -> Option<String>;
    /// Shows that the game has stopped.
    pub fn crashed(cause: &str);

    #[wasm_bindgen(js_name = unsafeInsets)]
    fn page_insets() -> Vec<f32>;
    #[wasm_bindgen(js_name = unixTime)]
    fn page_unix_time() -> f64;
    /// The offset, size and advance, then the coverage.
    #[wasm_bindgen(js_name = glyph)]
    fn page_glyph(character: char, pixels: f32) -> Vec<f32>;

    type Connection;
    #[wasm_bindgen(js_name = claimConnection)]
    fn claim_connection() -> Option<Connection>;
    #[wasm_bindgen(js_name = releaseConnection)]
    fn release_connection(connection: &Connection);
}

pub fn now() -> f64 {
    page_now()
}

/// Seconds since 1970 began, in UTC.
pub fn unix_time() -> u64 {
    page_unix_time() as u64
}

pub fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

/// Runs one matchbox socket's loop. matchbox never closes a browser's connection, so whichever one the
/// loop makes is claimed from the page, and closed when the loop ends.
pub fn spawn_peer(task: impl Future<Output = ()> + 'static) {
    spawn(async {
        let (mut task, mut connections) = (std::pin::pin!(task), Vec::new());
        future::poll_fn(|context| {
            let poll = task.as_mut().poll(context);
            connections.extend(std::iter::from_fn(claim_connection));
            poll
        })
        .await;
        connections.iter().for_each(release_connection);
    });
}

/// Opens a WebSocket for text.
pub async fn connect(url: String) -> Result<(impl Sink<String>, impl Stream<Item = String>)> {
    // A browser does not say why a WebSocket failed.
    let (_, socket) = WsMeta::connect(url, None).await.map_err(|_| anyhow!("the connection failed"))?;
    let (sink, stream) = socket.split();
    let sink = sink.with(|text| future::ok::<_, WsErr>(WsMessage::Text(text)));
    Ok((
        sink,
        stream.filter_map(|message| future::ready(if let WsMessage::Text(text) = message { Some(text) } else { None })),
    ))
}

/// The left, top, right and bottom of the screen that a notch may hide.
pub fn unsafe_insets() -> [f32; 4] {
    page_insets().try_into().unwrap_or_default()
}

/// Draws a character with the browser's own fonts.
pub fn foreign_glyph(character: char, pixels: f32) -> Option<Glyph> {
    let values = page_glyph(character, pixels);
    let (&[x, y, width, height, advance], coverage) = values.split_first_chunk()?;
    Some(Glyph {
        offset: [x, y].into(),
        size: [width as u32, height as u32].into(),
        advance,
        coverage: coverage.iter().map(|&value| value as u8).collect(),
    })
}
