//! The way to every screen, with the longest and fullest content that it can have.

use crate::{MemoryStorage, Player, SITE, World};
use powderline_app::cup_mix::CupMix;
use powderline_app::modes::Mode;
use powderline_app::tour::STOPS;
use powderline_app::{AppEvent, Capabilities, FirstScreen, Launch};
use powderline_ports::{Device, Invite, KeyCode, OpenedFile, Site, UiInput};
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Button, CourseLink, GroundSpec, Input, Length, Look, MAX_RIDERS, Pilot, RaceSetup, Rules, Seed};
use powderline_view::ui::Viewport;

const NAMES: [&str; 18] = [
    "Frosty Fox",
    "Swift Ibex",
    "WWWWWWWWWWWWWWWWWWWW",
    "Zoë Ñandú",
    "<b>&amp;</b>",
    "雪の王",
    "Снежок",
    "Icy Owl",
    "Sam",
    "प्रिया क्षेत्री",
    "محمد 99",
    "น้ำเพชร ที่หนึ่ง",
    "דנה Dana!",
    "Sam",
    "عبد الرحمن بن سليمان",
    "Captain Faceplant",
    "Mum",
    "The big screen",
];
/// A full race is this many people, and bots. Sixteen people would be pictured alike, and cost far more.
const RACING_PEOPLE: usize = 5;
const WIDEST_NAME: &str = NAMES[2];
/// A guest has heard of a change by the host within this many frames.
const FRAMES_TO_HEAR: u32 = 60;
const LONGEST_ROUTER_ADVICE: &str = "Your router has no public address (it has 100.127.255.254): it is behind your \
    provider's NAT or another router, or is offline. No port on it can be reached from outside, so let a friend host, \
    or meet on a public Powderline server.";
const SHORT_METRES: u32 = 300;

/// Reaches a screen on a viewport.
pub type Reach = fn(Viewport) -> Player;

