//! What each of the server's TCP ports answers.

use super::static_files::{self, PageSource};
use super::{ServerState, join, metrics};
use axum::Router;
use axum::http::StatusCode;
use axum::http::header::{HeaderValue, STRICT_TRANSPORT_SECURITY};
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::get;
use std::sync::Arc;

const HEALTH_PATH: &str = "/healthz";
const METRICS_PATH: &str = "/metrics";
const HTTPS_FOR_A_YEAR: &str = "max-age=31536000";

/// For `--listen`: the rooms and the page.
pub fn main(page: Option<PageSource>, state: &Arc<ServerState>) -> Router {
    let metrics = if state.settings.hides_metrics() { get(StatusCode::NOT_FOUND) } else { get(metrics::report) };
    let routes = Router::new()
        .route(&format!("{}{{code}}", join::PATH_PREFIX), get(join::upgrade_to_websocket))
        .route(HEALTH_PATH, get("ok\n"))
        .route(METRICS_PATH, metrics)
        .fallback_service(static_files::routes(page, state.clone()))
        .with_state(state.clone());
    if state.settings.domain.is_some() { routes.layer(map_response(insist_on_https)) } else { routes }
}

/// For `--metrics-listen`.
pub fn private(state: &Arc<ServerState>) -> Router {
    Router::new().route(HEALTH_PATH, get("ok\n")).route(METRICS_PATH, get(metrics::report)).with_state(state.clone())
}

async fn insist_on_https(mut response: Response) -> Response {
    response.headers_mut().insert(STRICT_TRANSPORT_SECURITY, HeaderValue::from_static(HTTPS_FOR_A_YEAR));
    response
}
