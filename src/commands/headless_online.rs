//! `powderline join --headless` and `host --headless`: one online race, or a whole cup, with no window, in real time.

use super::flags::VisitFlags;
use super::output::{print_cup, print_report, print_troubles};
use anyhow::{Context, Result, ensure};
use powderline_app::cup_mix::stages;
use powderline_app::ground_id;
use powderline_app::report::CupReport;
use powderline_app::session::{RoomEntry, RoomSession};
use powderline_app::store::{Files, Store};
use powderline_app::text::printable;
use powderline_net::{CupProgress, Profile, Room, RoomSettings, rider_count};
use powderline_platform::files::{self, FileStorage};
use powderline_platform::link::RealNetwork;
use powderline_platform::{random_u64, system};
use powderline_ports::{InternetAccess, Invite};
use powderline_sim::replay::{Replay, ReplayError};
use powderline_sim::{GroundSpec, Input};
use std::sync::Arc;
use std::time::Duration;

/// After the last finish it stays for this long at most, for the others to confirm it too.
const LINGER_SECONDS: f64 = 3.0;
/// It then stays for this long, since the others still need to hear that it has seen the result confirmed.
const FAREWELL_SECONDS: f64 = 0.3;
/// After each race of a cup it waits for this long, in which spectators and latecomers catch up with the table.
const INTERVAL_SECONDS: f64 = 2.0;
/// The results of a cup's earlier races are waited for for this long after its end.
const TABLE_PATIENCE_SECONDS: f64 = 10.0;
const UPDATE_GAP: Duration = Duration::from_millis(4);

struct Visit<'a> {
    flags: &'a VisitFlags,
    session: RoomSession,
    /// The id of the last race whose result was printed, and when that was.
    printed: Option<(u32, f64)>,
    /// The id of the cup that has been seen under way. The visit lasts as long as it does.
    cup_id: Option<u32>,
    /// That of the last race, if it is to be recorded.
    replay: Option<Result<Replay, ReplayError>>,
}

pub fn run(invite: Invite, flags: &VisitFlags) -> Result<()> {
    let mut visit = Visit { flags, session: open_session(invite, flags)?, printed: None, cup_id: None, replay: None };
    while visit.session.room().is_none() {
        visit.update()?;
    }
    eprintln!(
        "In room {}; the race starts when {} players are in and ready.",
        visit.session.invite().code,
        flags.players
    );
    while !visit.is_over() {
        visit.ready_up();
        visit.update()?;
        visit.print_result()?;
    }

    let cup = visit.final_table()?;
    visit
        .wait(LINGER_SECONDS, |visit| !visit.session.is_needed() && visit.replay.is_some() == flags.record.is_some())?;
    visit.wait(if cup.is_some() { INTERVAL_SECONDS } else { FAREWELL_SECONDS }, |_| false)?;
    if let Some(desync) = visit.session.desync_report() {
        match files::hand_over("powderline-desync.txt", desync.as_bytes()) {
            Ok(place) => eprintln!("The report is in {place}. Please attach it to a bug."),
            Err(error) => eprintln!("The report was not saved: {error:#}."),
        }
    }
    match &cup {
        Some(report) => print_cup(report, flags.json)?,
        None if flags.cup.is_some() => eprintln!("There was no cup: only the first in a room can begin one."),
        None => {}
    }
    let Some(file) = &flags.record else { return Ok(()) };
    let replay = visit.replay.context("there is no replay: nobody who had the whole race is still in the room")??;
    files::write(file, &replay.to_bytes())
}

