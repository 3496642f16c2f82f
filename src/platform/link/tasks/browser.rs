//! Runs a link's futures in a page. The other side is `assets/web/webrtc.js`.

use futures::future;
use std::pin::pin;
use wasm_bindgen::prelude::*;

/// The page makes matchbox's connections, and so can set their ICE transport policy.
pub const HAS_RELAY_ONLY_POLICY: bool = true;

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    type PeerConnection;
    /// Sets the policy of the connections that are made from now on.
    #[wasm_bindgen(js_name = setRelayOnly)]
    fn set_relay_only(relay_only: bool);
    #[wasm_bindgen(js_name = claimConnection)]
    fn claim_connection() -> Option<PeerConnection>;
    #[wasm_bindgen(js_name = closeConnection)]
    fn close_connection(connection: &PeerConnection);
}

pub fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

/// Runs one matchbox socket's loop. matchbox never closes a browser's connection, so whichever one the
/// loop makes is claimed from the page, and closed when the loop ends.
pub fn spawn_matchbox(relay_only: bool, task: impl Future<Output = ()> + 'static) {
    spawn(async move {
        let mut task = pin!(task);
        let mut connections = Vec::new();
        future::poll_fn(|context| {
            set_relay_only(relay_only);
            let poll = task.as_mut().poll(context);
            connections.extend(std::iter::from_fn(claim_connection));
            poll
        })
        .await;
        connections.iter().for_each(close_connection);
    });
}
