//! Two seeded monkeys in one world, who press anything on whatever screen they are on.

use crate::*;
use glam::{IVec2, Vec2};
use powderline_app_tests::{DESKTOP_SCREEN, PHONE_SCREEN, SITE};
use powderline_ports::{Device, ElementEvent, KeyCode, UiInput};
use powderline_sim::Rng;
use powderline_sim::replay::Replay;
use powderline_view::ui::MenuRow;
use std::collections::{BTreeMap, BTreeSet};

const SEEDS: u64 = 20;
const STEPS_PER_SEED: u32 = 5000;
const KEYS: [KeyCode; 9] = {
    use KeyCode::*;
    [Escape, Enter, Space, T, P, H, M, J, F5]
};
/// The buttons that lead back, the one to try first first.
const WAYS_BACK: [&str; 10] = [
    "Edit",
    "Keep building",
    "Leave the race",
    "Skip the lesson",
    "Leave",
    "Back",
    "Done",
    "Cancel",
    "Back to the menu",
    "Pause",
];
/// Every screen, by its heading or by a text that only it has.
const SCREENS: [&str; 28] = [
    "Course editor",
    "Overhead",
    "Invite a friend",
    "Ride solo",
    "Outfit",
    "Export all",
    "Your run",
    "A challenge",
    "%",
    "Hide my address",
    "The usual keys",
    "On the snow",
    "Paused",
    "The race goes on",
    "Top speed",
    "Lobby",
    "Copy the invite link",
    "Find a rider",
    "Waiting for another rider",
    "Type the room's code",
    "Drop it on the window",
    "No luck",
    "Not copied",
    "Import?",
    "Delete it?",
    "Forget it?",
    "Replace it?",
    "Keep this look?",
];

struct Monkey {
    player: Player,
    rng: Rng,
}

#[test]
fn a_monkey_meets_no_panic_no_dead_end_and_loses_nothing_unasked() {
    let mut seen = BTreeSet::new();
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let world = World::with_screens_of([DESKTOP_SCREEN, PHONE_SCREEN][seed as usize % 2]);
        let mut monkeys = [
            Monkey { player: world.browser(launch()), rng: Rng::new(2 * seed) },
            Monkey { player: world.desktop(launch()), rng: Rng::new(2 * seed + 1) },
        ];
        for step in 0..STEPS_PER_SEED {
            let text = monkeys[step as usize % 2].step();
            seen.extend(SCREENS.into_iter().filter(|screen| text.contains(screen)));
        }
    }
    assert_eq!(seen, SCREENS.into(), "it has not been everywhere");
}

fn launch() -> Launch {
    Launch { length: "100".parse().ok(), ..short("trial") }
}

impl Monkey {
    /// Does one thing, checks what came of it, and gives the text of the screen that it has led to.
    fn step(&mut self) -> String {
        let storage = self.player.storage();
        let was_asked = self.is_asked();
        let before = storage.files();
        storage.take_lost();
        self.act();
        for name in storage.take_lost() {
            assert!(was_asked || is_no_loss(&name, &before, &storage.files()), "{name} was lost unasked");
        }
        // A replay whose HUD is hidden has no button, and any tap brings them back.
        if self.player.with_picture(|picture| picture.menu.is_none() && picture.hud.is_none()) {
            let anywhere = self.any_point();
            self.player.click(anywhere);
        }
        let text = self.player.text();
        assert!(self.is_at_title() || self.way_back().is_some(), "there is no way back from {text}");
        text
    }

    fn act(&mut self) {
        match self.rng.below(200) {
            0..120 => self.press_something(),
            120..140 => _ = self.player.key(KEYS[self.rng.below(KEYS.len() as u32) as usize]),
            140..155 => {
                let step = self.pick(&[IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y]);
                self.player.gesture(UiInput { step, ..UiInput::default() });
            }
            155..165 => {
                let text = self.any_text();
                self.player.type_text(&text).key(KeyCode::Enter);
            }
            165..173 => {
                let file = self.any_file();
                self.player.drop_file(file);
            }
            173..179 => {
                let input = self.pick(&[TUCK, WELL, WELL, BRAKE, Input::NONE.steering(7)]);
                self.player.hold(input).wait_seconds(if self.player.status().screen == "race" { 16 } else { 1 });
            }
            179..187 => {
                let [from, to] = [(); 2].map(|()| self.any_point());
                self.player.gesture(UiInput { click: Some(from), drag: Some((from, to)), ..UiInput::default() });
            }
            187..191 => self.change_the_host(),
            191..194 => _ = self.player.reload(Launch { length: launch().length, ..joining(&shared_room()) }),
            194 => _ = self.player.reload(launch()),
            _ => self.go_back_to_the_title(),
        }
    }

