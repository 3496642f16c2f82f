//! Adds an export to what is stored, in one step.

use super::export::{Export, ExportedFile, portable_name};
use super::file_kind::ParsedFile;
use super::files::{Files, name_aside};
use super::records::{RecordKey, RecordSummary};
use super::replays::{self, ReplayCategory};
use super::{courses, drafts, wallet};
use crate::text::counted;
use anyhow::{Context, Result};
use powderline_ports::insert_all;
use powderline_sim::SharedSort;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

/// What an import did. It prints as the sentence to show.
pub struct Imported {
    added: usize,
    offered: usize,
    /// Recent replays for which there was no room.
    left_out: usize,
}

/// Adds what is new in `export`. Its settings take the place of the player's, which are set aside, and only the best
/// record on each ground stays. After an error the store is as it was.
pub fn import(files: &Files, export: &Export) -> Result<Imported> {
    let mut plan = ImportPlan::new(files)?;
    plan.choose_records(export);
    for file in &export.files {
        plan.choose(file)?;
    }
    let mut left_out = 0;
    if plan.write().is_err() {
        // Recent replays are the one thing that the game itself lets go of, so they make way for the rest.
        let planned = plan.additions.len();
        plan.additions.retain(|(name, _)| ReplayCategory::holding(name) != Some(ReplayCategory::Recent));
        left_out = planned - plan.additions.len();
        plan.write().context("nothing was imported")?;
    }
    for name in &plan.beaten_records {
        if let Err(error) = files.storage.remove(name) {
            files.report(&format!("A beaten record is still listed: {error:#}."));
        }
    }
    Ok(Imported { added: plan.additions.len(), offered: export.files.len(), left_out })
}

/// All that an import will change. It is worked out from one listing of the store, before anything is written.
struct ImportPlan<'a> {
    files: &'a Files,
    /// Each stored name, by the name that it has in an export.
    stored: BTreeMap<String, String>,
    /// The list and the identity of each replay that is stored or planned.
    replays: BTreeSet<(ReplayCategory, String)>,
    course_ids: BTreeSet<u64>,
    additions: Vec<(String, &'a [u8])>,
    /// Copies of the stored files that additions replace.
    set_aside: Vec<(String, Vec<u8>)>,
    beaten_records: Vec<String>,
}

impl<'a> ImportPlan<'a> {
    fn new(files: &'a Files) -> Result<Self> {
        let names = files.storage.list().context("nothing was imported")?;
        let own_courses = names.iter().filter(|name| name.starts_with(courses::PREFIX));
        Ok(Self {
            files,
            replays: insert_all(names.iter().filter_map(|name| replay_identity(name))),
            course_ids: insert_all(
                own_courses.filter_map(|name| files.read_text(name, courses::parse)).map(|design| design.id()),
            ),
            stored: insert_all(names.into_iter().map(|name| (portable_name(&name), name))),
            additions: Vec::new(),
            set_aside: Vec::new(),
            beaten_records: Vec::new(),
        })
    }

    /// On each ground that the export has a record for, one record stays. On a tie it is the player's.
    fn choose_records(&mut self, export: &'a Export) {
        let mut offered: BTreeMap<RecordKey, (Option<i64>, &ExportedFile)> = BTreeMap::new();
        for file in &export.files {
            if let ParsedFile::Record(RecordSummary { key, merit }) = file.kind
                && offered.get(&key).is_none_or(|(best, _)| merit > *best)
            {
                offered.insert(key, (merit, file));
            }
        }
        let mut held = self.held_records(export);
        for (key, (merit, file)) in offered {
            let mut rivals = held.remove(&key).unwrap_or_default();
            rivals.order_by(Ord::cmp);
            if rivals.last().is_some_and(|(best, _)| *best >= merit) {
                rivals.pop();
            } else {
                // A record is found by the ground in its name.
                let is_findable = replays::record_id_in(&file.name) == Some(key.record_id);
                let name = if is_findable && !self.stored.contains_key(&file.name) {
                    file.name.clone()
                } else {
                    ReplayCategory::Records.file_name(key.record_id, &file.bytes, 0)
                };
                self.additions.push((name, &file.bytes));
            }
            self.beaten_records.extend(rivals.into_iter().map(|(_, name)| name));
        }
    }

