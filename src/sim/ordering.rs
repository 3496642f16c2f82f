//! One stable sort for lists of every type.
//!
//! The standard library's is compiled anew for each call, at about 6 KB of the page's download. This gives the same
//! order from a single copy.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Stable sorts that share their code. They allocate, and call through a pointer to compare.
pub trait SharedSort<T> {
    /// As [`slice::sort_by`].
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As [`slice::sort_by_key`].
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|first, second| key(first).cmp(&key(second)));
    }
}

impl<T> SharedSort<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sorted_indices(self.len(), &mut |first, second| compare(&self[first], &self[second]));
        rearrange(sources, &mut |first, second| self.swap(first, second));
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_by(|&first, &second| compare(first, second));
    indices
}

/// Brings to each place the item that `sources` names for it, by following each cycle of places once.
#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        while sources[place] != start {
            let source = sources[place];
            swap(place, source);
            sources[place] = place;
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort_even_among_ties() {
        let mut rng = Rng::new(1);
        for count in 0..100 {
            let mut items: Vec<_> = (0..count).map(|index| (rng.roll() % 7, index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            items.order_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
