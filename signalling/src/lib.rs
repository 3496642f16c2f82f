//! A signalling server for WebRTC games that also serves their web page.

pub mod protocol;
