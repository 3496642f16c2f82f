//! What `window.powderline.status()` tells tests and bug reports.

use crate::context::Context;
use crate::report::{CupLine, CupReport, RaceReport, kmh};
use crate::screen::{Activity, Screen};
use crate::screen_stack::ScreenStack;
use crate::session::RoomSession;
use powderline_net::{Heat, Member, Room};
use powderline_sim::rider::RiderMode;
use powderline_view::sketch::Sketch;
use powderline_view::{DrawStats, FrameContents, RaceView, hud, real};
use serde::Serialize;

const DEGREES_PER_TURN: f32 = 360.0;

/// Its fields are described in docs/commands.md.
#[derive(Debug, Serialize)]
pub struct Status {
    pub screen: &'static str,
    pub players: usize,
    pub tick: u32,
    pub speed_kmh: f64,
    pub result: Option<RaceReport>,
    /// The error, or else the latest message that is showing.
    pub message: Option<String>,
    pub invite: Option<String>,
    pub names: Vec<String>,
    /// These two are in the order of `names`.
    pub wins: Vec<usize>,
    pub ready: Vec<bool>,
    pub spectators: Vec<String>,
    pub host: Option<String>,
    pub locked: bool,
    pub countdown: Option<u8>,
    pub cup: Option<CupStatus>,
    /// Whether the rider in `seat` is somebody else's.
    pub watching: bool,
    pub paths: Vec<&'static str>,
    pub stalled_ticks: u32,
    pub riders: Vec<RiderStatus>,
    pub seat: usize,
    /// How far down each ghost is, and the avalanche.
    pub ghosts: Vec<f32>,
    pub avalanche: Option<f32>,
    /// Those that have been banked.
    pub coins: u32,
    /// All the text that the last frame set.
    pub text: Vec<String>,
    pub quality: &'static str,
    #[serde(flatten)]
    pub stats: DrawStats,
    /// Each button's label and its middle, in device pixels.
    pub buttons: Vec<(String, f32, f32)>,
    /// In the editor, likewise each knob, and the middle of each section that is in the picture.
    pub grips: Vec<(String, f32, f32)>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct CupStatus {
    pub races: usize,
    pub ridden: usize,
    pub table: Vec<CupLine>,
}

#[derive(Debug, Serialize)]
pub struct RiderStatus {
    pub x: f32,
    pub z: f32,
    pub course_deg: f32,
    pub steer: i32,
    pub airborne: bool,
    pub absent: bool,
    /// In the run's own coordinates, and the angle from its way forward.
    pub progress: f32,
    pub offset: f32,
    pub astray_deg: f32,
    pub look: String,
}

impl Status {
    pub(crate) fn new(
        stack: &ScreenStack,
        context: &Context,
        picture: &FrameContents,
        text: Vec<String>,
        stats: DrawStats,
    ) -> Self {
        let error = stack.top().error();
        let view = &picture.race;
        // The bots behind a menu are scenery, and are not told of.
        let race = stack.scene().map(|_| view.race());
        let session = stack.screens().find_map(Screen::room_session);
        let room = session.and_then(RoomSession::room);
        let members = room.map(Room::members).unwrap_or_default();
        let name = |member: &Member| member.presence.profile.name.to_string();
        let rides_alone =
            stack.screens().any(|screen| matches!(screen.activity(), Some(Activity::Race | Activity::Results)));
        let solo_result = stack.screens().find_map(|screen| screen.scene(false)?.result);
        Self {
            screen: match stack.activity() {
                _ if error.is_some() => "error",
                None => "menu",
                Some(Activity::Lobby) => "lobby",
                Some(Activity::Race) => "race",
                Some(Activity::Results) => "results",
                Some(Activity::Replay) => "replay",
            },
            players: if session.is_some() { members.len() } else { rides_alone.into() },
            tick: race.map_or(0, |race| race.tick()),
            speed_kmh: race.map_or(0.0, |race| kmh(race.riders()[view.focus].speed())),
            result: session
                .and_then(RoomSession::report)
                .or(solo_result.map(|(setup, race)| RaceReport::new(setup, race))),
            message: error.map(String::from).or(picture.messages.last().cloned()),
            invite: session.map(RoomSession::invite).filter(|invite| !invite.queue).map(|invite| invite.link()),
            names: members.iter().map(name).collect(),
            wins: members.iter().map(|member| member.wins).collect(),
            ready: members.iter().map(|member| member.presence.ready).collect(),
            spectators: members.iter().filter(|member| member.presence.spectating).map(name).collect(),
            host: members.iter().find(|member| member.is_host).map(name),
            locked: room.is_some_and(Room::is_locked),
            countdown: room.and_then(Room::countdown),
            cup: room.and_then(Room::cup).map(|progress| CupStatus {
                races: progress.cup.events.len(),
                ridden: progress.rounds_ridden,
                table: CupReport::new(&progress).cup,
            }),
            watching: picture.hud.as_ref().is_some_and(|hud| hud.watching.is_some()),
            paths: session.map(RoomSession::paths).unwrap_or_default().into_values().collect(),
            stalled_ticks: session.and_then(RoomSession::heat).map_or(0, Heat::stalled_ticks),
            riders: (0..race.map_or(0, |race| race.riders().len())).map(|seat| RiderStatus::new(view, seat)).collect(),
            seat: view.focus,
            ghosts: view.ghosts.iter().map(|ghost| real(ghost.progress)).collect(),
            avalanche: race.and_then(|race| race.avalanche()).map(real),
            coins: context.store.wallet.coins(),
            text,
            quality: picture.quality.name(),
            stats,
            buttons: buttons(picture),
            grips: picture.sketch.as_ref().map(grips).unwrap_or_default(),
        }
    }
}

impl RiderStatus {
    fn new(view: &RaceView, seat: usize) -> Self {
        let rider = &view.race().riders()[seat];
        let run = &view.race().runs()[seat];
        let track = view.ground.track(rider.position.level());
        Self {
            x: real(rider.position.x),
            z: real(rider.position.z),
            course_deg: real(rider.course) * DEGREES_PER_TURN,
            steer: rider.held.steer_steps(),
            airborne: rider.mode() == RiderMode::Air,
            absent: run.is_absent(),
            progress: real(run.progress),
            offset: real(track.offset),
            astray_deg: real((rider.course - track.forward).wrapped()) * DEGREES_PER_TURN,
            look: view.riders[seat].look.to_string(),
        }
    }
}

fn buttons(picture: &FrameContents) -> Vec<(String, f32, f32)> {
    let mut labelled = Vec::new();
    if let Some(menu) = &picture.menu {
        labelled.extend(menu.targets(&picture.viewport).into_iter().map(|target| (target.label, target.rect)));
    }
    if let Some(info) = &picture.hud {
        let buttons = hud::buttons(&picture.viewport, info).labelled();
        labelled.extend(buttons.into_iter().map(|(label, rect)| (label.into(), rect)));
    }
    labelled.into_iter().map(|(label, rect)| (label, rect.at(0.5, 0.5).x, rect.at(0.5, 0.5).y)).collect()
}

fn grips(sketch: &Sketch) -> Vec<(String, f32, f32)> {
    let mut grips: Vec<_> = sketch.labelled_knobs().into_iter().map(|(label, at)| (label.into(), at.x, at.y)).collect();
    for section in 0..sketch.draft.sections.len() {
        let span = sketch.span(section);
        let middle = sketch.point_of(span.start.midpoint(span.end), 0.0);
        grips.extend(middle.map(|at| (format!("Section {}", section + 1), at.x, at.y)));
    }
    grips
}