    fn press_something(&mut self) {
        let buttons = self.player.buttons();
        if !buttons.is_empty() {
            let (_, rect) = self.pick(&buttons);
            let across = self.pick(&[0.1, 0.5, 0.9]);
            // Most presses come at leisure, and some are the second half of a double tap.
            let pause = self.pick(&[0, 30, 30, 30]);
            self.player.world.skip_frames(pause);
            self.player.click(rect.at(across, 0.5)).wait_frames(1);
        }
    }

    fn change_the_host(&mut self) {
        let device = self.pick(&[Device::Keyboard, Device::Keyboard, Device::Touch, Device::Pad]);
        let [hidden, offline, has_no_clipboard] = [(); 3].map(|()| self.rng.below(5) == 0);
        self.player.use_device(device).set_offline(offline).set_hidden(hidden).wait_frames(10).set_hidden(false);
        self.player.with_host(|host| host.clipboard_works = !has_no_clipboard);
        let events = [ElementEvent::Edited(self.any_text()), ElementEvent::Focused(self.rng.below(20) as usize)];
        let event = self.pick(&[&events[..], &[ElementEvent::Submitted, ElementEvent::Left]].concat());
        self.player.use_element(event);
    }

    /// Files that were dropped during a race open at its end, so the way may be longer than the stack is deep.
    fn go_back_to_the_title(&mut self) {
        for _ in 0..60 {
            if self.is_at_title() {
                return;
            }
            // A pad's keyboard takes no clicks.
            if self.player.text().contains("A types") {
                self.player.gesture(UiInput { back: true, ..UiInput::default() });
                continue;
            }
            let label = self.way_back().unwrap_or_else(|| panic!("there is no way back from {}", self.player.text()));
            self.player.world.skip_frames(30);
            self.player.click(self.player.button(label).at(0.5, 0.5)).wait_frames(1);
        }
        panic!("the way back does not lead to the title from {}", self.player.text());
    }

    fn way_back(&self) -> Option<&'static str> {
        let buttons = self.player.buttons();
        WAYS_BACK.into_iter().find(|way| buttons.iter().any(|(label, _)| label == way))
    }

    fn is_at_title(&self) -> bool {
        self.player.with_picture(|picture| picture.menu.is_some_and(|menu| matches!(menu.columns[0][0], MenuRow::Logo)))
    }

    fn is_asked(&self) -> bool {
        let is_question = |row: &MenuRow<()>| matches!(row, MenuRow::Heading(text) if text.ends_with('?'));
        self.player.with_picture(|picture| picture.menu.is_some_and(|menu| is_question(&menu.columns[0][0])))
    }

    fn any_point(&mut self) -> Vec2 {
        let shares = Vec2::new(self.rng.below(1000) as f32, self.rng.below(1000) as f32) / 1000.0;
        shares * self.player.with_host(|host| host.environment.viewport.size)
    }

    fn any_text(&mut self) -> String {
        let copied = self.player.with_host(|host| host.clipboard.clone()).unwrap_or_default();
        let typed =
            ["", "alps", "0BEVP-NJV4W", "\u{202e}\u{8}\u{8}雪", "http://dead/?room=A", "#run=AA"].map(String::from);
        self.pick(&[&typed[..], &[copied, shared_room(), "W".repeat(9000)]].concat())
    }

    fn any_file(&mut self) -> Vec<u8> {
        match self.rng.below(6) {
            0 => sample("export-1.json"),
            1 => sample("replay-1.powder"),
            2 => sample("replay-1.powder")[..self.rng.below(900) as usize].into(),
            3 => self.player.with_host(|host| host.downloads.last().cloned()).unwrap_or_default().1,
            _ => course("Mine", 100 + self.rng.below(3), 30).into(),
        }
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.below(items.len() as u32) as usize].clone()
    }
}

fn shared_room() -> String {
    format!("{SITE}?room=ZOO")
}

/// Whether a file went, or changed, in one of the ways that the manual tells of.
fn is_no_loss(name: &str, before: &BTreeMap<String, Vec<u8>>, after: &BTreeMap<String, Vec<u8>>) -> bool {
    let Some(old) = before.get(name) else { return true };
    let coins = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap()["coins"].as_u64();
    match name.split(['-', '.']).next().unwrap() {
        "settings" | "draft" | "finish" => after.contains_key(name),
        "visit" => true,
        "coins" => after.get(name).is_some_and(|new| coins(new) > coins(old)),
        "recent" => after.keys().filter(|name| name.starts_with("recent-")).count() >= 20,
        // A better run by the author takes the place of the last.
        "author" => after.keys().any(|name| name.starts_with("author-") && !before.contains_key(name)),
        "record" => {
            let old = Replay::from_bytes(old).unwrap();
            let records = after.iter().filter(|(name, _)| name.starts_with("record-"));
            records.map(|(_, bytes)| Replay::from_bytes(bytes).unwrap()).any(|new| {
                let [new_result, old_result] = [new.own_result(), old.own_result()];
                let is_better = new_result.finish() < old_result.finish() || new_result.score > old_result.score;
                new.setup.record_id() == old.setup.record_id() && is_better
            })
        }
        _ => false,
    }
}
