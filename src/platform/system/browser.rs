//! The clock, the clipboard, the screen and the address bar of a page. The other side is in `assets/web/`.

use powderline_ports::Element;
use wasm_bindgen::prelude::*;

/// Whether the game is running in a page.
pub const IS_BROWSER: bool = true;

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    /// Seconds from some fixed moment.
    pub fn now() -> f64;

    /// Begins to copy `text`. [`take_copy_result`] tells how that went.
    pub fn copy(text: &str);

    /// Begins to copy a link, and on a phone also offers the system's ways to send it.
    pub fn share(link: &str);

    /// Whether the last copy reached the clipboard: once, as soon as that is known.
    #[wasm_bindgen(js_name = takeCopyResult)]
    pub fn take_copy_result() -> Option<bool>;

    /// While it is on, the browser's Back and a mouse's side buttons act as Escape does, and do not leave the page.
    #[wasm_bindgen(js_name = guardLeaving)]
    pub fn guard_leaving(on: bool);

    /// Whether [`guard_leaving`] has caught a press since the last call.
    #[wasm_bindgen(js_name = takeBackPress)]
    pub(crate) fn take_back_press() -> bool;

    /// Asks for the whole screen, or gives it back. A browser may refuse.
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(fullscreen: bool);

    /// Whether the game has the whole screen.
    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_fullscreen() -> bool;

    /// Whether there is a full screen to ask for. An iPhone has none.
    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;

    /// The canvas's pixels to a CSS pixel. miniquad knows only what that was at the start.
    #[wasm_bindgen(js_name = pixelRatio)]
    pub fn pixel_ratio() -> f32;

    /// How many times larger the player has made the page since it was opened.
    pub fn zoom() -> f32;

    /// While it is on, the screen is kept from going dark.
    #[wasm_bindgen(js_name = keepAwake)]
    pub fn keep_awake(on: bool);

    /// Whether something has just been stored that the browser will clear after a week away. It says so once.
    #[wasm_bindgen(js_name = takeStorageRisk)]
    pub fn take_storage_risk() -> bool;

    /// Keeps the room in the address bar, so that a reload returns to it.
    #[wasm_bindgen(js_name = showRoom)]
    pub fn show_room(code: Option<&str>);

    /// Whether the player has asked their system for reduced motion.
    #[wasm_bindgen(js_name = prefersCalm)]
    pub fn prefers_calm() -> bool;

    /// Whether the page is behind another tab or program.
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

    #[wasm_bindgen(js_name = addElement)]
    fn add_element(texts: &str, corners: &[f32], target: Option<usize>, flags: u8);

    #[wasm_bindgen(js_name = showElements)]
    fn show_added_elements();

    #[wasm_bindgen(js_name = unsafeInsets)]
    fn page_insets() -> Vec<f32>;

    #[wasm_bindgen(js_name = unixTime)]
    fn page_unix_time() -> f64;
}

/// Lays these over the picture, in the place of those that were there.
pub fn show_elements(elements: &[Element]) {
    for element in elements {
        let (texts, corners, flags) = element.packed();
        add_element(&texts, &corners, element.target, flags);
    }
    show_added_elements();
}

/// Seconds since 1970 began, in UTC.
pub fn unix_time() -> u64 {
    page_unix_time() as u64
}

/// A page is given what is pasted as an event, and types it.
pub(crate) fn paste() -> String {
    String::new()
}

/// A page cannot close itself.
pub fn quit() {}

/// A page has no standard output.
pub fn print_line(_line: &str) {}

/// The left, top, right and bottom of the screen that a notch may hide.
pub fn unsafe_insets() -> [f32; 4] {
    page_insets().try_into().unwrap_or_default()
}
