//! The plain HTTP port of a server that has a domain. It sends people to HTTPS, and answers the authority's check.

use super::certificates::{Certificates, Proof};
use crate::server::public_address::PublicUrl;
use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::Redirect;
use axum::routing::get;
use std::sync::Arc;

const CHALLENGE_PATH: &str = "/.well-known/acme-challenge/";

/// Every redirect leads to `address`, whatever host the request names.
pub fn routes(certificates: Arc<Certificates>, address: PublicUrl) -> Router {
    let redirect = move |uri: Uri| async move {
        let rest = uri.path_and_query().map_or("", |rest| rest.as_str()).trim_start_matches('/');
        Redirect::permanent(&format!("{address}{rest}"))
    };
    Router::new()
        .route(&format!("{CHALLENGE_PATH}{{token}}"), get(answer_challenge))
        .fallback(redirect)
        .with_state(certificates)
}

async fn answer_challenge(State(certificates): State<Arc<Certificates>>, uri: Uri) -> Result<String, StatusCode> {
    match &*certificates.proof.lock() {
        Some(Proof::Page { token, text }) if uri.path().strip_prefix(CHALLENGE_PATH) == Some(token) => Ok(text.clone()),
        _ => Err(StatusCode::NOT_FOUND),
    }
}
