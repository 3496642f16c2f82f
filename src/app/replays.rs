//! What the game does with replays: keeps them, lists them, opens them and sends them on.

use super::governor::Governor;
use super::offer::{self, Offer};
use super::screens::{Field, Page};
use super::store::archive;
use super::store::settings::{Settings, Store};
use super::store::shelf::Row;
use super::viewer::Viewer;
use super::{App, Play, mode};
use crate::platform::link::Site;
use crate::platform::{OpenedFile, files, system};
use anyhow::{Context, Result};
use powderline_net::RoomSettings;
use powderline_sim::replay::{Replay, ReplayError};
use std::rc::Rc;

/// Replays on one page of the list.
const PAGE: usize = 6;

/// What can be asked about replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filing {
    Show(Row),
    Turn(i8),
    /// Opens a line of the list.
    Pick(u8),
    /// Opens the race that has just been ridden.
    Review,
    OpenFile,
    Export,
    Import,
    Watch,
    Race,
    Challenge,
    SaveFile,
    Keep,
    Delete,
}

/// A replay, and its name if it is on the shelf.
#[derive(Clone)]
pub struct Held {
    pub replay: Rc<Replay>,
    pub name: Option<String>,
}

/// A replay whose page is open, and what checking it has found wrong.
pub type Opened = (Held, Option<ReplayError>);

/// One page of one row of the shelf.
pub struct Listing {
    pub row: Row,
    /// Counted from 0, and how many there are.
    pub page: (usize, usize),
    pub lines: Vec<Held>,
}

impl Default for Listing {
    fn default() -> Self {
        Self { row: Row::Recent, page: (0, 0), lines: Vec::new() }
    }
}

impl App {
    pub(super) fn file(&mut self, action: Filing) -> Result<()> {
        let held = if self.pages.contains(&Page::Replay) {
            self.opened.clone().map(|(held, _)| held)
        } else {
            self.last.clone()
        };
        let held = || held.clone().context("there is no replay");
        match action {
            Filing::Show(row) => self.list(row, 0),
            Filing::Turn(step) => self.list(self.listing.row, self.listing.page.0 as isize + isize::from(step)),
            Filing::Pick(line) => self.open_replay(self.listing.lines.get(usize::from(line)).cloned()),
            Filing::Review => self.open_replay(self.last.clone()),
            Filing::OpenFile if system::IS_BROWSER => files::pick(),
            Filing::OpenFile => {
                self.pages.extend((self.pages.last() != Some(&Page::Replays)).then_some(Page::Open));
                self.begin_editing(Field::Link);
            }
            Filing::Export => {
                let (bytes, count) = archive::export()?;
                let place = files::hand_over(&format!("powderline-{}.json", mode::today()), &bytes)?;
                self.toast(format!("All {count} of your files are exported to {place}."));
            }
            Filing::Import => self.import()?,
            Filing::Watch => {
                self.viewer = Some(Viewer::new((*held()?.replay).clone(), std::mem::take(&mut self.pages)))
            }
            Filing::Race => self.ride_against(held()?.replay),
            Filing::Challenge => self.challenge(&held()?.replay)?,
            Filing::SaveFile => {
                let place = save_file(&held()?.replay)?;
                self.toast(format!("The replay is in {place}."));
            }
            Filing::Keep => {
                let name = self.shelf.put(Row::Kept, &held()?.replay)?;
                self.opened.iter_mut().for_each(|(held, _)| held.name = Some(name.clone()));
                self.toast("It is under Kept, until you delete it.".into());
            }
            Filing::Delete => {
                files::remove(&held()?.name.context("it is not stored")?)?;
                self.pages.retain(|page| ![Page::Replay, Page::Delete].contains(page));
                self.list(self.listing.row, self.listing.page.0 as isize);
            }
        }
        Ok(())
    }

