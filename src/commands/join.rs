//! `powderline join --headless`: one online race with no window, in real time.

use super::{Visit, print_report};
use crate::app::online::{Clock, Online};
use crate::app::store::settings::Store;
use crate::platform::link::{Invite, Privacy};
use crate::platform::{files, system};
use anyhow::{Context, Result};
use powderline_net::Profile;
use powderline_sim::Input;
use std::time::Duration;

/// After the finish it stays for this many seconds at most, for the others to confirm it too.
const LINGER: f64 = 3.0;

pub fn run(invite: Invite, visit: &Visit) -> Result<()> {
    let settings = Store::open().0.settings;
    let profile = Profile { look: settings.look, name: settings.name, autopilot: visit.window.autopilot };
    let (plan, design) = visit.course.plan()?;
    let input = if profile.autopilot { Input::AUTOPILOT } else { Input::NONE };
    let (mut online, mut clock) = (Online::open(invite, Privacy::Open, profile, plan), Clock::new(system::now()));
    online.bring(design);
    let (mut ended_at, mut seated, mut replay) = (None, false, None);
    loop {
        let now = system::now();
        online.advance(now, &mut clock, || input)?.1.iter().for_each(|message| eprintln!("{message}"));
        let lobby = online.lobby();
        if lobby.plan.is_some() && !std::mem::replace(&mut seated, true) {
            eprintln!(
                "In room {}; the race starts when {} players are in and ready.",
                lobby.invite.code, visit.players
            );
        }
        if online.heat().is_none() && lobby.is_ready != (lobby.members.len() >= usize::from(visit.players)) {
            online.toggle_ready();
        }
        replay = visit.record.as_ref().and_then(|_| online.take_replay()).or(replay);
        let done = !online.is_needed() && replay.is_some() == visit.record.is_some();
        if let Some(report) = online.report().filter(|_| now - *ended_at.get_or_insert(now) > LINGER || done) {
            // The others still need to hear that we have seen it confirmed.
            while system::now() - now < 0.3 {
                std::thread::sleep(Duration::from_millis(10));
                online.advance(system::now(), &mut clock, || input)?;
            }
            lobby.has_report.then(|| eprintln!("{}", online.hand_over_report()));
            print_report(&report, visit.json)?;
            let Some(file) = &visit.record else { return Ok(()) };
            let replay = replay.context("there is no replay: nobody who had the whole race is still in the room")??;
            return files::write(file, &replay.to_bytes());
        }
        std::thread::sleep(Duration::from_millis(4));
    }
}
