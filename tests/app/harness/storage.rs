//! Files in memory, which can be shared between windows, filled up or refused.

use anyhow::{Result, ensure};
use powderline_ports::Storage;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A clone is another window's view of the same files.
#[derive(Clone, Default)]
pub struct MemoryStorage(Rc<RefCell<Disk>>);

#[derive(Default)]
struct Disk {
    files: BTreeMap<String, Vec<u8>>,
    capacity: Option<usize>,
    refuses: bool,
    loads: usize,
    listings: usize,
    removed: Vec<String>,
}

impl MemoryStorage {
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.0.borrow().files.clone()
    }

    pub fn names(&self, prefix: &str) -> Vec<String> {
        self.0.borrow().files.keys().filter(|name| name.starts_with(prefix)).cloned().collect()
    }

    pub fn get(&self, name: &str) -> Vec<u8> {
        self.0.borrow().files[name].clone()
    }

    pub fn put(&self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.0.borrow_mut().files.insert(name.into(), bytes.into());
    }

    /// From now on, only this many more bytes fit.
    pub fn leave_room_for(&self, bytes: usize) {
        let mut disk = self.0.borrow_mut();
        disk.capacity = Some(disk.files.values().map(Vec::len).sum::<usize>().saturating_add(bytes));
    }

    /// From now on, nothing can be read or written.
    pub fn refuse(&self) {
        self.0.borrow_mut().refuses = true;
    }

    /// How many files have been loaded, and how many times they have all been listed.
    pub fn loads_and_listings(&self) -> (usize, usize) {
        (self.0.borrow().loads, self.0.borrow().listings)
    }

    /// The files that have been removed, or overwritten with other bytes, since the last call.
    pub fn take_lost(&self) -> Vec<String> {
        std::mem::take(&mut self.0.borrow_mut().removed)
    }

    fn disk(&self) -> Result<std::cell::RefMut<'_, Disk>> {
        let disk = self.0.borrow_mut();
        ensure!(!disk.refuses, "this browser refuses to store anything for the page");
        Ok(disk)
    }
}

impl Storage for MemoryStorage {
    fn load(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let mut disk = self.disk()?;
        disk.loads += 1;
        Ok(disk.files.get(name).cloned())
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<String> {
        self.save_all(&[(name, bytes)]).map(|()| name.into())
    }

    fn save_all(&self, files: &[(&str, &[u8])]) -> Result<()> {
        let mut disk = self.disk()?;
        if let Some(capacity) = disk.capacity {
            let kept = disk.files.iter().filter(|(name, _)| files.iter().all(|(new, _)| new != name));
            let kept: usize = kept.map(|(_, bytes)| bytes.len()).sum();
            ensure!(kept + files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() <= capacity, "storage is full");
        }
        for &(name, bytes) in files {
            if disk.files.insert(name.into(), bytes.into()).is_some_and(|old| old != bytes) {
                disk.removed.push(name.into());
            }
        }
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<()> {
        let mut disk = self.disk()?;
        if disk.files.remove(name).is_some() {
            disk.removed.push(name.into());
        }
        Ok(())
    }

    fn list(&self) -> Result<Vec<String>> {
        let mut disk = self.disk()?;
        disk.listings += 1;
        Ok(disk.files.keys().cloned().collect())
    }

    fn decode(&self, bytes: &[u8]) -> String {
        String::from_utf8_lossy(bytes).into()
    }
}
