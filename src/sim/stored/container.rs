//! What is round a replay's body in a file, and in the code of a challenge link.
//!
//! The bytes are `PWDR`, the format's version, the body's length in four, the body (deflated), and eight of
//! XXH64 over all that comes before them. Numbers are little-endian.

use super::{link_text, replay1, replay2};
use crate::replay::{Replay, ReplayError};
use alloc::string::String;
use alloc::vec::Vec;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use xxhash_rust::xxh64::xxh64;

const MAGIC: &[u8; 4] = b"PWDR";
/// The format that is written, and the latest that is read.
const VERSION: u8 = 2;
const PREFIX_BYTES: usize = MAGIC.len() + size_of::<u8>() + size_of::<u32>();
const CHECKSUM_BYTES: usize = size_of::<u64>();
const DEFLATE_LEVEL: i32 = 6;

impl Replay {
    /// The largest file, and the largest body once it is inflated. Eight riders for three hours make 10 MB.
    pub const MAX_BYTES: usize = 16_000_000;

    /// Whether `bytes` are meant as a replay, whole or not.
    pub fn is_meant_by(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// As a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = deflate(&replay2::Body::from(self).to_bytes());
        let mut bytes = [MAGIC, &[VERSION][..], &(body.len() as u32).to_le_bytes(), &body].concat();
        bytes.extend(xxh64(&bytes, 0).to_le_bytes());
        bytes
    }

    /// The replay in a file. It is then safe to show, but only [`check`](Self::check) finds it true.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        if stated_length(bytes)? != bytes.len() {
            return Err(ReplayError::Damaged);
        }
        InflatedBody::of(bytes)?.into_replay()
    }

    /// As the code in a link: the file without its poses, in URL-safe base64.
    pub fn to_code(&self) -> String {
        link_text::encode(Self { poses: Vec::new(), ..self.clone() }.to_bytes())
    }

    /// The replay in a code. Line breaks inside it, and whatever follows it, are ignored.
    pub fn from_code(text: &str) -> Result<Self, ReplayError> {
        if text.len() > Self::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        Self::from_leading_bytes(link_text::decode(text))
    }

    /// The replay whose file `bytes` begin with.
    pub(super) fn from_leading_bytes(bytes: Vec<u8>) -> Result<Self, ReplayError> {
        let body = InflatedBody::of(&bytes[..stated_length(&bytes)?])?;
        drop(bytes);
        body.into_replay()
    }
}

struct InflatedBody {
    version: u8,
    bytes: Vec<u8>,
}

impl InflatedBody {
    /// The body of `file`, which is as long as it states.
    fn of(file: &[u8]) -> Result<Self, ReplayError> {
        let (covered, checksum) = file.split_at(file.len() - CHECKSUM_BYTES);
        if checksum != xxh64(covered, 0).to_le_bytes() {
            return Err(ReplayError::Damaged);
        }
        match decompress_to_vec_with_limit(&covered[PREFIX_BYTES..], Replay::MAX_BYTES) {
            Ok(bytes) => Ok(Self { version: file[MAGIC.len()], bytes }),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(ReplayError::TooLarge),
            Err(_) => Err(ReplayError::Damaged),
        }
    }

    fn into_replay(self) -> Result<Replay, ReplayError> {
        let replay = match self.version {
            1 => self.convert(replay1::Body::read)?,
            2 => self.convert(replay2::Body::read)?,
            _ => return Err(ReplayError::Damaged),
        };
        if replay.is_well_formed() { Ok(replay) } else { Err(ReplayError::Damaged) }
    }

    fn convert<Body>(self, read: fn(&[u8]) -> Result<Body, ReplayError>) -> Result<Replay, ReplayError>
    where
        Body: TryInto<Replay, Error = ReplayError>,
    {
        let body = read(&self.bytes)?;
        // The longest replay stays within its memory only if the bytes go before the live types come.
        drop(self);
        body.try_into()
    }
}

/// How many of `bytes` their prefix says are the replay.
fn stated_length(bytes: &[u8]) -> Result<usize, ReplayError> {
    if bytes.len() > Replay::MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(ReplayError::Foreign);
    }
    let &[_, _, _, _, version, body_length @ ..] = bytes.first_chunk::<PREFIX_BYTES>().ok_or(ReplayError::CutShort)?;
    if version > VERSION {
        return Err(ReplayError::Newer);
    }
    let length = (u32::from_le_bytes(body_length) as usize).saturating_add(PREFIX_BYTES + CHECKSUM_BYTES);
    if length > bytes.len() { Err(ReplayError::CutShort) } else { Ok(length) }
}

/// Short repeats in inputs and poses are chance, and cost more as matches than as themselves: hence the filter.
fn deflate(body: &[u8]) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(DEFLATE_LEVEL, 0, CompressionStrategy::Filtered as i32);
    let mut bytes = Vec::new();
    compress_to_output(&mut CompressorOxide::new(flags), body, TDEFLFlush::Finish, |part| {
        bytes.extend(part);
        true
    });
    bytes
}
