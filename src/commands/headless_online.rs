//! `powderline join --headless` and `host --headless`: one online race with no window, in real time.

use super::flags::VisitFlags;
use super::output::{print_report, print_troubles};
use anyhow::{Context, Result};
use powderline_app::ground_id;
use powderline_app::session::RoomSession;
use powderline_app::store::{Files, Store};
use powderline_app::text::printable;
use powderline_net::{Profile, RoomSettings};
use powderline_platform::files::{self, FileStorage};
use powderline_platform::link::RealNetwork;
use powderline_platform::{random_u64, system};
use powderline_ports::Invite;
use powderline_sim::{GroundSpec, Input};
use std::time::Duration;

/// After the finish it stays for this long at most, for the others to confirm it too.
const LINGER_SECONDS: f64 = 3.0;
/// It then stays for this long, since the others still need to hear that it has seen the result confirmed.
const FAREWELL_SECONDS: f64 = 0.3;
const UPDATE_GAP: Duration = Duration::from_millis(4);

pub fn run(invite: Invite, visit: &VisitFlags) -> Result<()> {
    let mut session = open_session(invite, visit)?;
    let input = if visit.window.autopilot { Input::AUTOPILOT } else { Input::NONE };
    while session.room().is_none() {
        update(&mut session, input)?;
    }
    eprintln!("In room {}; the race starts when {} players are in and ready.", session.invite().code, visit.players);

    let mut ended_at = None;
    let mut replay = None;
    let report = loop {
        update(&mut session, input)?;
        if let Some(room) = session.room_mut().filter(|room| room.heat().is_none()) {
            room.set_ready(room.members().len() >= usize::from(visit.players));
        }
        if visit.record.is_some() {
            replay = session.take_replay().or(replay);
        }
        let Some(report) = session.report() else { continue };
        let is_done = !session.is_needed() && replay.is_some() == visit.record.is_some();
        if is_done || system::now() - *ended_at.get_or_insert_with(system::now) > LINGER_SECONDS {
            break report;
        }
    };
    let leaves_at = system::now() + FAREWELL_SECONDS;
    while system::now() < leaves_at {
        update(&mut session, input)?;
    }

    if let Some(desync) = session.desync_report() {
        match files::hand_over("powderline-desync.txt", desync.as_bytes()) {
            Ok(place) => eprintln!("The report is in {place}. Please attach it to a bug."),
            Err(error) => eprintln!("The report was not saved: {error:#}."),
        }
    }
    print_report(&report, visit.json)?;
    let Some(file) = &visit.record else { return Ok(()) };
    let replay = replay.context("there is no replay: nobody who had the whole race is still in the room")??;
    files::write(file, &replay.to_bytes())
}

fn open_session(invite: Invite, visit: &VisitFlags) -> Result<RoomSession> {
    let setup = visit.ground.race_setup()?;
    let store = Store::open(Files::new(Box::new(FileStorage)), &mut random_u64);
    print_troubles(&store.files);
    let settings = store.settings;
    let profile = Profile { look: settings.look, name: settings.name, autopilot: visit.window.autopilot };
    let room_settings = RoomSettings {
        seed: setup.seed,
        word: setup.word,
        ground: ground_id(&setup.ground),
        length: visit.ground.length.unwrap_or_default(),
        ..RoomSettings::default()
    };
    let course = if let GroundSpec::Course(design) = setup.ground { Some(design) } else { None };
    Ok(RoomSession::open(&mut RealNetwork, invite, settings.hide_address, profile, room_settings, course))
}

fn update(session: &mut RoomSession, input: Input) -> Result<()> {
    std::thread::sleep(UPDATE_GAP);
    for message in session.advance(system::now(), false, &mut || input)? {
        eprintln!("{}", printable(&message));
    }
    if session.heat().is_none() { session.ensure_up_to_date() } else { Ok(()) }
}
