//! A race's inputs from tick 0, across all its epochs.
//!
//! Each epoch's inputs are sealed as a parcel that names the one before, and an opening names the last.
//! So somebody who rejoined, or whose side of a split lost, can fetch the past that prevailed.

use crate::parcels::{MAX_PARCELS, Parcels};
use powderline_sim::replay::{InputLog, Replay};

/// The name of the last sealed epoch, if there is one.
pub(crate) type History = Option<u64>;

/// Adds `tape` to `history`.
pub(crate) fn seal(history: History, tape: &InputLog, parcels: &mut Parcels) -> History {
    if tape.ticks() == 0 {
        return history;
    }
    Some(parcels.put([postcard::to_allocvec(&history).expect("plain data"), tape.pack()].concat()))
}

/// The parcels from the newest back, each with its name, as far as the first that is not here.
fn chain(history: History, parcels: &Parcels) -> impl Iterator<Item = (u64, Option<&[u8]>)> {
    let mut next = history;
    let link = move || {
        let name = next?;
        let parts = parcels.get(name).and_then(|bytes| postcard::take_from_bytes::<History>(bytes).ok());
        next = parts.and_then(|(before, _)| before);
        Some((name, parts.map(|(_, tape)| tape)))
    };
    std::iter::from_fn(link).take(MAX_PARCELS)
}

/// The next parcel to fetch.
pub(crate) fn missing(history: History, parcels: &Parcels) -> Option<u64> {
    chain(history, parcels).last().map(|(name, _)| name).filter(|&name| parcels.get(name).is_none())
}

/// `history` and then `recent`, if all of it is here.
pub(crate) fn whole(history: History, recent: &InputLog, parcels: &Parcels) -> Option<InputLog> {
    let mut ticks = 0;
    let open = |(_, bytes): (u64, Option<&[u8]>)| {
        let tape = InputLog::unpack(bytes?)?;
        ticks += tape.ticks();
        (ticks <= Replay::MAX_TICKS).then_some(tape)
    };
    let sealed: Vec<InputLog> = chain(history, parcels).map(open).collect::<Option<_>>()?;
    Some(sealed.iter().rev().chain([recent]).flat_map(InputLog::iter).collect())
}
