//! A page's WebSocket.

use anyhow::{Result, anyhow};
use futures::{Sink, SinkExt, Stream, StreamExt, future};
use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

/// Opens a WebSocket for text.
pub async fn connect(url: String) -> Result<(impl Sink<String>, impl Stream<Item = String>)> {
    // A browser does not say why a WebSocket failed.
    let (_, socket) = WsMeta::connect(url, None).await.map_err(|_| anyhow!("the connection failed"))?;
    let (sink, stream) = socket.split();
    let sink = sink.with(|text| future::ok::<_, WsErr>(WsMessage::Text(text)));
    let stream = stream.filter_map(|message| match message {
        WsMessage::Text(text) => future::ready(Some(text)),
        WsMessage::Binary(_) => future::ready(None),
    });
    Ok((sink, stream))
}
