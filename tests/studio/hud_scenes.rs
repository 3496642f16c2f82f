//! The HUD with a field of sixteen, in each kind of race, and the trail maps of some rides.

use crate::scene::LEAD_IN;
use crate::screenshot;
use crate::take::Take;
use anyhow::Result;
use powderline_sim::tuning::{COUNTDOWN_TICKS, ticks};
use powderline_sim::{GroundSpec, Length, MAX_RIDERS, Pilot, RaceSetup, Rules, Seed};
use powderline_view::hud::{Emote, HudInfo, ShownEmote, Watching};
use powderline_view::ui::{Anchor, Menu, MenuRow, TrailMap};
use powderline_view::{FrameContents, Quality, Renderer};
use std::path::Path;

/// One moment of a race, seen from a seat in the thick of it.
pub struct HudScene {
    pub name: &'static str,
    ground: GroundSpec,
    rules: Rules,
    tick: u32,
    /// Adds what the app would tell the HUD.
    tell: fn(&mut HudInfo),
}

pub fn all() -> Vec<HudScene> {
    let mountain = GroundSpec::Mountain(Length::default());
    let close = Rules::RACE.with_close_racing(true);
    let scene = |name, ground: &GroundSpec, rules, seconds: u32, tell| {
        let tick = COUNTDOWN_TICKS + seconds * ticks(1000);
        HudScene { name, ground: ground.clone(), rules, tick, tell }
    };
    vec![
        HudScene { tick: LEAD_IN + 5, ..scene("hud-start", &mountain, close, 0, teach) },
        scene("hud-pack", &mountain, close, 9, teach),
        scene("hud-room", &mountain, close, 33, in_a_room),
        scene("hud-spectator", &mountain, close, 52, watch),
        scene("hud-knockout", &GroundSpec::WHOLE_MOUNTAIN, Rules::KNOCKOUT, 42, |_| {}),
        scene("hud-tricks", &GroundSpec::Park, Rules::TRICK_CONTEST, 26, |_| {}),
        scene("hud-derby", &GroundSpec::Derby, Rules::DERBY, 18, |_| {}),
    ]
}

impl HudScene {
    pub async fn shoot(&self, renderer: &mut Renderer, folder: &Path) -> Result<Vec<String>> {
        let field = RaceSetup::new(Seed(1), self.ground.clone(), self.rules).with_bots(4, Pilot::Medium);
        let setup = field.with_bots(6, Pilot::Hard).with_bots(MAX_RIDERS as u8, Pilot::Reckless);
        let mut take = Take::new(setup, None);
        take.quality = Quality::Low;
        take.roll(renderer, self.tick);
        let mut picture = take.picture();
        if let Some(info) = &mut picture.hud {
            (self.tell)(info);
        }
        renderer.draw(&picture, 0.0);
        screenshot::take(renderer, folder, self.name, false).await
    }
}

/// The names of the trail maps' shots, and what each is of.
pub fn maps() -> [(&'static str, Seed, GroundSpec); 6] {
    let mountain = GroundSpec::Mountain(Length::default());
    [
        ("map-1", Seed(1), mountain.clone()),
        ("map-2", Seed(2), mountain.clone()),
        ("map-3", Seed(3), mountain.clone()),
        ("map-long", Seed(5), GroundSpec::Mountain(Length::CHOICES[2])),
        ("map-park", Seed(4), GroundSpec::Park),
        ("map-derby", Seed(6), GroundSpec::Derby),
    ]
}

/// Draws the map of a reckless bot's whole ride.
pub fn draw_map(renderer: &mut Renderer, seed: Seed, ground: GroundSpec) {
    let setup = RaceSetup::new(seed, ground.clone(), ground.race_rules()).with_bots(1, Pilot::Reckless);
    let mut take = Take::new(setup, None);
    take.quality = Quality::Low;
    while !take.race().is_over() {
        take.roll(renderer, 1);
    }
    let rows =
        vec![MenuRow::Heading("Trail map".into()), MenuRow::TrailMap(TrailMap { seed, ground, ride_of: Some(0) })];
    let menu = Some(Menu { columns: vec![rows], anchor: Anchor::Middle, back: None });
    renderer.draw(&FrameContents { menu, hud: None, ..take.picture() }, 0.0);
}

fn teach(info: &mut HudInfo) {
    info.hint = Some("Off a lip, steer to spin. Tricks in real air fill the boost meter.".into());
}

fn in_a_room(info: &mut HudInfo) {
    let shown = |emote, seat, name: &str| ShownEmote { emote, seat, name: name.into(), age_seconds: 1.0 };
    info.can_restart = false;
    info.can_emote = true;
    info.link = Some((3, "42 ms".into()));
    info.emotes = vec![shown(Emote::Cheer, None, "Icy Owl"), shown(Emote::Horn, Some(0), "Cinder")];
}

fn watch(info: &mut HudInfo) {
    in_a_room(info);
    info.watching = Some(Watching { is_broadcast: true });
}