    /// The merit and the name of each stored record that may be on a ground that `export` has a record for.
    fn held_records(&self, export: &Export) -> BTreeMap<RecordKey, Vec<(Option<i64>, String)>> {
        let mut record_ids = BTreeSet::new();
        // A stored record that the export holds too has just been decoded, which is most of an import's work.
        let mut decoded: HashMap<&[u8], RecordSummary> = HashMap::new();
        for file in &export.files {
            if let ParsedFile::Record(summary) = file.kind {
                record_ids.insert(summary.key.record_id);
                decoded.insert(&file.bytes, summary);
            }
        }
        let summarise = |bytes: &[u8]| match decoded.get(bytes) {
            Some(&summary) => Ok(summary),
            None => Ok(RecordSummary::of(&replays::parse(bytes)?)),
        };
        let mut held: BTreeMap<RecordKey, Vec<_>> = BTreeMap::new();
        for name in self.stored.values().filter(|name| ReplayCategory::holding(name) == Some(ReplayCategory::Records)) {
            let may_compete = replays::record_id_in(name).is_none_or(|id| record_ids.contains(&id));
            if may_compete && let Some(RecordSummary { key, merit }) = self.files.read(name, summarise) {
                held.entry(key).or_default().push((merit, name.clone()));
            }
        }
        held
    }

    /// Decides on any file but a record.
    fn choose(&mut self, file: &'a ExportedFile) -> Result<()> {
        let is_new = match file.kind {
            ParsedFile::Record(_) => false,
            ParsedFile::Replay(_) => replay_identity(&file.name).is_none_or(|identity| self.replays.insert(identity)),
            ParsedFile::Course { id } => self.course_ids.insert(id),
            _ => true,
        };
        if !is_new {
            return Ok(());
        }
        let name = self.stored.get(&file.name).unwrap_or(&file.name).clone();
        let old = if self.stored.contains_key(&file.name) { self.files.storage.load(&name)? } else { None };
        let Some(old) = old else {
            self.additions.push((name, &file.bytes));
            return Ok(());
        };
        let old_coins = || wallet::parse(&self.files.storage.decode(&old)).ok();
        match file.kind {
            _ if old == file.bytes => {}
            // The first release named a course's file after its title, so two courses may have had one name.
            ParsedFile::Course { id } if courses::file_name(id) != name => {
                self.additions.push((courses::file_name(id), &file.bytes));
            }
            // A draft has gone on in two ways, and both are kept.
            ParsedFile::Draft => {
                let name = drafts::name_of_copy(&file.bytes);
                if !self.stored.contains_key(&name) {
                    self.additions.push((name, &file.bytes));
                }
            }
            // A count of coins only grows, so the larger holds the smaller.
            ParsedFile::Coins(coins) if old_coins().is_some() => {
                if old_coins() < Some(coins) {
                    self.additions.push((name, &file.bytes));
                }
            }
            _ => {
                self.set_aside.push((name_aside(&format!("replaced-{name}"), &old), old));
                self.additions.push((name, &file.bytes));
            }
        }
        Ok(())
    }

    /// The copies come first, so that no kill can leave a file replaced and its copy unwritten.
    fn write(&self) -> Result<()> {
        let copies = self.set_aside.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
        let additions = self.additions.iter().map(|(name, bytes)| (name.as_str(), *bytes));
        self.files.storage.save_all(&copies.chain(additions).collect::<Vec<_>>())
    }
}

fn replay_identity(name: &str) -> Option<(ReplayCategory, String)> {
    Some((ReplayCategory::holding(name)?, replays::identity_in(name)?.into()))
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.added == 1 { "was" } else { "were" };
        write!(f, "Imported: {} of its {} {verb} new.", self.added, counted(self.offered, "file"))?;
        if self.left_out > 0 {
            write!(f, " There was no room for its {}.", counted(self.left_out, "recent replay"))?;
        }
        Ok(())
    }
}
