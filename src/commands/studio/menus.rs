//! Every screen, filled with the longest and fullest content that it can have.

use crate::app::screens::{self, Action, Context, Lobby, Page};
use crate::app::settings::Settings;
use crate::app::solo::{Solo, cast};
use crate::platform::controls::Device;
use crate::platform::link::{Home, Invite, LinkError};
use crate::view::ui::Menu;
use powderline_net::{Member, Plan, PlayerId, Presence, Profile, Route};
use powderline_sim::{Input, Length, Mountain, Pilot, Seed};

const NAMES: [&str; 8] =
    ["Frosty Fox", "Swift Ibex", "WWWWWWWWWWWWWWWWWWWW", "Zoë Ñandú", "<b>&amp;</b>", "雪の王", "Снежок", "Icy Owl"];

fn lobby(count: usize, plan: Plan) -> Lobby {
    let member = |index: usize| {
        let profile = Profile {
            name: NAMES[index].parse().expect("these are names"),
            colour: index as u8,
            autopilot: index == 2,
        };
        let presence = Presence {
            profile,
            since: index as u64,
            plan,
            ticket: 0,
            ready: index % 2 == 1,
            racing: false,
            away: index == 7,
            wins: index as u16 % 3,
        };
        Member {
            id: PlayerId(index as u64),
            presence,
            responding: true,
            route: (index > 0).then_some(Route::Direct),
            ping: Some(23 * index as u64),
        }
    };
    Lobby {
        invite: Invite::parse("7K3MQ9XW", Some(&Home::new("https://powderline.example/", None))).expect("it is a code"),
        members: (0..count).map(member).collect(),
        paths: (1..count).map(|index| (PlayerId(index as u64), ["relay", "direct", "turn"][index % 3])).collect(),
        plan: Some(plan),
        is_host: true,
        is_ready: false,
        has_server: true,
        confirmed: count < 8,
        has_report: false,
    }
}

pub fn all(seed: Seed) -> Vec<(&'static str, Menu<Action>)> {
    let settings = Settings { name: NAMES[0].parse().expect("it is a name"), ..Settings::default() };
    let plan = Plan { seed, length: Length::default(), bots: 3, level: Pilot::Medium };
    let error =
        LinkError::Unreachable { server: "powderline.example".into(), cause: "it did not answer".into() }.to_string();
    let context = Context {
        settings: &settings,
        plan,
        device: Device::Keyboard,
        editing: None,
        error: &error,
        online: false,
        fullscreen: false,
        has_home: true,
    };
    let results = |count: usize, online: bool| {
        let lobby = lobby(count, plan);
        let race = Plan { bots: 2, ..plan }.race(&Mountain::new(seed), count);
        let mut solo = Solo::from_race(
            seed,
            race,
            cast(lobby.members.iter().map(|member| &member.presence.profile), race.riders().len()),
        );
        while solo.result().is_none() {
            solo.tick(Input::AUTOPILOT);
        }
        screens::results(
            &solo.stage(0.0),
            solo.result().expect("it has just ended"),
            Some(&lobby).filter(|_| online),
            &context,
        )
    };
    let page = |page| screens::page(&page, &context);
    vec![
        ("title", screens::title(&context)),
        ("lobby", screens::lobby(&lobby(2, Plan { bots: 0, ..plan }), &context)),
        ("lobby-full", screens::lobby(&lobby(8, plan), &context)),
        ("results", results(1, false)),
        ("results-full", results(8, true)),
        ("setup", page(Page::Setup)),
        ("settings", page(Page::Settings)),
        ("keys", page(Page::Keys)),
        ("controls", page(Page::Controls)),
        ("controls-touch", screens::page(&Page::Controls, &Context { device: Device::Touch, ..context })),
        ("join", page(Page::Join)),
        ("quick-match", page(Page::Strangers)),
        ("pause", page(Page::Pause)),
        ("error", page(Page::Error)),
    ]
}
