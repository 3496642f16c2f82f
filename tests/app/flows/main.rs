//! What players do, from a cold start, through the app's own events and effects.

mod backdrop;
mod cameras;
mod challenges;
mod course_links;
mod courses;
mod cups;
mod devices;
mod editor;
mod elements;
mod evening;
mod exports;
mod files;
mod ghost_tables;
mod grounds;
mod hosting;
mod internet;
mod layout;
mod locker;
mod monkey;
mod party_events;
mod people;
mod quick_match;
mod records;
mod riding;
mod rooms;
mod settings;
mod tour;
mod typing;

use powderline_app::modes::Mode;
use powderline_app::{Capabilities, FirstScreen, Launch};
use powderline_app_tests::{MemoryStorage, Player, World};
use powderline_ports::Invite;
use powderline_sim::{Button, GroundSpec, Input};

const TUCK: Input = Input::NONE.with(Button::Tuck, true);
/// Slower than [`WELL`] on any ground.
const COAST: Input = Input::NONE;
const BRAKE: Input = Input::NONE.with(Button::Brake, true);
/// As the hard bot rides.
const WELL: Input = Input::AUTOPILOT;

/// A link to 200 m of one mountain, in a mode.
fn short(mode: &str) -> Launch {
    let mode = Some(Mode::named(mode).unwrap());
    Launch { mode, seed: "alps".parse().ok(), length: "200".parse().ok(), ..Launch::default() }
}

/// The same, on that mountain's open slope.
fn on_the_open_slope(mode: &str) -> Launch {
    Launch { ground: Some(GroundSpec::WHOLE_OPEN_SLOPE), ..short(mode) }
}

fn joining(link: &str) -> Launch {
    Launch { first_screen: FirstScreen::Room(Invite::parse(link, None).unwrap()), ..Launch::default() }
}

fn named(world: &World, name: &str, launch: Launch) -> Player {
    let storage = MemoryStorage::default();
    storage.put("settings.json", format!(r#"{{"name": "{name}"}}"#));
    world.open(launch, &storage, Capabilities::BROWSER)
}

/// Ann has invited Bob, and both are in the lobby.
fn two_in_a_room(world: &World) -> (Player, Player) {
    let ann = named(world, "Ann", short("race"));
    ann.press("Invite a friend");
    let bob = named(world, "Bob", joining(&ann.clipboard()));
    bob.wait_seconds(1);
    (ann, bob)
}

/// The same, with Cy too.
fn three_in_a_room(world: &World) -> [Player; 3] {
    let (ann, bob) = two_in_a_room(world);
    let cy = named(world, "Cy", joining(&ann.clipboard()));
    cy.wait_seconds(1);
    [ann, bob, cy]
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A short course with a row of coins down its middle.
fn course(name: &str, length: u32, coins: u32) -> String {
    let coins = if coins == 0 { String::new() } else { format!(r#"{{"at": 10, "count": {coins}, "spacing": 1}}"#) };
    format!(r#"{{"name": "{name}", "author": "Ann", "sections": [{{"length": {length}, "coins": [{coins}]}}]}}"#)
}

/// Slower than [`COAST`].
fn dawdle(player: &Player) -> &Player {
    player.hold(BRAKE).wait_seconds(6).ride(COAST)
}

/// Pulls a stage's sling, lets go, and then holds `input` to the end.
fn sling_and_ride(player: &Player, input: Input) {
    player.hold(TUCK).wait_seconds(1).hold(Input::NONE).wait_frames(2).ride(input);
}
