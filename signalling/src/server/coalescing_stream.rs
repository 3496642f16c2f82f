//! A client's stream, with two ways to merge writes: packets are most of what a short connection costs.

use super::transport::Transport;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// A stream that can send two writes as one packet.
pub struct CoalescingStream {
    stream: Transport,
    deferral: WriteDeferral,
    deferred: Vec<u8>,
}

/// Asks a [`CoalescingStream`] to defer a write, while hyper owns the stream.
#[derive(Clone, Default)]
pub struct WriteDeferral(Arc<AtomicBool>);

impl WriteDeferral {
    /// Keeps the next write back, even through a flush, and sends it with the one after. That one must follow
    /// without waiting for the client, as a greeting follows the answer to an upgrade.
    pub fn defer_next_write(&self) {
        self.0.store(true, Relaxed);
    }
}

impl CoalescingStream {
    pub fn new(stream: Transport, deferral: WriteDeferral) -> Self {
        Self { stream, deferral, deferred: Vec::new() }
    }

    /// Lets what is written from now on share a packet with the end of the stream.
    pub fn cork_until_closed(&self) {
        self.stream.cork_until_closed();
    }
}

impl AsyncRead for CoalescingStream {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for CoalescingStream {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let Self { stream, deferral, deferred } = self.get_mut();
        if deferral.0.swap(false, Relaxed) {
            deferred.extend_from_slice(bytes);
            return Poll::Ready(Ok(bytes.len()));
        }
        while !deferred.is_empty() {
            let both = [IoSlice::new(deferred), IoSlice::new(bytes)];
            let written = ready!(Pin::new(&mut *stream).poll_write_vectored(context, &both))?;
            let written_of_deferred = written.min(deferred.len());
            *deferred = deferred[written_of_deferred..].to_vec();
            if written == 0 || written > written_of_deferred {
                return Poll::Ready(Ok(written - written_of_deferred));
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
