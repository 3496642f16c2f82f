//! `/metrics`: counts in Prometheus text. No label comes from a client, so none can hold a room code.

use super::ServerState;
use crate::protocol::Refusal;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use prometheus::core::Collector;
use prometheus::{IntCounter, IntCounterVec, IntGauge, Opts, Registry, TEXT_FORMAT, TextEncoder};
use std::sync::Arc;

const REFUSALS: [Refusal; 9] = {
    use Refusal::*;
    [RoomFull, Replaced, ServerFull, AddressLimit, RelayFull, Flooding, TooSlow, BadMessage, Restarting]
};

pub struct Metrics {
    registry: Registry,
    connections: IntGauge,
    rooms: IntGauge,
    queued_bytes: IntGauge,
    refusals: IntCounterVec,
    pub joins: IntCounter,
    pub idle_timeouts: IntCounter,
    pub signals: IntCounter,
    pub signal_bytes: IntCounter,
    pub signals_dropped: IntCounter,
    pub signals_over_rate: IntCounter,
    pub stun_answers: IntCounter,
    pub stun_dropped: IntCounter,
    pub http_requests: IntCounter,
    pub http_refusals: IntCounter,
    pub incomplete_files: IntCounter,
    pub accept_errors: IntCounter,
    pub certificate_expiry: IntGauge,
    pub certificate_failures: IntCounter,
}

impl Metrics {
    pub fn new(capacity: usize) -> Self {
        let registry = Registry::new_custom(Some("powderline".into()), None).expect("the prefix is valid");
        let gauge = |name, help| register(&registry, IntGauge::new(name, help));
        let counter = |name, help| register(&registry, IntCounter::new(name, help));

        gauge("connections_limit", "The most WebSockets that the server takes.").set(capacity as i64);
        let refusals = Opts::new("refusals_total", "WebSockets that the server ended, by reason.");
        let refusals = register(&registry, IntCounterVec::new(refusals, &["reason"]));
        for refusal in REFUSALS {
            // A series that first appears at 1 shows no increase.
            refusals.with_label_values(&[label(refusal)]);
        }
        Self {
            connections: gauge("connections", "Open WebSockets."),
            rooms: gauge("rooms", "Rooms with somebody in them."),
            queued_bytes: gauge("queued_bytes", "Bytes that wait for clients to read them."),
            refusals,
            joins: counter("joins_total", "Clients let into a room."),
            idle_timeouts: counter("idle_timeouts_total", "Clients dropped for not answering pings."),
            signals: counter("signals_total", "Signals passed on."),
            signal_bytes: counter("signal_bytes_total", "Bytes in the signals passed on."),
            signals_dropped: counter("signals_dropped_total", "Signals to somebody who was not in the room."),
            signals_over_rate: counter("signals_over_rate_total", "Signals dropped because the relay was full."),
            stun_answers: counter("stun_answers_total", "STUN requests answered."),
            stun_dropped: counter("stun_dropped_total", "UDP packets that were malformed or over the rate."),
            http_requests: counter("http_requests_total", "HTTP requests, upgrades included."),
            http_refusals: counter("http_refusals_total", "Connections closed because their address had too many."),
            incomplete_files: counter("incomplete_files_total", "Requests that failed because a file was not whole."),
            accept_errors: counter("accept_errors_total", "Failures to accept, mostly for lack of open files."),
            certificate_expiry: gauge("certificate_expiry_timestamp_seconds", "When the certificate ends, or 0."),
            certificate_failures: counter("certificate_failures_total", "Failed attempts to get a certificate."),
            registry,
        }
    }

    pub fn count_refusal(&self, refusal: Refusal) {
        self.refusals.with_label_values(&[label(refusal)]).inc();
    }
}

/// Gauges are read from their sources on each scrape, so they cannot drift.
pub async fn report(State(state): State<Arc<ServerState>>) -> impl IntoResponse {
    let metrics = &state.metrics;
    metrics.connections.set(state.admission.websocket_count() as i64);
    metrics.rooms.set(state.rooms.lock().count() as i64);
    metrics.queued_bytes.set(state.outbox_budget.bytes() as i64);
    let text = TextEncoder::new().encode_to_string(&metrics.registry.gather()).expect("every metric has a sample");
    ([(CONTENT_TYPE, TEXT_FORMAT)], text)
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<M>) -> M {
    let metric = metric.expect("the metric's name is valid");
    registry.register(Box::new(metric.clone())).expect("the metric's name is unique");
    metric
}

fn label(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::RoomFull => "room_full",
        Refusal::Replaced => "replaced",
        Refusal::ServerFull => "server_full",
        Refusal::AddressLimit => "address_limit",
        Refusal::RelayFull => "relay_full",
        Refusal::Flooding => "flooding",
        Refusal::TooSlow => "too_slow",
        Refusal::BadMessage => "bad_message",
        Refusal::Restarting => "restarting",
    }
}
