//! The HUD's buttons, and messages over races and menus, drawn with no window.

use super::{HudInfo, buttons};
use crate::overlay::Overlay;
use crate::scene::HeadLocation;
use crate::ui::test_support::{assert_no_text_overlaps_or_clips, canvas, shows, type_size, viewports, visible_lines};
use crate::ui::{Anchor, Canvas, Menu, MenuRow, Rect, Viewport};
use crate::{FrameContents, Framing, Quality, RaceView};
use glam::{Vec2, Vec3};
use powderline_sim::{
    BuiltGround, Event, EventKind, GroundSpec, Input, MAX_RIDERS, Mountain, Pilot, Race, RaceSetup, Seed, step,
};

const MESSAGES: [&str; 3] = [
    "WWWWWWWWWWWWWWWWWWWW left the room.",
    "The link is copied. Send it to a friend.",
    "Could not open it: this file is a picture, and not a course or a replay.",
];
const HINT: &str = "Drag up and hold to pull the gate";
/// In CSS pixels.
const FINGERTIP: f32 = 48.0;
const SMALLEST_LEGIBLE_TYPE: f32 = 12.0;

/// Three bots on the derby, whose HUD has a panel in every corner.
struct Derby {
    setup: RaceSetup,
    built: BuiltGround,
    frames: [Race; 2],
    events: Vec<Event>,
}

impl Derby {
    fn at_countdown() -> Self {
        let rules = GroundSpec::Derby.race_rules();
        let setup = RaceSetup::new(Seed(7), GroundSpec::Derby, rules).with_bots(3, Pilot::Hard);
        let built = setup.build_ground();
        Self { frames: [setup.start(&built); 2], setup, built, events: Vec::new() }
    }

    /// With a split and a feat to announce.
    fn at_first_checkpoint() -> Self {
        let mut derby = Self::at_countdown();
        while derby.frames[1].runs()[0].splits().is_empty() {
            assert!(!derby.frames[1].is_over());
            derby.frames[0] = derby.frames[1];
            step(&mut derby.frames[1], derby.built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
            derby.events.extend(derby.frames[1].events().since(derby.frames[0].events().count()).copied());
        }
        assert!(derby.events.iter().any(|event| event.rider() == 0 && event.kind() == EventKind::Crate));
        derby
    }

    fn picture(&self, viewport: Viewport) -> FrameContents<'_> {
        let race = RaceView::new(1, &self.setup, self.built.ground(), &self.frames, 1.0);
        FrameContents {
            sketch: None,
            race: RaceView { events: &self.events, ..race },
            framing: Framing::Chase,
            hud: None,
            menu: None,
            focused: None,
            hovered: None,
            selection: None,
            messages: Vec::new(),
            viewport,
            quality: Quality::Low,
            resolution_scale: 1.0,
            reduced_motion: false,
        }
    }
}

fn solo_hud(touch: bool) -> HudInfo {
    HudInfo { can_pause: true, can_restart: true, touch, hint: Some(HINT.into()), ..HudInfo::default() }
}

/// Draws the overlay half a second after the picture's events, with every rival's head at `head`, in pixels.
fn drawn(picture: &FrameContents, head: Vec2) -> Canvas {
    let mut overlay = Overlay::new(canvas(&picture.viewport));
    overlay.follow(picture, None, 0.0);
    overlay.follow(&with_events(picture, &[]), None, 0.5);
    let on_screen = Some(head / picture.viewport.size);
    overlay.draw(picture, |_| HeadLocation { on_screen, board_on_screen: on_screen, from_camera: Vec3::Z * 20.0 });
    overlay.canvas
}

fn with_events<'a>(picture: &FrameContents<'a>, events: &'a [Event]) -> FrameContents<'a> {
    let race = RaceView { events, ..picture.race };
    FrameContents { race, hud: picture.hud.clone(), sketch: None, menu: None, messages: Vec::new(), ..*picture }
}

#[track_caller]
fn assert_messages_are_legible(picture: &FrameContents, canvas: &Canvas) {
    let viewport = &picture.viewport;
    assert_no_text_overlaps_or_clips(canvas, viewport);
    assert!(shows(canvas, &picture.messages.concat()), "not all the messages are shown on {viewport:?}");
    let is_message = |line: &str| line.contains(' ') && picture.messages.iter().any(|message| message.contains(line));
    let lines: Vec<_> = visible_lines(canvas).into_iter().filter(|(line, _)| is_message(line)).collect();
    assert!(lines.is_sorted_by_key(|(_, rect)| rect.min.y), "they are out of order on {viewport:?}");
    for (line, rect) in lines {
        assert!(type_size(*rect, viewport) >= SMALLEST_LEGIBLE_TYPE, "{line:?} is too small on {viewport:?}");
    }
}

#[test]
fn a_fingertip_of_dead_space_keeps_restart_from_pause_and_from_boost() {
    for viewport in viewports() {
        let buttons = buttons(&viewport, &solo_hud(true));
        let [pause, restart, boost] =
            [buttons.pause, buttons.restart, buttons.boost].map(|it| it.expect("it is shown"));
        assert!(Rect::from_corner(Vec2::ZERO, viewport.size).encloses(restart), "on {viewport:?}");
        for other in [pause, boost] {
            assert!(restart.distance_to(other) >= FINGERTIP * viewport.pixel_ratio, "on {viewport:?}");
        }
    }
}

#[test]
fn a_button_that_is_not_shown_cannot_be_pressed() {
    let online = buttons(&viewports()[0], &HudInfo { can_pause: true, ..HudInfo::default() });
    assert!(online.pause.is_some());
    assert_eq!([online.restart, online.boost], [None, None]);
    assert_eq!(buttons(&viewports()[0], &HudInfo::default()).pause, None);
}

