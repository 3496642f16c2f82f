//! Fills a sorted map or set from an iterator, in little code.

/// As `collect`, which for a `BTreeMap` or a `BTreeSet` would add a copy of the sort to the page's download.
pub fn insert_all<Item, Collection: Default + Extend<Item>>(items: impl IntoIterator<Item = Item>) -> Collection {
    let mut collection = Collection::default();
    collection.extend(items);
    collection
}
