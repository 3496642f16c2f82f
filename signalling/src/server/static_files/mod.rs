//! Serves the web game from inside the program, or from a folder: only whole files, and nothing from outside it.
//!
//! An operator may copy a new release over the folder at any moment. So a file is read into memory and checked there
//! before any of it is sent, and every download of it shares that one copy.

mod built_in;
mod cache;
mod folder;
mod integrity;
mod link_preview;
mod memory_backend;
mod source;

pub use built_in::{PageFiles, set_built_in_page};
pub use source::{PageSource, missing_page_notice};

use super::ServerState;
use super::public_address::PublicUrl;
use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use cache::{FileCache, Lookup};
use folder::INDEX;
use integrity::FileContents;
use memory_backend::MemoryBackend;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tower_http::services::ServeDir;
use tracing::warn;

/// How long a request waits for a file that is being written. The game's service worker waits 3 s for the page.
const MAX_WAIT_FOR_WRITER: Duration = Duration::from_secs(2);
/// How often it looks at the file meanwhile.
const RECHECK_INTERVAL: Duration = Duration::from_millis(50);
/// A download holds one piece of this size, beside its connection's buffer.
const CHUNK_BYTES: usize = 4096;

/// For a file whose name holds the hash of its content, and so never needs to be fetched again.
const CACHE_FOR_A_YEAR: &str = "public, max-age=31536000, immutable";
const REVALIDATE: &str = "no-cache";
/// For any failure. An asset may be missing only because an upgrade is under way.
const NEVER_CACHE: &str = "no-store";

const SECURITY_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // The page's own address holds the room code.
    (header::REFERRER_POLICY, "no-referrer"),
    (HeaderName::from_static("permissions-policy"), "camera=(), microphone=(), geolocation=()"),
];

#[derive(Clone)]
struct FileServer {
    source: Arc<PageSource>,
    state: Arc<ServerState>,
}

/// Answers every path that is not the server's own.
pub(super) fn routes(source: Option<PageSource>, state: Arc<ServerState>) -> Router {
    let Some(source) = source else {
        return Router::new().fallback((StatusCode::NOT_FOUND, missing_page_notice().unwrap_or_default() + "\n"));
    };
    Router::new().fallback(get(respond)).with_state(FileServer { source: Arc::new(source), state })
}

async fn respond(State(server): State<FileServer>, request: Request) -> Response {
    let name = file_name(request.uri().path()).map(str::to_owned);
    let mut response = match &name {
        Some(name) => server.respond_with_file(name, request).await.unwrap_or_else(|error| {
            warn!(%error, "cannot read {name} in the web folder");
            StatusCode::INTERNAL_SERVER_ERROR.into_response()
        }),
        None => not_found(),
    };

    let served = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let caching = if !served {
        NEVER_CACHE
    } else if name.as_deref().and_then(integrity::hash_in_name).is_some() {
        CACHE_FOR_A_YEAR
    } else {
        REVALIDATE
    };
    // The page holds its own address. A cache already keeps each host apart.
    let varies_by =
        if name.as_deref() == Some(INDEX) { "accept-encoding, x-forwarded-proto" } else { "accept-encoding" };
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    headers.insert(header::VARY, HeaderValue::from_static(varies_by));
    headers.extend(SECURITY_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

impl FileServer {
    fn with_own_address(&self, page: &FileContents, headers: &HeaderMap) -> Option<FileContents> {
        let address = self.state.public_url.clone().or_else(|| PublicUrl::of_request(headers))?;
        link_preview::with_absolute_picture(page, &address)
    }

    async fn respond_with_file(&self, name: &str, request: Request) -> io::Result<Response> {
        let lookup = match &*self.source {
            PageSource::Folder(cache) => wait_for_file(cache, name).await?,
            PageSource::BuiltIn(page) => page.file(name).map_or(Lookup::Missing, |file| Lookup::Whole(Arc::new(file))),
        };
        match lookup {
            Lookup::Missing => Ok(not_found()),
            Lookup::Whole(file) | Lookup::Incomplete { last_whole: Some(file), .. } => {
                let addressed = (name == INDEX).then(|| self.with_own_address(&file, request.headers())).flatten();
                send(name, addressed.map_or(file, Arc::new), request).await
            }
            Lookup::Incomplete { last_whole: None, .. } => {
                self.state.metrics.incomplete_files.inc();
                Ok((StatusCode::SERVICE_UNAVAILABLE, "This file is incomplete. Try again shortly.\n").into_response())
            }
        }
    }
}

/// Looks a file up, and gives whoever is writing it a moment to finish.
async fn wait_for_file(cache: &Arc<FileCache>, name: &str) -> io::Result<Lookup> {
    let deadline = Instant::now() + MAX_WAIT_FOR_WRITER;
    loop {
        let cache = cache.clone();
        let name = name.to_owned();
        let lookup = spawn_blocking(move || cache.look_up(&name)).await??;
        let being_written = matches!(lookup, Lookup::Incomplete { being_written: true, .. });
        if !being_written || Instant::now() >= deadline {
            return Ok(lookup);
        }
        sleep(RECHECK_INTERVAL).await;
    }
}

/// `ServeDir` chooses the type and the encoding, and answers conditional and range requests.
async fn send(name: &str, file: Arc<FileContents>, mut request: Request) -> io::Result<Response> {
    *request.uri_mut() = format!("/{name}").parse().expect("a plain name is a valid path");
    let mut service = ServeDir::with_backend("", MemoryBackend::new(name, file))
        .precompressed_br()
        .precompressed_gzip()
        .with_buf_chunk_size(CHUNK_BYTES);
    Ok(service.try_call(request).await?.map(Body::new))
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "There is no such file.\n").into_response()
}

/// The file that a path names. Only plain names pass, so there is no escape to decode, and no hidden file.
fn file_name(path: &str) -> Option<&str> {
    match path.strip_prefix('/')? {
        "" => Some(INDEX),
        name => name.split('/').all(is_plain_name).then_some(name),
    }
}

fn is_plain_name(part: &str) -> bool {
    let has_plain_characters = part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
    has_plain_characters && !part.is_empty() && !part.starts_with('.')
}