    /// Keeps the replay of a race that has just ended, and any record that it has set.
    pub(super) fn keep_replay(&mut self, replay: Result<Replay, ReplayError>) {
        let replay = replay.map(Rc::new);
        self.last = replay.clone().ok().map(|replay| Held { replay, name: None });
        let sets_records =
            matches!(self.play, Play::Solo(_)) && self.targets.as_ref().is_some_and(|targets| targets.counts);
        let kept = replay.map_err(anyhow::Error::from).and_then(|replay| {
            // The record first: if there is room for only one of the two, it matters more.
            sets_records.then(|| self.shelf.offer_record(&replay)).transpose()?;
            self.shelf.put(Row::Recent, &replay)
        });
        kept.err().into_iter().for_each(|error| self.toast(format!("This run was not kept: {error:#}.")));
    }

    /// Takes a file or a link, and shows what it is.
    pub(super) fn take_given(&mut self, given: &OpenedFile) -> Result<()> {
        Offer::read(given).map(|offer| self.take_offer(offer))
    }

    pub(super) fn take_offer(&mut self, offer: Offer) {
        self.close_viewer();
        self.editing = None;
        self.pages.retain(|page| *page == Page::Replays);
        match offer {
            Offer::Run { replay, page } => {
                page.into_iter().for_each(|page| self.remember_site(&Site::new(&page, None)));
                self.plan.seed = replay.setup.seed;
                // Reading the offer has checked it.
                self.opened = Some((Held { replay: replay.into(), name: None }, None));
                self.pages.push(Page::Replay);
            }
            Offer::Course(design, text) => self.take_course(design, &text),
            Offer::Archive(archive) => {
                self.archive = Some(archive);
                self.pages.push(Page::Import);
            }
        }
    }

    pub(super) fn list(&mut self, row: Row, page: isize) {
        let names = self.shelf.names(row);
        let pages = names.len().div_ceil(PAGE);
        let page = page.rem_euclid(pages.max(1) as isize) as usize;
        let held = |name: &String| {
            self.shelf.replay(name).map(|replay| Held { replay: replay.into(), name: Some(name.clone()) })
        };
        let lines = names.iter().skip(page * PAGE).take(PAGE).filter_map(held).collect();
        self.listing = Listing { row, page: (page, pages), lines };
    }

    pub(super) fn close_viewer(&mut self) {
        self.viewer.take().into_iter().for_each(|viewer| self.pages = viewer.pages);
    }

    /// A desktop is served by no page, so its challenges open on the one that it last had a link from.
    pub(super) fn remember_site(&mut self, home: &Site) {
        if !system::IS_BROWSER && !home.is_local() {
            self.store.settings.site = Some(home.page().into());
        }
    }

    fn open_replay(&mut self, held: Option<Held>) {
        self.pages.extend(held.as_ref().map(|_| Page::Replay));
        self.opened = held.map(|held| (held.clone(), held.replay.check().err()));
    }

    fn challenge(&mut self, replay: &Replay) -> Result<()> {
        let own_page = self.home.as_ref().filter(|_| system::IS_BROWSER).map(Site::page);
        let page = own_page.or(self.store.settings.site.as_deref());
        // Under other rules its inputs would give the friend no ghost, and its traces are only in a file.
        let message = match offer::challenge_link(page, replay).filter(|_| replay.is_current()) {
            Some(link) if page.is_some() => {
                system::share(&link);
                "The link is copied. Whoever opens it races this ghost.".into()
            }
            Some(link) => {
                system::copy(&link);
                "The challenge is copied. A friend pastes it under Replays, in any Powderline.".into()
            }
            None => format!("This run does not fit a link, so it is a file in {}. Send that.", save_file(replay)?),
        };
        self.toast(message);
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        self.pages.pop();
        let archive = self.archive.take().context("there is nothing to import")?;
        let added = archive.import();
        // Even an import that has failed may have brought the settings.
        self.store = Store::open().0;
        let Settings { look, mode, quality, length, bots, level, .. } = self.store.settings;
        (self.mode, self.governor, self.plan) =
            (mode, Governor::new(quality), RoomSettings { length, bots, level, ..self.plan.clone() });
        self.attract.dress(look);
        self.courses.reload(&mut self.shelf.troubles);
        self.list(self.listing.row, 0);
        self.toast(format!("Imported: {} of its {} files were new.", added?, archive.count()));
        Ok(())
    }
}

fn save_file(replay: &Replay) -> Result<String> {
    files::hand_over(&format!("powderline-{:08x}.powder", replay.hash as u32), &replay.to_bytes())
}