#[test]
fn no_text_runs_over_restart_not_even_the_name_of_a_rival_behind_it() {
    let derby = Derby::at_first_checkpoint();
    for viewport in viewports() {
        for touch in [false, true] {
            let restart = buttons(&viewport, &solo_hud(touch)).restart.expect("it is shown");
            let messages = MESSAGES.map(String::from).into();
            let picture = FrameContents { hud: Some(solo_hud(touch)), messages, ..derby.picture(viewport) };
            let canvas = drawn(&picture, restart.at(0.4, 0.9));
            for (text, rect) in visible_lines(&canvas) {
                assert!(!rect.overlaps(restart), "{text:?} runs over Restart on {viewport:?}");
            }
        }
    }
}

#[test]
fn every_message_is_legible_over_a_race_and_leaves_the_gauges_in_view() {
    for derby in [Derby::at_countdown(), Derby::at_first_checkpoint()] {
        for viewport in viewports() {
            for (count, touch) in [(1, true), (2, true), (3, true), (3, false)] {
                let messages = MESSAGES[..count].iter().map(|&message| message.into()).collect();
                let picture = FrameContents { hud: Some(solo_hud(touch)), messages, ..derby.picture(viewport) };
                let canvas = drawn(&picture, viewport.size / 2.0);
                assert_messages_are_legible(&picture, &canvas);
                assert!(["/3", "km/h", "%"].iter().all(|gauge| shows(&canvas, gauge)), "on {viewport:?}");
                assert_eq!(shows(&canvas, "BOOST"), touch, "on {viewport:?}");
            }
        }
    }
}

#[test]
fn one_message_hides_neither_the_teaching_nor_the_countdown() {
    let derby = Derby::at_countdown();
    for viewport in viewports() {
        let picture =
            FrameContents { hud: Some(solo_hud(true)), messages: vec![MESSAGES[1].into()], ..derby.picture(viewport) };
        let canvas = drawn(&picture, Vec2::ZERO);
        assert!(shows(&canvas, MESSAGES[1]) && shows(&canvas, HINT), "on {viewport:?}");
        assert!(canvas.lines().iter().any(|(line, _)| line == "3"), "on {viewport:?}");
    }
}

#[test]
fn every_message_is_legible_over_any_menu_and_its_last_button_stays_in_view() {
    let derby = Derby::at_countdown();
    let column = |rows: usize| vec![MenuRow::pair(("Left", ()), ("Right", ())); rows];
    let anchors = [Anchor::Aside, Anchor::Steady { rows: 18 }, Anchor::Middle, Anchor::Head];
    for viewport in viewports() {
        for (anchor, rows) in anchors.into_iter().flat_map(|anchor| [(anchor, 1), (anchor, 7)]) {
            let mut columns = vec![column(rows), column(rows)];
            columns[1].extend([MenuRow::Blank, MenuRow::Primary("Done".into(), ())]);
            let menu = Some(Menu { columns, anchor, back: None });
            let picture =
                FrameContents { menu, messages: MESSAGES.map(String::from).into(), ..derby.picture(viewport) };
            let canvas = drawn(&picture, Vec2::ZERO);
            assert_messages_are_legible(&picture, &canvas);
            assert!(shows(&canvas, "DONE"), "{anchor:?} on {viewport:?}");
        }
    }
}

#[test]
fn messages_too_long_for_the_screen_are_cut_short_and_none_is_lost() {
    let derby = Derby::at_countdown();
    let messages: Vec<String> =
        ["First", "Second", "Third"].map(|start| start.to_owned() + &" and so on".repeat(60)).into();
    for viewport in viewports() {
        for hud in [None, Some(solo_hud(true))] {
            let canvas =
                drawn(&FrameContents { hud, messages: messages.clone(), ..derby.picture(viewport) }, Vec2::ZERO);
            assert_no_text_overlaps_or_clips(&canvas, &viewport);
            assert!(messages.iter().all(|message| shows(&canvas, &message[..15])), "on {viewport:?}");
        }
    }
}

#[test]
fn a_place_is_named_as_it_is_entered_and_a_carve_and_an_air_are_called_with_their_points() {
    let mountain = Mountain::new(Seed(2));
    let mut race = Race::new(&mountain, Seed(2), Default::default(), &[Pilot::Hard]);
    let mut events: Vec<Event> = Vec::new();
    while !race.is_over() {
        let seen = race.events().count();
        step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
        events.extend(race.events().since(seen));
    }
    let derby = Derby::at_first_checkpoint();
    for (kind, call) in [(EventKind::Carve, "CARVE"), (EventKind::Air, "AIR")] {
        let event = *events.iter().find(|event| event.kind() == kind).expect("the hard bot earns one");
        for viewport in viewports() {
            let picture = FrameContents { hud: Some(HudInfo::default()), ..derby.picture(viewport) };
            let mut overlay = Overlay::new(canvas(&viewport));
            overlay.follow(&with_events(&picture, &[]), None, 0.0);
            overlay.follow(&with_events(&picture, &[event]), Some("Ice Cave"), 0.0);
            overlay.follow(&with_events(&picture, &[]), Some("Ice Cave"), 0.5);
            overlay.draw(&picture, |_| HeadLocation { on_screen: None, board_on_screen: None, from_camera: Vec3::Z });
            let canvas = overlay.canvas;
            for text in ["ICE CAVE", call, &format!("+{}", event.amount)] {
                assert!(shows(&canvas, text), "{text} on {viewport:?}");
            }
            assert_no_text_overlaps_or_clips(&canvas, &viewport);
        }
    }
}
