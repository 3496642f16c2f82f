//! The menus of a room of sixteen, laid out and drawn with no window.

use super::tests::{drawn, person};
use super::{Anchor, Attendee, Award, Menu, MenuLayout, MenuRow, Person, Standing};
use crate::ui::test_support::{assert_no_text_overlaps_or_clips, shows, type_size, viewports};
use crate::ui::{Canvas, Emote, TrailMap, Viewport};
use glam::Vec3;
use powderline_sim::{BOT_NAMES, GroundSpec, Length, Seed};

/// In CSS pixels.
const SMALLEST_NAME_TYPE: f32 = 9.0;

fn spectator_names() -> [String; 16] {
    std::array::from_fn(|index| format!("Fan {index}"))
}

fn lobby(riders: usize, spectators: usize) -> Menu<&'static str> {
    let attendee = |name: &str, is_host: bool| Attendee {
        person: person(name),
        is_host,
        emote: name.starts_with('S').then_some(Emote::Laugh),
        action: (!is_host).then_some("choose"),
    };
    let attendees = MenuRow::Attendees {
        riders: BOT_NAMES[..riders].iter().map(|name| attendee(name, *name == BOT_NAMES[0])).collect(),
        spectators: spectator_names()[..spectators].iter().map(|name| attendee(name, false)).collect(),
    };
    let tabs = MenuRow::Tabs(vec![("Riders".into(), "riders"), ("Race".into(), "race")], Some(0));
    let footer =
        [MenuRow::Status("Waiting.".into()), MenuRow::Primary("Go".into(), "go"), MenuRow::button("Leave", "leave")];
    Menu { columns: vec![vec![tabs, attendees], footer.into()], anchor: Anchor::Steady { rows: 11 }, back: None }
}

fn cup_table() -> Menu<&'static str> {
    let standing = |(place, name): (usize, &&str)| Standing {
        person: Person { badge: (place + 1).to_string(), status: "118".into(), ..person(name) },
        gain: "+18".into(),
        movement: place as i8 % 3 - 1,
    };
    let award = Award { title: "Snowplough".into(), name: "Fan".into(), colour: Vec3::X, reason: "9 wipeouts".into() };
    let table =
        vec![MenuRow::Heading("Cup".into()), MenuRow::Table(BOT_NAMES.iter().enumerate().map(standing).collect())];
    let rest = vec![
        MenuRow::Awards(vec![award; 2]),
        MenuRow::TrailMap(TrailMap { seed: Seed(1), ground: GroundSpec::Mountain(Length::default()), ride_of: None }),
        MenuRow::Primary("Next race".into(), "next"),
        MenuRow::button("Leave", "leave"),
    ];
    Menu { columns: vec![table, rest], anchor: Anchor::Podium, back: None }
}

#[track_caller]
fn assert_legible<'a>(names: impl IntoIterator<Item = &'a str>, canvas: &Canvas, viewport: &Viewport) {
    assert_no_text_overlaps_or_clips(canvas, viewport);
    for name in names {
        let line = canvas.lines().iter().find(|(text, _)| text == name);
        let (_, rect) = line.unwrap_or_else(|| panic!("{name} is not shown whole on {viewport:?}"));
        assert!(type_size(*rect, viewport) >= SMALLEST_NAME_TYPE, "{name} is too small on {viewport:?}");
    }
}

#[test]
fn sixteen_riders_and_sixteen_spectators_can_be_read_and_all_but_the_host_pressed() {
    let menu = lobby(16, 16);
    let spectators = spectator_names();
    let names = || BOT_NAMES.into_iter().chain(spectators.iter().map(String::as_str));
    // A phone on its side is shrunk to fit eleven rows, whoever is in them.
    for viewport in viewports().iter().filter(|viewport| !(viewport.is_wide() && viewport.is_compact())) {
        let canvas = drawn(&menu, viewport);
        assert!(menu.is_steady(viewport), "on {viewport:?}");
        assert_legible(names(), &canvas, viewport);
        let targets = menu.targets(viewport);
        for (text, rect) in canvas.lines().iter().filter(|(text, _)| names().any(|name| name == text)) {
            let pressed = targets.iter().find(|target| target.rect.contains(rect.centre()));
            assert_eq!(pressed.map(|target| &target.label), (text != BOT_NAMES[0]).then_some(text), "on {viewport:?}");
        }
    }
}

#[test]
fn the_last_buttons_stay_in_place_as_a_room_fills() {
    for viewport in viewports() {
        let leave = |menu: Menu<&'static str>| menu.targets(&viewport).pop().expect("it has buttons").rect;
        for (riders, spectators) in [(7, 0), (16, 1), (16, 16)] {
            assert!(leave(lobby(riders, spectators)).min.distance(leave(lobby(1, 0)).min) < 0.01, "on {viewport:?}");
        }
    }
}

#[test]
fn a_table_of_sixteen_can_be_read_and_leaves_the_podium_in_view() {
    let menu = cup_table();
    for viewport in viewports() {
        let canvas = drawn(&menu, &viewport);
        assert_legible(BOT_NAMES, &canvas, &viewport);
        assert!(shows(&canvas, "SNOWPLOUGH") && shows(&canvas, "+18"));
        let uncovered = MenuLayout::new(&menu.without_actions(), &viewport).uncovered();
        let share = uncovered.size() / viewport.size;
        assert!(share.min_element() > 0.2, "{share} is in view on {viewport:?}");
        assert!(canvas.lines().iter().all(|(_, line)| !line.overlaps(uncovered)), "on {viewport:?}");
    }
}
