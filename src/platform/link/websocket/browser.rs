//! A page's WebSocket.

use super::signalling::Frame;
use anyhow::{Result, anyhow};
use futures::{Sink, SinkExt, Stream, StreamExt, future};
use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

/// Opens a WebSocket.
pub async fn connect(url: String) -> Result<(impl Sink<Frame>, impl Stream<Item = Frame>)> {
    // A browser does not say why a WebSocket failed.
    let (_, socket) = WsMeta::connect(url, None).await.map_err(|_| anyhow!("the connection failed"))?;
    let (sink, stream) = socket.split();
    let sink = sink.with(|frame| {
        future::ok::<_, WsErr>(match frame {
            Frame::Text(text) => WsMessage::Text(text),
            Frame::Binary(bytes) => WsMessage::Binary(bytes),
        })
    });
    let stream = stream.map(|message| match message {
        WsMessage::Text(text) => Frame::Text(text),
        WsMessage::Binary(bytes) => Frame::Binary(bytes),
    });
    Ok((sink, stream))
}
