//! What a browser stores, and files that come and go. The page's side of it is `assets/web/files.js`.

use super::OpenedFile;
use anyhow::{Result, anyhow};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    /// Asks the player for a file, which then comes from [`take_given`].
    pub fn pick();
    fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(catch, js_name = load)]
    fn page_load(name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = save)]
    fn page_save(name: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = remove)]
    fn page_remove(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = list)]
    fn page_list() -> Result<Vec<String>, JsValue>;

    type PageGiven;
    #[wasm_bindgen(js_name = takeGiven)]
    fn page_given() -> Option<PageGiven>;
    #[wasm_bindgen(method, getter)]
    fn bytes(given: &PageGiven) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn text(given: &PageGiven) -> String;
}

fn refused(_: JsValue) -> anyhow::Error {
    anyhow!("this browser refuses to store anything for the page")
}

/// A browser stores only text. JSON is stored as itself, and all else with a character for each byte.
fn is_text(name: &str) -> bool {
    name.ends_with(".json")
}

/// What is stored under `name`, if anything is.
pub fn load(name: &str) -> Result<Option<Vec<u8>>> {
    let bytes = |text: String| if is_text(name) { text.into_bytes() } else { text.chars().map(|c| c as u8).collect() };
    Ok(page_load(name).map_err(refused)?.map(bytes))
}

/// Stores `bytes` whole or not at all, and says where.
pub fn save(name: &str, bytes: &[u8]) -> Result<String> {
    let text = if is_text(name) { decode(bytes) } else { bytes.iter().copied().map(char::from).collect() };
    page_save(name, &text).map_err(|_| anyhow!("this browser's storage is full, or refused"))?;
    Ok(format!("this browser's storage, as powderline/{name}"))
}

pub fn remove(name: &str) -> Result<()> {
    page_remove(name).map_err(refused)
}

/// The name of all that is stored.
pub fn list() -> Result<Vec<String>> {
    page_list().map_err(refused)
}

/// Stored bytes as text, which is what they were stored as.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// Gives the player a file to keep, and says where it is.
pub fn hand_over(name: &str, bytes: &[u8]) -> Result<String> {
    download(name, bytes);
    Ok("your downloads".into())
}

/// A file that has been picked or dropped, or a challenge in the page's address.
pub fn take_given() -> Option<OpenedFile> {
    page_given().map(|given| OpenedFile { bytes: given.bytes(), text: given.text() })
}

/// What a typed or pasted line stands for: in a browser, only itself.
pub fn resolve(typed: &str, _limit: usize) -> Result<OpenedFile> {
    Ok(OpenedFile { bytes: Vec::new(), text: typed.into() })
}
