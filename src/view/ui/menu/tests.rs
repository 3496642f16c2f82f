//! Menus laid out and drawn with no window.

use super::{Anchor, Attendee, Highlight, Menu, MenuLayout, MenuRow, Person, Target};
use crate::ui::test_support::{assert_no_text_overlaps_or_clips, canvas, shows, viewports, visible_lines};
use crate::ui::{Canvas, Cartographer, LayoutSpace, Rect, Viewport};
use glam::Vec3;

type Row = MenuRow<&'static str>;

const NAMES: [&str; 8] =
    ["Frosty Fox", "<b>&amp;</b>", "WWWWWWWWWWWWWWWWWWWW", "Zoë Ñandú", "{0}%s\\n", "雪の王", "Снежок", "**Owl**"];
const STATUSES: [&str; 3] = [
    "Waiting for Owl.",
    "Nobody here has this course. The first in can choose other ground.",
    "This link works only on this computer. For a friend elsewhere, open the game by its network address.",
];

fn choice(label: &str) -> Row {
    MenuRow::Choice { label: label.into(), value: "Some value".into(), steps: Some(["back", "on"]) }
}

fn tabs(labels: &[&'static str]) -> Row {
    MenuRow::Tabs(labels.iter().map(|&label| (label.into(), label)).collect(), Some(0))
}

pub(super) fn person(name: &str) -> Person {
    Person {
        badge: "1".into(),
        colour: Vec3::X,
        name: name.into(),
        detail: "23 ms, direct".into(),
        status: "Not ready".into(),
        status_colour: Vec3::ONE,
        own: false,
    }
}

fn prose(characters: usize) -> String {
    "Down through the woods and over the bridge. ".chars().cycle().take(characters).collect()
}

fn one_column(anchor: Anchor, rows: Vec<Row>) -> Menu<&'static str> {
    Menu { columns: vec![rows], anchor, back: None }
}

/// A page with tabs, which show `page`.
fn modes(page: Vec<Row>) -> Menu<&'static str> {
    let top = vec![MenuRow::Heading("Ride solo".into()), tabs(&["Race", "Trial", "Daily"]), tabs(&["Free", "Stages"])];
    let bottom = vec![MenuRow::Primary("Ride".into(), "ride"), MenuRow::button("Back", "back")];
    one_column(Anchor::Steady { rows: 12 }, [top, page, bottom].concat())
}

fn lobby(choices: &[&str], riders: usize, status: &str) -> Menu<&'static str> {
    let link = "https://powderline.example/?room=7K3MQ9XW".into();
    let mut room = vec![MenuRow::Invite { code: "7K3M Q9XW".into(), link }, MenuRow::button("Copy the link", "copy")];
    room.extend(choices.iter().chain(&["Name", "Rider"]).map(|label| choice(label)));
    let attendee = |name: &&str| Attendee { person: person(name), is_host: false, emote: None, action: None };
    let people = vec![
        MenuRow::Attendees { riders: NAMES[..riders].iter().map(attendee).collect(), spectators: Vec::new() },
        MenuRow::Status(status.into()),
        MenuRow::Primary("Ready".into(), "ready"),
        MenuRow::button("Leave", "leave"),
    ];
    Menu { columns: vec![room, people], anchor: Anchor::Steady { rows: 18 }, back: None }
}

fn full_lobby() -> Menu<&'static str> {
    lobby(&["Ground", "Mountain", "Length", "Bots", "Their level"], NAMES.len(), STATUSES[2])
}

