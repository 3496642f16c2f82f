//! A replay as the bytes of a file, and as the code in a challenge link.
//!
//! The bytes are `PWDR`, the format's version, the body's length in four, the body (postcard,
//! deflated), and eight of XXH64 over all that comes before them. Numbers are little-endian.

use super::{Replay, ReplayError};
use crate::{CHECKPOINTS, MAX_RIDERS};
use alloc::string::String;
use alloc::vec::Vec;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use xxhash_rust::xxh64::xxh64;

const MAGIC: &[u8; 4] = b"PWDR";
const VERSION: u8 = 1;
const HEADER: usize = MAGIC.len() + 1 + 4;
const TRAILER: usize = 8;

impl Replay {
    /// The largest file, and the largest body once it is inflated. Eight riders for three hours make 10 MB.
    pub const MAX_BYTES: usize = 16_000_000;

    /// Whether `bytes` are meant as a replay, whole or not.
    pub fn is_meant_by(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// As a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = deflate(&postcard::to_allocvec(self).expect("a replay is plain data"));
        let mut bytes = [MAGIC, &[VERSION][..], &(body.len() as u32).to_le_bytes(), &body].concat();
        bytes.extend(xxh64(&bytes, 0).to_le_bytes());
        bytes
    }

    /// The replay in a file. It is then safe to show, but only [`check`](Self::check) finds it true.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let whole = whole(bytes)?;
        let (covered, checksum) = whole.split_at(whole.len() - TRAILER);
        if whole.len() != bytes.len() || checksum != xxh64(covered, 0).to_le_bytes() {
            return Err(ReplayError::Damaged);
        }
        let body = decompress_to_vec_with_limit(&covered[HEADER..], Self::MAX_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { ReplayError::TooLarge } else { ReplayError::Damaged }
        })?;
        match postcard::take_from_bytes::<Self>(&body) {
            Ok((replay, [])) if replay.is_sound() => Ok(replay),
            _ => Err(ReplayError::Damaged),
        }
    }

    /// As the code in a link: the file without its poses, in URL-safe base64.
    pub fn to_code(&self) -> String {
        let mut bytes = Self { poses: Vec::new(), ..self.clone() }.to_bytes();
        // Zeros make it end in a letter: chat programs leave a last `-` or `_` out of a link.
        bytes.resize((bytes.len() + 1).next_multiple_of(3), 0);
        BASE64_URL_SAFE_NO_PAD.encode(bytes)
    }

    /// The replay in a code. Line breaks inside it, and whatever follows it, are ignored.
    pub fn from_code(text: &str) -> Result<Self, ReplayError> {
        if text.len() > Self::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let digits = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
        let mut code: Vec<u8> =
            digits.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).collect();
        code.truncate(code.len() / 4 * 4);
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(code).map_err(|_| ReplayError::Damaged)?;
        Self::from_bytes(whole(&bytes)?)
    }

    fn is_sound(&self) -> bool {
        let riders = self.setup.riders.len();
        riders <= MAX_RIDERS
            && usize::from(self.setup.seat) < riders
            && self.results.len() == riders
            && self.results.iter().all(|mark| mark.splits.len() <= CHECKPOINTS)
            && [0, riders].contains(&self.poses.len())
    }
}

/// Short repeats in inputs and poses are chance, and cost more as matches than as themselves: hence the filter.
fn deflate(body: &[u8]) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(6, 0, CompressionStrategy::Filtered as i32);
    let mut bytes = Vec::new();
    compress_to_output(&mut CompressorOxide::new(flags), body, TDEFLFlush::Finish, |part| {
        bytes.extend(part);
        true
    });
    bytes
}

/// As much of `bytes` as their header says is the replay.
fn whole(bytes: &[u8]) -> Result<&[u8], ReplayError> {
    if bytes.len() > Replay::MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(ReplayError::Foreign);
    }
    let &[_, _, _, _, version, a, b, c, d] = bytes.first_chunk::<HEADER>().ok_or(ReplayError::CutShort)?;
    if version > VERSION {
        return Err(ReplayError::Newer);
    }
    let length = (u32::from_le_bytes([a, b, c, d]) as usize).saturating_add(HEADER + TRAILER);
    bytes.get(..length).ok_or(ReplayError::CutShort)
}
