//! One player's copy of a room's policy and results, and how it keeps up with the copies of the others.
//!
//! Each copy is published as a manifest, which is a blob whose hash travels in its owner's presence. While the copies
//! agree, that hash is all that is sent. Nobody is taken at their word about themself: a result is kept if we saw it
//! confirmed or two others hold it, and a policy if it is the host's or most of the room's.

use crate::blob_transfer::BlobTransfer;
use crate::policy::RoomPolicy;
use crate::{Millis, PlayerId, RaceResult};
use serde::{Deserialize, Serialize};

/// The most results that are kept, which is some ten hours of racing.
const MAX_RESULTS: usize = 300;
/// A result that we did not see needs this many holders, if there are that many who could hold it.
const WITNESSES: usize = 2;
/// A newcomer waits this long to hear everybody's policy before choosing among those that have come.
const SURVEY_TIME: Millis = 1500;
/// A copy that outranks the room's gives way after this long, in which the room would have taken it if it were going to.
const DISSENT_TIME: Millis = 5000;
/// A blob that does not come is asked for during this much of each retry period, so that it holds no other up.
const FETCH_TIME: Millis = 4000;
const FETCH_RETRY_PERIOD: Millis = 20_000;

#[derive(Default)]
pub(crate) struct Replica {
    /// `None` until the room's has been fetched, or we have opened the room.
    policy: Option<RoomPolicy>,
    /// In the order of their hashes, so that equal copies have equal manifests.
    results: Vec<Hashed<RaceResult>>,
    /// The hash of our manifest, unless something has changed since it was published.
    published: Option<u64>,
    /// The manifests that peers now name. One that cannot be read is `None`.
    manifests: Vec<Hashed<Option<Manifest>>>,
    /// The blobs that we lack, the most urgent first, and when each was first asked for.
    missing: Vec<u64>,
    asked_at: Vec<Hashed<Millis>>,
    /// Since when there has been another policy to take.
    tempted_since: Option<Millis>,
}

/// What one peer's presence says of their copy.
pub(crate) struct PeerCopy {
    pub id: PlayerId,
    /// `None` while they are catching up themselves.
    pub manifest: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    policy: RoomPolicy,
    /// Their hashes, ascending.
    results: Vec<u64>,
}

/// A value, with the hash of the blob that it is of.
struct Hashed<T> {
    hash: u64,
    value: T,
}

impl Replica {
    pub fn policy(&self) -> Option<&RoomPolicy> {
        self.policy.as_ref()
    }

    pub fn results(&self) -> impl Iterator<Item = &RaceResult> {
        self.results.iter().map(|result| &result.value)
    }

    pub fn set_policy(&mut self, policy: RoomPolicy) {
        self.policy = Some(policy);
        self.published = None;
        self.tempted_since = None;
    }

    /// Keeps a result, in place of any other account of the same race.
    pub fn add_result(&mut self, result: RaceResult, blobs: &mut BlobTransfer) {
        self.results.retain(|other| other.value.race_id != result.race_id);
        if self.results.len() == MAX_RESULTS {
            let outside_cups = self.results().position(|other| other.cup.is_none());
            self.results.remove(outside_cups.unwrap_or(0));
        }
        let hash = blobs.put(encode(&result));
        let index = self.results.partition_point(|other| other.hash < hash);
        self.results.insert(index, Hashed { hash, value: result });
        self.published = None;
    }

    /// The hash for our presence. The manifest and all that it names can then be fetched from us.
    pub fn publish(&mut self, blobs: &mut BlobTransfer) -> Option<u64> {
        if self.published.is_none() {
            let policy = self.policy.clone()?;
            // Storing them again keeps them from being the oldest blobs, which are the first to be dropped.
            let results = self.results().map(|result| blobs.put(encode(result))).collect();
            self.published = Some(blobs.put(encode(&Manifest { policy, results })));
        }
        self.published
    }

    /// Takes from the responding `peers` whatever we should. `host` is whoever acts as the host, which may be us.
    pub fn catch_up(&mut self, peers: &[PeerCopy], host: PlayerId, blobs: &mut BlobTransfer, now: Millis) {
        self.missing.clear();
        if peers.iter().all(|peer| peer.manifest.is_none() || peer.manifest == self.published) {
            self.tempted_since = None;
            return;
        }
        self.read_manifests(peers, host, blobs);
        self.take_results(peers, blobs);
        self.take_policy(peers, host, now);
    }

    /// Whether every peer's manifest has been read.
    pub fn has_heard_everybody(&self) -> bool {
        self.missing.is_empty()
    }

    /// The blob to fetch now, if any.
    pub fn wanted(&mut self, now: Millis) -> Option<u64> {
        self.asked_at.retain(|asked| self.missing.contains(&asked.hash));
        for &hash in &self.missing {
            let Some(&asked_at) = find(&self.asked_at, hash) else {
                self.asked_at.push(Hashed { hash, value: now });
                return Some(hash);
            };
            if (now - asked_at) % FETCH_RETRY_PERIOD < FETCH_TIME {
                return Some(hash);
            }
        }
        None
    }

