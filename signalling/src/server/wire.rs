//! A client's TCP stream, with two ways to save a packet: sending one is most of what a short visit costs.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

pub struct Wire {
    stream: TcpStream,
    hold: Hold,
    held: Vec<u8>,
}

/// Reaches a [`Wire`] while hyper owns it.
#[derive(Clone, Default)]
pub struct Hold(Arc<AtomicBool>);

impl Hold {
    /// Keeps the next write back, even through a flush, and sends it with the one after. That one must follow
    /// without waiting for the client, as a greeting follows the answer to an upgrade.
    pub fn next_write(&self) {
        self.0.store(true, Relaxed);
    }
}

impl Wire {
    pub fn new(stream: TcpStream, hold: Hold) -> Self {
        // Nagle's algorithm would hold each second message back for the 40 ms of a delayed acknowledgement.
        let _ = stream.set_nodelay(true);
        Self { stream, hold, held: Vec::new() }
    }

    /// Lets what is written from now on share a packet with the end of the stream.
    pub fn about_to_close(&self) {
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&self.stream).set_tcp_cork(true);
    }
}

impl AsyncRead for Wire {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Wire {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let Self { stream, hold, held } = self.get_mut();
        if hold.0.swap(false, Relaxed) {
            held.extend_from_slice(bytes);
            return Poll::Ready(Ok(bytes.len()));
        }
        while !held.is_empty() {
            let both = [IoSlice::new(held), IoSlice::new(bytes)];
            let written = ready!(Pin::new(&mut *stream).poll_write_vectored(context, &both))?;
            let of_held = written.min(held.len());
            *held = held[of_held..].to_vec();
            if written == 0 || written > of_held {
                return Poll::Ready(Ok(written - of_held));
            }
        }
        Pin::new(stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