fn target(menu: &Menu<&'static str>, viewport: &Viewport, label: &str) -> Target<&'static str> {
    menu.targets(viewport).into_iter().find(|target| target.label == label).expect("the menu has it")
}

pub(super) fn drawn(menu: &Menu<&'static str>, viewport: &Viewport) -> Canvas {
    let mut canvas = canvas(viewport);
    MenuLayout::new(&menu.without_actions(), viewport).draw(
        &mut canvas,
        Highlight::default(),
        &mut Cartographer::default(),
    );
    canvas
}

/// The screen with the menu scrolled to its top, to its end, and to places between that leave no line unseen.
fn scrolled_through(menu: &Menu<&'static str>, viewport: &Viewport) -> Vec<Viewport> {
    let (_, range) = menu.without_actions().scroll_extent(viewport);
    let step = viewport.size.y / 4.0;
    let scrolls = (0..=(range / step).ceil() as u32).map(|index| range.min(index as f32 * step));
    scrolls.map(|scroll| Viewport { scroll, ..*viewport }).collect()
}

/// Whether the whole of `text` is met in scrolling through a menu of one column, with none of it clipped or overlapped.
fn can_be_read(menu: &Menu<&'static str>, viewport: &Viewport, text: &str) -> bool {
    let mut read = String::new();
    let mut read_to = 0.0;
    for viewport in scrolled_through(menu, viewport) {
        let canvas = drawn(menu, &viewport);
        assert_no_text_overlaps_or_clips(&canvas, &viewport);
        let targets = menu.targets(&viewport);
        for (line, rect) in canvas.lines() {
            let is_on_button = targets.iter().any(|target| target.contains(rect.centre()));
            if !is_on_button && rect.min.y + viewport.scroll > read_to {
                read += line;
                read_to = rect.max.y + viewport.scroll;
            }
        }
    }
    read.replace(' ', "").contains(&text.replace(' ', ""))
}

#[track_caller]
fn assert_stay_in_place(labels: &[&str], menus: &[Menu<&'static str>]) {
    for viewport in viewports() {
        for label in labels {
            let first = target(&menus[0], &viewport, label).rect;
            for menu in &menus[1..] {
                let Rect { min, max } = target(menu, &viewport, label).rect;
                let moved = min.distance(first.min).max(max.distance(first.max));
                assert!(moved < 0.01, "{label} moves {moved} pixels on {viewport:?}");
            }
        }
    }
}

#[test]
fn tabs_and_the_last_buttons_stay_in_place_whatever_page_is_shown() {
    let about = MenuRow::Note(prose(60));
    let medals = MenuRow::Medals { times: ["0:41.20"; 3].map(String::from), earned: Some(1) };
    let race = ["Ground", "Mountain", "Length", "Bots", "Their level"].map(choice);
    let pages = [
        vec![MenuRow::Note(prose(20))],
        [vec![about.clone()], race.into()].concat(),
        vec![about, choice("Length"), MenuRow::fact("Your best", "None yet"), medals],
        vec![MenuRow::Item(person("Fox"), "open"); 6],
    ];
    assert_stay_in_place(&["Race", "Daily", "Stages", "Ride", "Back"], &pages.map(modes));
}

#[test]
fn a_choice_stays_in_place_while_it_adds_and_removes_rows_beneath_itself() {
    let choices = ["Ground", "Mountain", "Length", "Bots", "Their level"];
    let lobbies = [&choices[..], &choices[..4], &["Ground", "Bots"]].map(|choices| lobby(choices, 2, STATUSES[0]));
    assert_stay_in_place(&["Ground", "Ready"], &lobbies);
    assert_stay_in_place(&["Bots"], &lobbies[..2]);
}

#[test]
fn a_choice_stays_in_place_above_the_longest_description_which_is_shown_whole() {
    let stage = |description: usize| {
        let medals = MenuRow::Medals { times: ["0:41.20"; 3].map(String::from), earned: None };
        modes(vec![choice("Stage"), MenuRow::Note(prose(description)), MenuRow::fact("Your best", "None"), medals])
    };
    assert_stay_in_place(&["Stage", "Ride"], &[stage(30), stage(460)]);
    for viewport in viewports() {
        assert!(can_be_read(&stage(460), &viewport, &prose(460)), "on {viewport:?}");
    }
}

#[test]
fn ready_stays_in_place_while_riders_come_and_the_status_changes() {
    let mut lobbies = vec![full_lobby()];
    for riders in 1..=NAMES.len() {
        lobbies.push(lobby(&["Ground"], riders, STATUSES[riders % STATUSES.len()]));
    }
    assert_stay_in_place(&["Ready", "Leave", "Ground"], &lobbies);
}

#[test]
fn a_status_moves_nothing_in_a_menu_that_has_no_steady_frame_and_is_shown_whole() {
    let results = STATUSES.map(|status| {
        let buttons = [MenuRow::button("Share", "share"), MenuRow::Primary("Rematch".into(), "ready")];
        one_column(Anchor::Aside, vec![buttons[0].clone(), MenuRow::Status(status.into()), buttons[1].clone()])
    });
    assert_stay_in_place(&["Share", "Rematch"], &results);
    for viewport in viewports() {
        assert!(shows(&drawn(&results[2], &viewport), STATUSES[2]), "on {viewport:?}");
    }
}

#[test]
fn a_menu_that_outgrows_its_frame_says_so_or_scrolls_and_is_still_drawn_cleanly() {
    let overfull = modes(vec![choice("Length"); 9]);
    for viewport in viewports() {
        assert!(full_lobby().is_steady(&viewport), "on {viewport:?}");
        let scrolls = scrolled_through(&overfull, &viewport).len() > 1;
        assert!(scrolls || !overfull.is_steady(&viewport), "on {viewport:?}");
        assert_no_text_overlaps_or_clips(&drawn(&overfull, &viewport), &viewport);
    }
}

#[test]
fn each_target_is_on_the_screen_and_holds_its_own_label_and_no_other() {
    for viewport in viewports() {
        let space = LayoutSpace::of(&viewport);
        for menu in [full_lobby(), modes(vec![choice("Length")])] {
            for (index, unscrolled) in menu.targets(&viewport).iter().enumerate() {
                let viewport = Viewport { scroll: unscrolled.scroll_to_show().unwrap_or_default(), ..viewport };
                let canvas = drawn(&menu, &viewport);
                let targets = menu.targets(&viewport);
                let target = &targets[index];
                let label = canvas.lines().iter().find(|(text, _)| text.eq_ignore_ascii_case(&target.label));
                let (_, label) = label.expect("its label is drawn");
                let is_in_view = |other: &Target<_>| other.pane.is_none_or(|pane| pane.rect.overlaps(*label));
                let holders: Vec<_> =
                    targets.iter().filter(|other| other.rect.overlaps(*label) && is_in_view(other)).collect();
                assert_eq!(holders, [target], "on {viewport:?}");
                assert!(space.to_pixels(space.safe).encloses(target.rect), "{target:?} on {viewport:?}");
            }
        }
    }
}

#[test]
fn neighbouring_targets_leave_no_gap() {
    let menu = modes(Vec::new());
    for viewport in viewports() {
        let [race, trial, free] = ["Race", "Trial", "Free"].map(|label| target(&menu, &viewport, label).rect);
        assert!((trial.min.x - race.max.x).abs() < 0.01, "on {viewport:?}");
        assert!((free.min.y - race.max.y).abs() < 0.01, "on {viewport:?}");
    }
}

#[test]
fn a_press_on_a_choice_picks_the_nearer_arrow_and_one_on_a_slider_gives_its_share() {
    let slider = MenuRow::Slider { label: "0:12".into(), share: 0.0, steps: ["back", "on"] };
    let menu = one_column(Anchor::Middle, vec![choice("Bots"), slider]);
    let [bots, slider] = &menu.targets(&viewports()[0])[..] else { panic!("there are two targets") };
    assert_eq!([0.4, 0.95].map(|across| bots.steps_back_at(bots.rect.at(across, 0.5))), [true, false]);
    assert_eq!([true, false].map(|steps_back| menu.action(0, steps_back)), [Some("back"), Some("on")]);
    assert!(slider.is_slider && !bots.is_slider);
    assert_eq!([-0.5, 0.25, 1.5].map(|across| slider.share_at(slider.rect.at(across, 0.5))), [0.0, 0.25, 1.0]);
}

#[test]
fn long_notes_and_links_are_shown_whole_and_neither_overlap_nor_clip() {
    let address = format!("https://powderline.example/#run={}", "aW9_Qk-7".repeat(250));
    for viewport in viewports() {
        let notes = [prose(900), "W".repeat(300), "雪の王".repeat(80)].map(|text| (MenuRow::Note(text.clone()), text));
        for (row, text) in notes.into_iter().chain([(MenuRow::Link(address.clone()), address.clone())]) {
            let rows = vec![MenuRow::Heading("No luck".into()), row, MenuRow::button("Back", "back")];
            assert!(
                can_be_read(&one_column(Anchor::Middle, rows), &viewport, &text),
                "{text:.20} is cut short on {viewport:?}"
            );
        }
    }
}

#[test]
fn a_note_too_long_for_any_screen_is_cut_short_and_leaves_its_button_within_reach() {
    let menu = one_column(Anchor::Middle, vec![MenuRow::Note(prose(6000)), MenuRow::button("Back", "back")]);
    for viewport in viewports() {
        assert!(can_be_read(&menu, &viewport, "…") && shows(&drawn(&menu, &viewport), "BACK"), "on {viewport:?}");
        assert!(target(&menu, &viewport, "Back").rect.height() >= 24.0 * viewport.pixel_ratio, "on {viewport:?}");
    }
}

#[test]
fn names_are_drawn_as_the_text_that_they_are() {
    let menu = full_lobby();
    assert!(NAMES.iter().all(|name| menu.texts().contains(&name.to_string())));
    for viewport in viewports() {
        let mut lines = Vec::new();
        for viewport in scrolled_through(&menu, &viewport) {
            let canvas = drawn(&menu, &viewport);
            assert_no_text_overlaps_or_clips(&canvas, &viewport);
            lines.extend(visible_lines(&canvas).into_iter().cloned());
        }
        for name in NAMES {
            let is_cut_short = |line: &str| line.strip_suffix('…').is_some_and(|start| name.starts_with(start));
            assert!(lines.iter().any(|(line, _)| line == name || is_cut_short(line)), "{name} on {viewport:?}");
        }
    }
}

#[test]
fn a_window_of_one_pixel_can_be_drawn_on() {
    let viewport = Viewport { insets: [40.0; 4], ..Viewport::new(glam::Vec2::ONE, 2.0) };
    assert!(!drawn(&full_lobby(), &viewport).lines().is_empty());
}
