//! The game in a page: its parameters, and what the page may call.

use crate::app::mode::Mode;
use crate::app::{self, Launch, Opening};
use crate::platform::link::{Invite, Site, parameter};
use crate::platform::system;
use anyhow::{Context, Result};
use std::str::FromStr;
use wasm_bindgen::prelude::wasm_bindgen;

pub fn run() {
    let address = system::address();
    let home = Site::new(&address, system::server());
    let launch = launch(address.split_once('?').map_or("", |(_, query)| query), &home);
    let failed = |error| Launch { opening: Opening::Error(format!("{error:#}.")), ..Launch::default() };
    app::open_window(Launch { home: Some(home), ..launch.unwrap_or_else(failed) });
    // After miniquad has set its own, which only logs.
    std::panic::set_hook(Box::new(|panic| system::crashed(&panic.to_string())));
}

fn launch(query: &str, home: &Site) -> Result<Launch> {
    fn read<T: FromStr<Err: std::fmt::Display>>(query: &str, name: &str) -> Result<Option<T>> {
        parameter(query, name)
            .map(|text| text.parse().map_err(|error| anyhow::anyhow!("The link's {name} is wrong: {error}")))
            .transpose()
    }
    let room = parameter(query, "room")
        .map(|code| Invite::parse(&code, Some(home)).context("The link's room is wrong"))
        .transpose()?;
    // A room is on the mountain that its link describes, whatever was last ridden alone.
    let mode = read(query, "mode")?.or(room.as_ref().map(|_| Mode::Race));
    Ok(Launch {
        // A link may not send the page to any server but its own.
        opening: room.map_or(Opening::Title, |invite| Opening::Room(Invite { home: home.clone(), ..invite })),
        seed: read(query, "seed")?,
        length: read(query, "length")?,
        mode,
        quality: read(query, "quality")?,
        autopilot: parameter(query, "autopilot")
            .is_some_and(|value| !["0", "false", "no", "off"].contains(&value.to_lowercase().as_str())),
        ..Launch::default()
    })
}

/// The JSON behind `window.powderline.status()`.
#[wasm_bindgen]
pub fn status() -> Option<String> {
    app::with_running(|app| serde_json::to_string(&app.status()).expect("a status is plain data"))
}

/// Keeps the game going while the page gets no frames.
#[wasm_bindgen]
pub fn pulse() {
    app::with_running(app::App::pulse);
}