impl Visit<'_> {
    /// The cup that the visit has been part of, unless the host has put it away.
    fn cup(&self) -> Option<CupProgress<'_>> {
        self.session.room()?.cup().filter(|progress| Some(progress.cup.id) == self.cup_id)
    }

    /// Whether the cup has ended or, where there is none, a race has.
    fn is_over(&self) -> bool {
        match self.cup() {
            Some(progress) => progress.is_over() && !self.session.is_race_on(),
            None => self.printed.is_some(),
        }
    }

    /// Only the first race waits for a count of riders, since any of them may leave a cup.
    fn ready_up(&mut self) {
        let is_rested = self.printed.is_none_or(|(_, time)| system::now() - time > INTERVAL_SECONDS);
        let has_printed_last_race = !self.has_result_to_print();
        let Some(room) = self.session.room_mut() else { return };
        let cup = room.cup().filter(|progress| !progress.is_over());
        let has_begun = cup.as_ref().is_some_and(|progress| progress.rounds_ridden > 0);
        self.cup_id = cup.map(|progress| progress.cup.id).or(self.cup_id);
        let riders = rider_count(&room.members());
        let has_riders = has_begun || riders >= usize::from(self.flags.players);
        room.set_ready(has_riders && is_rested && has_printed_last_race);
    }

    /// A rider who came too late for a race waits for their own.
    fn has_result_to_print(&self) -> bool {
        let is_ours = self.flags.spectate || self.session.own_seat().is_some();
        let is_new = self.session.heat().map(|heat| heat.start().id) != self.printed.map(|(id, _)| id);
        is_ours && is_new && self.session.room().and_then(Room::outcome).is_some()
    }

    fn print_result(&mut self) -> Result<()> {
        if self.has_result_to_print()
            && let Some((report, heat)) = self.session.report().zip(self.session.heat())
        {
            self.printed = Some((heat.start().id, system::now()));
            print_report(&report, self.flags.json)?;
        }
        Ok(())
    }

    /// That of the cup which the visit has seen end, if it has.
    fn final_table(&mut self) -> Result<Option<CupReport>> {
        let is_whole = |visit: &Self| visit.cup().is_none_or(|progress| progress.has_every_result());
        self.wait(TABLE_PATIENCE_SECONDS, is_whole)?;
        ensure!(is_whole(self), "there is no table: nobody who had every result of the cup is still in the room");
        Ok(self.cup().map(|progress| CupReport::new(&progress)))
    }

    fn wait(&mut self, seconds: f64, is_done: impl Fn(&Self) -> bool) -> Result<()> {
        let deadline = system::now() + seconds;
        while !is_done(self) && system::now() < deadline {
            self.update()?;
        }
        Ok(())
    }

    fn update(&mut self) -> Result<()> {
        std::thread::sleep(UPDATE_GAP);
        let input = if self.flags.window.autopilot { Input::AUTOPILOT } else { Input::NONE };
        for message in self.session.advance(system::now(), false, &mut || input)? {
            eprintln!("{}", printable(&message));
        }
        match self.session.take_internet_change() {
            Some(InternetAccess::Open(_)) => eprintln!("The link from outside is now {}", self.session.invite_link()),
            Some(InternetAccess::Failed(advice)) => eprintln!("The room is no longer open to the internet. {advice}"),
            _ => {}
        }
        if self.session.is_race_on() {
            self.replay = None;
            return Ok(());
        }
        if self.flags.record.is_some() && self.session.own_seat().is_some() {
            self.replay = self.session.take_replay().or(self.replay.take());
        }
        if self.session.heat().is_none() { self.session.ensure_up_to_date() } else { Ok(()) }
    }
}

fn open_session(invite: Invite, flags: &VisitFlags) -> Result<RoomSession> {
    let setup = flags.ground.race_setup()?;
    let store = Store::open(Files::new(Box::new(FileStorage)), &mut random_u64);
    print_troubles(&store.files);
    let stored = store.settings;
    let name = flags.name.clone().unwrap_or(stored.name);
    let settings = RoomSettings {
        seed: setup.seed,
        word: setup.word,
        ground: ground_id(&setup.ground),
        length: flags.ground.length.unwrap_or_default(),
        ..RoomSettings::default()
    };
    let mut courses: Vec<_> = stages().map(Arc::new).collect();
    if let GroundSpec::Course(design) = setup.ground {
        courses.push(design);
    }
    let entry = RoomEntry {
        profile: Profile { name, look: stored.look, autopilot: flags.window.autopilot },
        spectating: flags.spectate,
        cup: flags.cup_events(settings.seed, settings.ground),
        settings,
        courses,
        memories: Vec::new(),
    };
    Ok(RoomSession::open(&mut RealNetwork, invite, stored.hide_address, entry))
}
