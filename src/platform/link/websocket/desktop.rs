//! A desktop's WebSocket, which follows redirects as the page's own address would have been followed.

use super::signalling::Frame;
use anyhow::{Context, Result, anyhow, bail, ensure};
use async_net::TcpStream;
use async_tungstenite::WebSocketStream;
use async_tungstenite::smol::{ConnectStream, client_async_tls};
use async_tungstenite::tungstenite::http::header::LOCATION;
use async_tungstenite::tungstenite::{Error, Message};
use futures::{Sink, SinkExt, Stream, StreamExt, future};
use url::{Host, Url};

const MAX_REDIRECTS: usize = 3;

/// Opens a WebSocket.
pub async fn connect(url: String) -> Result<(impl Sink<Frame>, impl Stream<Item = Frame>)> {
    let (sink, stream) = handshake(url.parse()?).await?.split();
    let sink = sink.with(|frame| {
        future::ok::<_, Error>(match frame {
            Frame::Text(text) => Message::text(text),
            Frame::Binary(bytes) => Message::binary(bytes),
        })
    });
    let stream = stream.take_while(|message| future::ready(message.is_ok())).filter_map(|message| match message {
        Ok(Message::Text(text)) => future::ready(Some(Frame::Text(text.to_string()))),
        Ok(Message::Binary(bytes)) => future::ready(Some(Frame::Binary(bytes.into()))),
        _ => future::ready(None),
    });
    Ok((sink, stream))
}

async fn handshake(mut url: Url) -> Result<WebSocketStream<ConnectStream>> {
    for _ in 0..=MAX_REDIRECTS {
        match client_async_tls(url.as_str(), open_tcp(&url).await?).await {
            Ok((socket, _)) => return Ok(socket),
            Err(Error::Http(response)) if response.status().is_redirection() => {
                let location = response.headers().get(LOCATION).context("it redirects, and does not say where to")?;
                url = redirected(&url, location.to_str()?)?;
            }
            Err(error) => return Err(error.into()),
        }
    }
    bail!("it redirects more than {MAX_REDIRECTS} times")
}

async fn open_tcp(url: &Url) -> Result<TcpStream> {
    let port = url.port_or_known_default().context("its address has no port")?;
    let stream = match url.host().context("its address has no host")? {
        Host::Domain(name) => TcpStream::connect((name, port)).await?,
        Host::Ipv4(address) => TcpStream::connect((address, port)).await?,
        Host::Ipv6(address) => TcpStream::connect((address, port)).await?,
    };
    // Nagle's algorithm would hold each relayed packet back until the last had been acknowledged.
    stream.set_nodelay(true)?;
    Ok(stream)
}

/// The WebSocket address that a `Location` header leads to.
fn redirected(from: &Url, location: &str) -> Result<Url> {
    let mut to = from.join(location)?;
    let scheme = match to.scheme() {
        "https" | "wss" => "wss",
        "http" | "ws" => "ws",
        other => bail!("it redirects to {other}://"),
    };
    ensure!(scheme == "wss" || from.scheme() == "ws", "it redirects from HTTPS to plain HTTP");
    to.set_scheme(scheme).map_err(|()| anyhow!("it redirects to an address that is not a WebSocket's"))?;
    Ok(to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_may_lead_up_to_tls_and_never_down_from_it() {
        let follow = |from: &str, location| redirected(&from.parse().unwrap(), location).map(String::from);
        assert_eq!(follow("ws://host/room/A?t=1", "https://host/room/A?t=1").unwrap(), "wss://host/room/A?t=1");
        assert_eq!(follow("wss://host/room/A", "/game/room/A").unwrap(), "wss://host/game/room/A");
        for location in ["http://host/room/A", "ws://host/room/A"] {
            assert!(follow("wss://host/room/A", location).unwrap_err().to_string().contains("to plain HTTP"));
        }
    }

    #[test]
    fn nagles_algorithm_is_off() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("ws://{}/", listener.local_addr().unwrap()).parse().unwrap();
        assert!(futures::executor::block_on(open_tcp(&url)).unwrap().nodelay().unwrap());
    }
}
