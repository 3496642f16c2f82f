//! The game in a page: its parameters, and what the page may call.

use crate::shell::{self, Shell, WindowOptions};
use anyhow::{Context, Result, anyhow};
use powderline_app::modes::Mode;
use powderline_app::{AppEvent, FirstScreen, Launch, TypedSeed, parse_mountain};
use powderline_platform::{random_u64, system};
use powderline_ports::{ElementEvent, Invite, Site, parameter};
use powderline_sim::Length;
use std::fmt::Display;
use wasm_bindgen::prelude::wasm_bindgen;

/// A switch in the address is on unless it has one of these values.
const OFF: [&str; 4] = ["0", "false", "no", "off"];

pub fn run() {
    let address = system::address();
    let site = Site::new(&address, system::server());
    let query = address.split_once('?').map_or("", |(_, query)| query);
    let failed = |error| Launch { first_screen: FirstScreen::Error(format!("{error:#}.")), ..Launch::default() };
    let launch = launch(query, &site).unwrap_or_else(failed);
    shell::open_window(Launch { site: Some(site), ..launch }, &WindowOptions::default());
    // After miniquad has set its own, which only logs.
    std::panic::set_hook(Box::new(|panic| system::crashed(&panic.to_string())));
}

fn launch(query: &str, site: &Site) -> Result<Launch> {
    let mut launch = Launch {
        mode: read(query, "mode", Mode::named)?,
        seed: read(query, "seed", str::parse)?,
        length: read(query, "length", str::parse)?,
        quality: read(query, "quality", str::parse)?,
        name: read(query, "name", str::parse)?,
        autopilot: is_on(query, "autopilot"),
        spectate: is_on(query, "spectate"),
        ..Launch::default()
    };
    if let Some(code) = parameter(query, "room") {
        let invite = Invite::parse(&code, Some(site)).context("The link's room is wrong")?;
        // A link may not send the page to any server but its own.
        launch.first_screen = FirstScreen::Room(Invite { site: site.clone(), ..invite });
        // A room is on what its link describes, whatever was last ridden alone.
        launch.mode.get_or_insert(Mode::usual());
        launch.seed.get_or_insert_with(|| TypedSeed::random(random_u64()));
    }
    let mountain = read(query, "ground", parse_mountain)?;
    if mountain.is_some() || launch.seed.is_some() || launch.length.is_some() {
        launch.ground = Some(mountain.unwrap_or_default().mountain(Length::default()));
    }
    Ok(launch)
}

fn is_on(query: &str, name: &str) -> bool {
    parameter(query, name).is_some_and(|value| !OFF.contains(&value.to_lowercase().as_str()))
}

fn read<T, E: Display>(query: &str, name: &str, parse: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>> {
    let parsed = parameter(query, name).map(|text| parse(&text)).transpose();
    parsed.map_err(|error| anyhow!("The link's {name} is wrong: {error}"))
}

/// The JSON behind `window.powderline.status()`.
#[wasm_bindgen]
pub fn status() -> Option<String> {
    shell::with_running(|shell| serde_json::to_string(&shell.status()).expect("a status is plain data"))
}

/// Acts on the input that has come, while the browser is still handling it.
#[wasm_bindgen(js_name = actNow)]
pub fn act_now() {
    shell::with_running(|shell| shell.act_now(None));
}

/// The element with this place in the focus order has been given the focus.
#[wasm_bindgen(js_name = focusTarget)]
pub fn focus_target(index: usize) {
    tell_of(ElementEvent::Focused(index));
}

/// The field that is being typed into now holds `text`.
#[wasm_bindgen(js_name = editField)]
pub fn edit_field(text: String) {
    tell_of(ElementEvent::Edited(text));
}

/// The typing has ended, by Enter or else by a loss of focus.
#[wasm_bindgen(js_name = endField)]
pub fn end_field(is_submitted: bool) {
    tell_of(if is_submitted { ElementEvent::Submitted } else { ElementEvent::Left });
}

fn tell_of(event: ElementEvent) {
    shell::with_running(|shell| shell.act_now(Some(AppEvent::Element(event))));
}

/// Keeps the game going while the page gets no frames. Says whether that must be done at every tick, as in a room.
#[wasm_bindgen(js_name = advanceWithoutFrame)]
pub fn advance_without_frame() -> bool {
    shell::with_running(Shell::advance_without_frame).unwrap_or(true)
}