pub const ALL: &[(&str, Reach)] = &[
    ("title", |viewport| title(viewport, "race")),
    ("lobby", |viewport| room(viewport, 2).remove(0)),
    ("lobby-guest", |viewport| room(viewport, 2).remove(1)),
    ("lobby-full", full_lobby),
    ("lobby-name", newcomers_lobby),
    ("lobby-internet", |viewport| opened_to_internet(viewport, None)),
    ("lobby-no-router", |viewport| opened_to_internet(viewport, Some(LONGEST_ROUTER_ADVICE))),
    ("lobby-race", |viewport| after(room(viewport, 2).remove(0), &["Race", "Bots"])),
    ("lobby-member", |viewport| after(room(viewport, 3).remove(0), &[WIDEST_NAME])),
    ("cup-plan", |viewport| after(room(viewport, 2).remove(0), &["Cup", "Races"])),
    ("cup-table", |viewport| cup(viewport, 1)),
    ("cup-lobby", |viewport| after(cup(viewport, 1), &["Lobby", "Cup"])),
    ("cup-guest", |viewport| cup_players(viewport, 1).remove(1)),
    ("cup-podium", |viewport| cup(viewport, 3)),
    ("lobby-no-course", lobby_without_its_course),
    ("results", |viewport| ridden(viewport, "race")),
    ("results-trial", lost_challenge),
    ("results-endless", |viewport| ridden(viewport, "endless")),
    ("results-stage", |viewport| ridden(viewport, "stage")),
    ("results-derby", |viewport| ridden(viewport, "derby")),
    ("results-full", full_results),
    ("setup", |viewport| after(title(viewport, "race"), &["Modes"])),
    ("setup-knockout", |viewport| after(title(viewport, "knockout"), &["Modes"])),
    ("setup-trial", |viewport| after(ridden(viewport, "trial"), &["Leave", "Modes"])),
    ("setup-endless", |viewport| after(ridden(viewport, "endless"), &["Leave", "Modes"])),
    ("setup-stage", |viewport| after(ridden(viewport, "stage"), &["Leave", "Modes"])),
    ("tour", |viewport| after(title(viewport, "race"), &["Tour"])),
    ("tour-later", |viewport| after(tourist(viewport), &["Tour"])),
    ("tour-shut", |viewport| after(tourist(viewport), &["Tour", "Northern Lights"])),
    ("tour-race", |viewport| touring(viewport, "Lamplight", 24)),
    ("tour-stage", |viewport| touring(viewport, "Air Mail", 14)),
    ("tour-lesson", |viewport| touring(viewport, "The Lesson", 12)),
    ("tour-summary", |viewport| touring(viewport, "Lamplight", 60)),
    ("locker", |viewport| after(title(viewport, "race"), &["Locker"])),
    ("locker-outfit", |viewport| after(title(viewport, "race"), &["Locker", "Outfit"])),
    ("locker-question", |viewport| after(title(viewport, "race"), &["Locker", "Outfit", "Jacket", "You", "Rider"])),
    ("replays", replays),
    ("challenge", |viewport| opening(viewport, &older_run().to_bytes())),
    ("course-link", linked_course),
    ("setup-course", |viewport| {
        after(linked_course(viewport), &["Race the ghost", "Pause", "Leave the race", "Modes"])
    }),
    ("friends", |viewport| after(among_friends(viewport), &["Replays", "Friends"])),
    ("ghosts", |viewport| after(among_friends(viewport), &["Modes", "Ghosts"])),
    ("ride-ghosts", among_ghosts),
    ("results-ghosts", against_ghosts),
    ("splits", |viewport| after(against_ghosts(viewport), &["Splits"])),
    ("checking", |viewport| opening(viewport, &run(Length::try_from(100_000).expect("it is in range")).to_bytes())),
    ("import", |viewport| opening(viewport, br#"{"version": 1, "powderline_files": {}}"#)),
    ("viewer", |viewport| after(ridden(viewport, "race"), &["Replay", "Watch", "Seek"])),
    ("not-copied", not_copied),
    ("drafts", |viewport| after(editor(viewport), &["Leave"])),
    ("editor", editor),
    ("editor-course", |viewport| after(editor(viewport), &["Course"])),
    ("editor-fault", |viewport| after(editor(viewport), &["Hairpin", "Right", "Right", "Right"])),
    ("editor-things", editor_things),
    ("editor-finish", editor_finish),
    ("settings", |viewport| after(title(viewport, "race"), &["Settings"])),
    ("keys", |viewport| after(title(viewport, "race"), &["Settings", "Keys"])),
    ("gamepad", |viewport| after(title(viewport, "race"), &["Settings", "Gamepad", "Set each in turn"])),
    ("controls", |viewport| after(title(viewport, "race"), &["Controls"])),
    ("controls-touch", touch_controls),
    ("join", |viewport| after(title(viewport, "race"), &["Join a room"])),
    ("pad-keyboard", pad_keyboard),
    ("quick-match", |viewport| after(title(viewport, "race"), &["Quick match"])),
    ("pause", |viewport| after(title(viewport, "race"), &["Ride", "Pause"])),
    ("error", unreachable_server),
];

fn launch(mode: &str) -> Launch {
    Launch {
        mode: Mode::named(mode).ok(),
        seed: "7".parse().ok(),
        length: Length::try_from(SHORT_METRES).ok(),
        ..Launch::default()
    }
}

fn named(world: &World, name: &str, launch: Launch) -> Player {
    let storage = MemoryStorage::default();
    storage.put("settings.json", format!(r#"{{"name": "{name}"}}"#));
    world.open(launch, &storage, Capabilities::BROWSER)
}

fn title(viewport: Viewport, mode: &str) -> Player {
    named(&World::with_screens_of(viewport), NAMES[0], launch(mode))
}

fn editor(viewport: Viewport) -> Player {
    let player = after(title(viewport, "race"), &["Editor", "New course", "Pipe", "Drop", "Left"]);
    player.wait_seconds(1);
    player
}

fn editor_things(viewport: Viewport) -> Player {
    let presses: &[&str] = match viewport.is_compact() {
        true => &["Straight", "Things", "Kicker", "Add one"],
        false => &["Straight", "Kicker", "Add one"],
    };
    after(editor(viewport), presses)
}

fn editor_finish(viewport: Viewport) -> Player {
    let player = after(editor(viewport), &["Ride"]);
    player.hold(Input::AUTOPILOT).wait_for_screen("menu");
    player
}

fn after(player: Player, presses: &[&str]) -> Player {
    for label in presses {
        player.press(label);
    }
    player
}

fn ridden(viewport: Viewport, mode: &str) -> Player {
    let player = after(title(viewport, mode), &["Ride"]);
    player.ride(Input::AUTOPILOT).does_not_read("not kept");
    player
}

/// One who has some of the stars of the tour's first stops.
fn tourist(viewport: Viewport) -> Player {
    let player = title(viewport, "race");
    for (stop, stars) in STOPS.iter().zip([3, 3, 2, 3, 1, 2, 1, 3, 2]) {
        for goal in 1..=stars {
            player.storage().put(&format!("star-{}-{goal}.json", stop.id), r#"{"version": 1}"#);
        }
    }
    player
}

/// This many seconds into a stop.
fn touring(viewport: Viewport, stop: &str, seconds: u32) -> Player {
    let player = after(tourist(viewport), &["Tour", stop]);
    player.key(KeyCode::Enter).hold(Input::AUTOPILOT).wait_seconds(seconds);
    player
}

fn opening(viewport: Viewport, file: &[u8]) -> Player {
    let player = title(viewport, "race");
    player.drop_file(file);
    player
}

/// The hard bot's run under the widest name.
fn run(length: Length) -> Replay {
    let mut setup = RaceSetup::new(Seed(7), GroundSpec::Mountain(length), Rules::RACE).with_bots(1, Pilot::Hard);
    setup.riders[0].name = WIDEST_NAME.parse().expect("it is a name");
    Replay::record(setup, std::iter::repeat([Input::AUTOPILOT; _])).expect("the bot finishes").0
}

fn older_run() -> Replay {
    Replay { rules: 1, terrain: 0, ..run(Length::try_from(SHORT_METRES).expect("it is in range")) }
}

fn lost_challenge(viewport: Viewport) -> Player {
    let player = after(opening(viewport, &older_run().to_bytes()), &["Race the ghost"]);
    player.ride(Input::NONE).press("Ride again").ride(Input::NONE.with(Button::Tuck, true));
    player
}

/// A course with the longest texts, on which an idle rider stalls, and its author's run.
fn linked_course(viewport: Viewport) -> Player {
    let file = format!(
        r#"{{"name": "{}", "author": "{}", "description": "{}", "sections": [
            {{"length": 60}}, {{"right": 100, "radius": 100, "grade": 4, "width": 10, "bank": 35}}
        ]}}"#,
        "The long way round the lake, and back again by the old mill",
        NAMES[15],
        "Keep left at the pines. ".repeat(16),
    );
    let design = CourseDesign::from_json(&file).expect("it is a course");
    let setup = RaceSetup::new(Seed(0), GroundSpec::Course(design.clone().into()), Rules::STAGE);
    let setup = setup.with_player(WIDEST_NAME.parse().expect("it is a name"), Look::default());
    let run = Replay::record(setup, std::iter::repeat([Input::AUTOPILOT; _])).expect("the run ends").0;
    let player = title(viewport, "race");
    player.follow_link(&format!("#course={}", CourseLink::code(&design, Some(&run)))).reads("Author's time");
    player
}

/// The player has opened the runs of eight friends, each of whom was a little later off the line.
fn among_friends(viewport: Viewport) -> Player {
    let player = title(viewport, "trial");
    let ground = GroundSpec::Mountain(Length::try_from(SHORT_METRES).expect("it is in range"));
    for (index, name) in NAMES.iter().enumerate().skip(1).take(8) {
        let setup = RaceSetup::new(Seed(7), ground.clone(), Rules::RACE);
        let setup = setup.with_player(name.parse().expect("it is a name"), Look::HOUSE[index]);
        let input = |tick| if tick < COUNTDOWN_TICKS + 25 * index as u32 { Input::NONE } else { Input::AUTOPILOT };
        let run = Replay::record(setup, (0..).map(|tick| [input(tick); _])).expect("the bot finishes").0;
        player.drop_file(run.to_bytes()).press("Back");
    }
    player
}

fn among_ghosts(viewport: Viewport) -> Player {
    let player = after(among_friends(viewport), &["Modes", "Ghosts", "Race 7 ghosts"]);
    player.wait_frames(COUNTDOWN_TICKS + 110).hold(Input::AUTOPILOT).wait_seconds(4);
    player
}

fn against_ghosts(viewport: Viewport) -> Player {
    let player = among_ghosts(viewport);
    player.hold(Input::NONE.with(Button::Brake, true)).wait_seconds(1);
    player.ride(Input::AUTOPILOT);
    player
}

fn replays(viewport: Viewport) -> Player {
    let player = ridden(viewport, "race");
    for _ in 0..6 {
        player.press("Another mountain").ride(Input::AUTOPILOT);
    }
    after(player, &["Leave", "Replays"])
}

fn room(viewport: Viewport, count: usize) -> Vec<Player> {
    room_of(title(viewport, "race"), count)
}

/// A desktop's own room, once the router has opened it, or has failed to with this advice.
fn opened_to_internet(viewport: Viewport, advice: Option<&str>) -> Player {
    let host = after(World::with_screens_of(viewport).desktop(Launch::default()), &["Invite a friend"]);
    host.with_network(|state| state.router_advice = advice.map(String::from));
    if viewport.is_compact() {
        host.press("Invite");
    }
    host.press("Open to the internet").wait_seconds(1);
    host
}

fn room_of(host: Player, count: usize) -> Vec<Player> {
    let host = after(host, &["Invite a friend"]);
    let invite = Invite::parse(&host.clipboard(), None).expect("it is an invite");
    let mut players = vec![host];
    for (index, name) in NAMES.iter().enumerate().take(count).skip(1) {
        let first_screen = FirstScreen::Room(invite.clone());
        let launch = Launch { first_screen, spectate: index >= MAX_RIDERS, ..Launch::default() };
        players.push(named(&players[0].world, name, launch));
    }
    players[0].wait_seconds(1);
    players
}

fn full_lobby(viewport: Viewport) -> Player {
    let mut players = room(viewport, NAMES.len());
    players[0].wait_seconds(5);
    for player in players[1..MAX_RIDERS].iter().step_by(2) {
        player.gesture(UiInput { accept: true, ..UiInput::default() });
    }
    players[8].set_hidden(true);
    players[3].key(KeyCode::Key1);
    players.remove(0)
}

/// The host has chosen a course, and has left in the moment before it was sent.
fn lobby_without_its_course(viewport: Viewport) -> Player {
    let mut players = room(viewport, 3);
    let course = OpenedFile::typed(r#"{"name": "Mine", "sections": [{"length": 200}]}"#);
    players[0].with_host(|host| host.send(AppEvent::FileOpened(Ok(course))));
    let mut frames = 0..FRAMES_TO_HEAR;
    while !players[1].text().contains("not here yet") && frames.next().is_some() {
        players[1].wait_frames(1);
    }
    players[0].close();
    players[1].wait_seconds(10).reads("Nobody here has this course");
    players.remove(1)
}

fn newcomers_lobby(viewport: Viewport) -> Player {
    let host = room(viewport, 2).remove(0);
    let invite = Invite::parse(&host.clipboard(), None).expect("it is an invite");
    let newcomer = host.world.browser(Launch { first_screen: FirstScreen::Room(invite), ..Launch::default() });
    newcomer.wait_seconds(1);
    newcomer
}

/// The people of a full room, at the results of this many races.
fn after_races(host: Player, races: usize) -> Vec<Player> {
    let players = room_of(host, RACING_PEOPLE);
    players[0].press("Race").step("Bots", -1);
    for race in 0..races {
        for (index, player) in players.iter().enumerate() {
            let rides_well = (index + race) % 2 == 0;
            player.hold(if rides_well { Input::AUTOPILOT } else { Input::NONE.with(Button::Tuck, true) });
            player.key(KeyCode::Enter);
        }
        players[0].wait_for_screen("race").wait_for_screen("results").wait_seconds(1);
    }
    players
}

fn full_results(viewport: Viewport) -> Player {
    after_races(title(viewport, "race"), 1).remove(0)
}

/// The table after this many races of a cup of three.
fn cup(viewport: Viewport, races: usize) -> Player {
    cup_players(viewport, races).remove(0)
}

fn cup_players(viewport: Viewport, races: usize) -> Vec<Player> {
    let cup = CupMix::named("mountains").expect("it is a mix").events(3, Seed(7));
    let host = named(&World::with_screens_of(viewport), NAMES[0], Launch { cup, ..launch("race") });
    let players = after_races(host, races);
    players[0].wait_seconds(6);
    players
}

fn not_copied(viewport: Viewport) -> Player {
    let player = ridden(viewport, "trial");
    player.with_host(|host| host.clipboard_works = false);
    after(player, &["Challenge a friend"])
}

fn pad_keyboard(viewport: Viewport) -> Player {
    let player = after(title(viewport, "race"), &["Locker"]);
    player.use_device(Device::Pad).press("Name");
    player
}

fn touch_controls(viewport: Viewport) -> Player {
    let player = title(viewport, "race");
    player.use_device(Device::Touch);
    after(player, &["Controls"])
}

fn unreachable_server(viewport: Viewport) -> Player {
    let invite = Invite::numbered(&Site::new(&SITE.replace("https", "http"), None), 7);
    let launch = Launch { first_screen: FirstScreen::Room(invite), ..Launch::default() };
    World::with_screens_of(viewport).desktop(launch)
}
