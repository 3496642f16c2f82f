//! Serves the web game from its folder, and nothing from outside it.

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tower_http::services::ServeDir;
use tracing::warn;

const INDEX: &str = "index.html";
/// Names here carry a hash of their content, so they never need to be fetched again.
const HASHED: &str = "/assets/";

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

/// A folder that holds the page. It is looked up anew for each request, so it may be a link that an upgrade moves.
pub struct Folder(PathBuf);

impl Folder {
    /// The folder that was named, which must hold a page; otherwise `web` beside the program, if that does.
    pub fn find(named: Option<&Path>) -> Result<Option<Self>> {
        let Some(path) = named else {
            let beside = std::env::current_exe().ok().map(|program| program.with_file_name("web"));
            return Ok(beside.filter(|path| path.join(INDEX).is_file()).map(Self));
        };
        let setting = || format!("--web {}", path.display());
        path.read_dir().with_context(setting)?;
        ensure!(path.join(INDEX).is_file(), "{}: there is no {INDEX} in it", setting());
        Ok(Some(Self(std::path::absolute(path).with_context(setting)?)))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether `name` is a file in the folder. `ServeDir` follows symbolic links wherever they lead, so the file
    /// and the compressed copies that may be sent in its place are all resolved first.
    fn holds(&self, name: &str) -> bool {
        let Ok(root) = self.0.canonicalize() else { return false };
        let resolve = |suffix| root.join(format!("{name}{suffix}")).canonicalize().ok();
        let inside = |path: PathBuf| path.starts_with(&root) && path.is_file();
        resolve("").is_some_and(inside) && [".br", ".gz"].into_iter().filter_map(resolve).all(inside)
    }
}

/// Answers every path that is not the server's own.
pub fn routes(folder: Option<Folder>) -> Router {
    match folder {
        Some(folder) => Router::new().fallback(get(send)).with_state(Arc::new(folder)),
        None => Router::new().fallback((StatusCode::NOT_FOUND, "This server does signalling only: it has no page.\n")),
    }
}

async fn send(State(folder): State<Arc<Folder>>, request: Request) -> Response {
    let path = request.uri().path();
    let caching = if path.starts_with(HASHED) { "public, max-age=31536000, immutable" } else { "no-cache" };
    let mut files = ServeDir::new(folder.path()).precompressed_br().precompressed_gzip();
    let found = match file_name(path).map(str::to_owned) {
        Some(name) => tokio::task::spawn_blocking(move || folder.holds(&name)).await.unwrap_or(false),
        None => false,
    };
    let mut response = if found {
        files.try_call(request).await.map(|response| response.map(Body::new)).unwrap_or_else(|error| {
            warn!(%error, "cannot read the web folder");
            StatusCode::INTERNAL_SERVER_ERROR.into_response()
        })
    } else {
        (StatusCode::NOT_FOUND, "There is no such file.\n").into_response()
    };

    // An asset may be missing only because an upgrade is under way, and a cache must not keep that for a year.
    let served = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(if served { caching } else { "no-store" }));
    headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    headers.extend(SECURITY_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// The file that a path names. Only plain names pass, so there is no escape to decode, and no hidden file.
fn file_name(path: &str) -> Option<&str> {
    let plain = |part: &str| {
        part.bytes().next().is_some_and(|first| first != b'.')
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
    };
    match path.strip_prefix('/')? {
        "" => Some(INDEX),
        name => name.split('/').all(plain).then_some(name),
    }
}
