//! What `window.powderline.status()` tells tests and bug reports.

use super::report::{Report, kmh};
use super::screens::Page;
use super::{App, Play, Screen};
use crate::view::{DrawStats, real};
use powderline_sim::RiderSetup;
use powderline_sim::{Look, Run};
use serde::Serialize;

#[derive(Serialize)]
pub struct Status {
    screen: &'static str,
    players: usize,
    tick: u32,
    speed_kmh: f64,
    result: Option<Report>,
    /// The error, or else the message that is showing.
    message: Option<String>,
    invite: Option<String>,
    names: Vec<String>,
    paths: Vec<&'static str>,
    stalled_ticks: u32,
    riders: Vec<Rider>,
    seat: usize,
    /// How far down each ghost is, and the avalanche.
    ghosts: Vec<f32>,
    avalanche: Option<f32>,
    /// Those that have been banked.
    coins: u32,
    /// All the text that the last frame set.
    text: Vec<String>,
    quality: &'static str,
    /// What the last frame drew.
    #[serde(flatten)]
    tally: DrawStats,
    /// Each button's label and its middle, in device pixels.
    buttons: Vec<(String, f32, f32)>,
}

#[derive(Serialize)]
struct Rider {
    x: f32,
    z: f32,
    course_deg: f32,
    steer: i32,
    airborne: bool,
    absent: bool,
    /// In the run's own coordinates, and the angle from its way forward.
    progress: f32,
    offset: f32,
    astray_deg: f32,
    look: Look,
}

impl App {
    pub fn status(&self) -> Status {
        let (stage, failed) = (self.stage(), self.pages.last() == Some(&Page::Error));
        let race = matches!(self.screen(), Screen::Race | Screen::Results | Screen::Replay).then(|| stage.race());
        let online = if let Play::Online(online) = &self.play { Some(online) } else { None };
        let lobby = online.map(|online| online.lobby());
        let rider = |((rider, run), entry): ((&powderline_sim::Rider, &Run), &RiderSetup)| Rider {
            x: real(rider.position.x),
            z: real(rider.position.z),
            course_deg: real(rider.course) * 360.0,
            steer: rider.held.steer_steps(),
            airborne: rider.mode() == powderline_sim::rider::RiderMode::Air,
            absent: run.is_absent(),
            progress: real(run.progress),
            offset: real(stage.ground.track(rider.position.level()).offset),
            astray_deg: real((rider.course - stage.ground.track(rider.position.level()).forward).wrapped()) * 360.0,
            look: entry.look,
        };
        let hud = [
            ("Pause", self.hud_buttons.pause),
            ("Restart", self.hud_buttons.restart),
            ("Boost", self.hud_buttons.boost),
        ]
        .map(|(label, rect)| (label.to_string(), rect.unwrap_or_default()));
        Status {
            screen: match self.screen() {
                _ if failed => "error",
                Screen::Title => "menu",
                Screen::Lobby => "lobby",
                Screen::Race => "race",
                Screen::Results => "results",
                Screen::Replay => "replay",
            },
            players: lobby
                .as_ref()
                .map_or(usize::from(matches!(self.play, Play::Solo(_))), |lobby| lobby.members.len()),
            tick: race.map_or(0, |race| race.tick()),
            speed_kmh: race.map_or(0.0, |race| kmh(race.riders()[stage.focus].speed())),
            result: match &self.play {
                Play::Nothing => None,
                Play::Solo(solo) => solo
                    .result()
                    .map(|race| Report::new(race, stage.riders.iter().map(|character| character.name.as_str()), None)),
                Play::Online(online) => online.report(),
            },
            message: if failed {
                Some(self.error.clone())
            } else {
                self.toasts.last().map(|(message, _)| message.clone())
            },
            invite: lobby.as_ref().filter(|lobby| !lobby.invite.queue).map(|lobby| lobby.invite.link()),
            names: lobby
                .iter()
                .flat_map(|lobby| &lobby.members)
                .map(|member| member.presence.profile.name.to_string())
                .collect(),
            paths: lobby.iter().flat_map(|lobby| lobby.paths.values().copied()).collect(),
            stalled_ticks: online.and_then(|online| online.heat()).map_or(0, |heat| heat.stalled_ticks()),
            riders: race
                .iter()
                .flat_map(|race| race.riders().iter().zip(race.runs()).zip(stage.riders))
                .map(rider)
                .collect(),
            seat: stage.focus,
            ghosts: stage.ghosts.iter().map(|ghost| real(ghost.progress)).collect(),
            avalanche: race.and_then(|race| race.avalanche()).map(real),
            coins: self.wallet.coins(),
            text: self.text.clone(),
            tally: self.tally,
            quality: self.governor.choice().0.name(),
            buttons: self
                .menu_buttons
                .iter()
                .chain(&hud)
                .filter(|(_, rect)| rect.size().x > 0.0)
                .map(|(label, rect)| (label.clone(), rect.at(0.5, 0.5).x, rect.at(0.5, 0.5).y))
                .collect(),
        }
    }
}