    fn read_manifests(&mut self, peers: &[PeerCopy], host: PlayerId, blobs: &BlobTransfer) {
        self.manifests.retain(|known| peers.iter().any(|peer| peer.manifest == Some(known.hash)));
        for peer in peers {
            let Some(hash) = peer.manifest.filter(|&hash| find(&self.manifests, hash).is_none()) else { continue };
            match blobs.get(hash) {
                Some(bytes) => self.manifests.push(Hashed { hash, value: Manifest::decode(bytes) }),
                None if peer.id == host => self.missing.insert(0, hash),
                None => self.missing.push(hash),
            }
        }
    }

    fn manifest_of(&self, peer: &PeerCopy) -> Option<&Manifest> {
        find(&self.manifests, peer.manifest?)?.as_ref()
    }

    fn take_results(&mut self, peers: &[PeerCopy], blobs: &mut BlobTransfer) {
        for hash in self.witnessed_elsewhere(peers) {
            let Some(bytes) = blobs.get(hash) else {
                self.missing.push(hash);
                continue;
            };
            let Ok(result) = postcard::from_bytes::<RaceResult>(bytes) else { continue };
            let is_new = self.results().all(|other| other.race_id != result.race_id);
            if is_new && result.is_valid() && self.results.len() < MAX_RESULTS {
                self.add_result(result, blobs);
            }
        }
    }

    /// The hashes of the results that we lack, and that enough of `peers` hold.
    fn witnessed_elsewhere(&self, peers: &[PeerCopy]) -> Vec<u64> {
        let lists: Vec<&[u64]> = peers.iter().filter_map(|peer| Some(&self.manifest_of(peer)?.results[..])).collect();
        let needed = WITNESSES.min(count_publishers(peers));
        let mut hashes = Vec::new();
        for &hash in lists.iter().copied().flatten() {
            let is_ours = self.results.binary_search_by_key(&hash, |result| result.hash).is_ok();
            let holders = || lists.iter().filter(|list| list.binary_search(&hash).is_ok()).count();
            if !is_ours && holders() >= needed && !hashes.contains(&hash) {
                hashes.push(hash);
            }
        }
        hashes
    }

    fn take_policy(&mut self, peers: &[PeerCopy], host: PlayerId, now: Millis) {
        let Some((policy, wait)) = self.policy_to_take(peers, host) else {
            self.tempted_since = None;
            return;
        };
        let policy = policy.clone();
        if now - *self.tempted_since.get_or_insert(now) >= wait {
            self.set_policy(policy);
        }
    }

    /// The policy that should take the place of ours, and for how long that must have been so.
    fn policy_to_take(&self, peers: &[PeerCopy], host: PlayerId) -> Option<(&RoomPolicy, Millis)> {
        let policies: Vec<&RoomPolicy> =
            peers.iter().filter_map(|peer| Some(&self.manifest_of(peer)?.policy)).collect();
        let holders = |policy: &RoomPolicy| policies.iter().filter(|&&other| other == policy).count();
        let commonest = policies.iter().copied().max_by_key(|&policy| (holders(policy), policy.precedence()))?;
        let Some(ours) = &self.policy else {
            let has_heard_all = policies.len() == count_publishers(peers);
            return Some((commonest, if has_heard_all { 0 } else { SURVEY_TIME }));
        };

        let hosts = peers.iter().find(|peer| peer.id == host).and_then(|peer| Some(&self.manifest_of(peer)?.policy));
        let majoritys = Some(commonest).filter(|policy| 2 * holders(policy) > count_publishers(peers));
        let mut trusted = [hosts, majoritys].into_iter().flatten();
        if let Some(later) = trusted.find(|policy| policy.precedence() > ours.precedence()) {
            return Some((later, 0));
        }
        // A majority that has our host is about to take that host's copy, so only one with another host counts.
        let rival = majoritys.filter(|policy| policy.host != ours.host);
        rival.or(hosts.filter(|&policy| policy != ours)).map(|policy| (policy, DISSENT_TIME))
    }
}

impl Manifest {
    fn decode(bytes: &[u8]) -> Option<Self> {
        let manifest: Self = postcard::from_bytes(bytes).ok()?;
        let is_ascending = manifest.results.is_sorted_by(|first, second| first < second);
        (manifest.policy.is_valid() && is_ascending && manifest.results.len() <= MAX_RESULTS).then_some(manifest)
    }
}

fn find<T>(list: &[Hashed<T>], hash: u64) -> Option<&T> {
    list.iter().find(|entry| entry.hash == hash).map(|entry| &entry.value)
}

fn count_publishers(peers: &[PeerCopy]) -> usize {
    peers.iter().filter(|peer| peer.manifest.is_some()).count()
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::new()).expect("it is plain data")
}
