//! Replay files that are put together field by field, apart from the game's own writer, as a forger or a later
//! game would make them.

use powderline_sim::{RULES_ID, TERRAIN_ID};
use serde::Serialize;

/// A replay's body in format 2, as the manual describes it.
#[derive(Clone, Serialize)]
pub struct Body {
    pub rules_id: u32,
    pub terrain_id: u32,
    pub seed: u64,
    pub word: Option<String>,
    /// The mountain's tag, and its length in metres.
    pub ground: (u8, u32),
    pub rules: Vec<u8>,
    pub riders: Vec<StoredRider>,
    pub seat: u8,
    pub results: Vec<StoredResult>,
    pub hash: [u8; 8],
    pub ticks: u32,
    pub inputs: Vec<StoredInputs>,
    /// For each rider, for each channel, the differences between poses.
    pub poses: Vec<Vec<Vec<i32>>>,
}

#[derive(Clone, Serialize)]
pub struct StoredRider {
    pub name: String,
    pub look: Vec<u8>,
    pub pilot: u8,
    pub human: bool,
}

#[derive(Clone, Default, Serialize)]
pub struct StoredResult {
    pub splits: Vec<u32>,
    pub ending: Option<(u8, u32)>,
    pub score: u32,
}

#[derive(Clone, Default, Serialize)]
pub struct StoredInputs {
    pub kinds: Vec<[u8; 2]>,
    pub gaps: Vec<u32>,
    pub kind_indices: Vec<u16>,
}

impl Body {
    /// A race down the whole open slope in which nobody does anything, with no poses.
    pub fn new(riders: usize, ticks: u32) -> Self {
        let rider = StoredRider { name: "A".into(), look: vec![1; 7], pilot: 0, human: true };
        Self {
            rules_id: RULES_ID,
            terrain_id: TERRAIN_ID,
            seed: 1,
            word: None,
            ground: (0, 1_000_000),
            rules: vec![0],
            riders: vec![rider; riders],
            seat: 0,
            results: vec![StoredResult::default(); riders],
            hash: [0; 8],
            ticks,
            inputs: Vec::new(),
            poses: Vec::new(),
        }
    }

    pub fn to_file(&self) -> Vec<u8> {
        seal(2, &postcard::to_allocvec(self).unwrap())
    }
}

/// The file, with a good checksum, that holds `body` as format `version`.
pub fn seal(version: u8, body: &[u8]) -> Vec<u8> {
    seal_deflated(version, &miniz_oxide::deflate::compress_to_vec(body, 1))
}

pub fn seal_deflated(version: u8, deflated: &[u8]) -> Vec<u8> {
    let mut file = [&b"PWDR"[..], &[version], &(deflated.len() as u32).to_le_bytes(), deflated].concat();
    file.extend(xxhash_rust::xxh64::xxh64(&file, 0).to_le_bytes());
    file
}

/// The version of a file, and its inflated body.
pub fn unseal(file: &[u8]) -> (u8, Vec<u8>) {
    (file[4], miniz_oxide::inflate::decompress_to_vec(&file[9..file.len() - 8]).unwrap())
}
