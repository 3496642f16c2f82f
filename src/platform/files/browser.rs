//! What a browser stores, and files that come and go. The other side is `assets/web/files.js`.

use anyhow::{Result, anyhow};
use powderline_ports::{OpenedFile, Storage};
use wasm_bindgen::prelude::*;

/// The page's `localStorage`.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileStorage;

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    /// Asks the player for a file, which then comes from [`take_opened`].
    pub fn pick();
    /// What has been drawn so far in this frame.
    #[wasm_bindgen(js_name = canvasAsPng)]
    pub fn canvas_as_png() -> Option<Vec<u8>>;
    fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(catch, js_name = load)]
    fn page_load(name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = save)]
    fn page_save(name: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = saveAll)]
    fn page_save_all(names: Vec<String>, texts: Vec<String>) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = remove)]
    fn page_remove(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = list)]
    fn page_list() -> Result<Vec<String>, JsValue>;

    type PageFile;
    #[wasm_bindgen(js_name = takeOpened)]
    fn page_take_opened() -> Option<PageFile>;
    #[wasm_bindgen(method, getter)]
    fn bytes(file: &PageFile) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn text(file: &PageFile) -> String;
}

impl Storage for FileStorage {
    fn load(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let text = page_load(name).map_err(refused)?;
        Ok(text.map(|text| from_stored_text(name, text)))
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<String> {
        page_save(name, &to_stored_text(name, bytes)).map_err(full)?;
        Ok(format!("this browser's storage, as powderline/{name}"))
    }

    fn save_all(&self, files: &[(&str, &[u8])]) -> Result<()> {
        let names = files.iter().map(|&(name, _)| name.into()).collect();
        let texts = files.iter().map(|(name, bytes)| to_stored_text(name, bytes)).collect();
        page_save_all(names, texts).map_err(full)
    }

    fn remove(&self, name: &str) -> Result<()> {
        page_remove(name).map_err(refused)
    }

    fn list(&self) -> Result<Vec<String>> {
        page_list().map_err(refused)
    }

    fn decode(&self, bytes: &[u8]) -> String {
        String::from_utf8_lossy(bytes).into()
    }
}

fn refused(_: JsValue) -> anyhow::Error {
    anyhow!("this browser refuses to store anything for the page")
}

fn full(_: JsValue) -> anyhow::Error {
    anyhow!("this browser's storage is full, or refused")
}

/// A browser stores only text. JSON is stored as itself, and all else with a character for each byte.
fn to_stored_text(name: &str, bytes: &[u8]) -> String {
    if is_json(name) { FileStorage.decode(bytes) } else { bytes.iter().copied().map(char::from).collect() }
}

fn from_stored_text(name: &str, text: String) -> Vec<u8> {
    if is_json(name) { text.into_bytes() } else { text.chars().map(|character| character as u8).collect() }
}

fn is_json(name: &str) -> bool {
    name.ends_with(".json")
}

/// Gives the player a file to keep, and says where it is.
pub fn hand_over(name: &str, bytes: &[u8]) -> Result<String> {
    download(name, bytes);
    Ok("your downloads".into())
}

/// A file that has been picked or dropped, or a challenge in the page's address, which then leaves the address.
pub fn take_opened(_limit: usize) -> Option<Result<OpenedFile>> {
    page_take_opened().map(|file| Ok(OpenedFile { bytes: file.bytes(), text: file.text() }))
}

/// What a typed or pasted line stands for: in a browser, only itself.
pub fn resolve(typed: &str, _limit: usize) -> Result<OpenedFile> {
    Ok(OpenedFile::typed(typed))
}
