//! Every screen, filled with the longest and fullest content that it can have.

use crate::app::mode::Mode;
use crate::app::replays::{Held, Listing};
use crate::app::screens::{self, Action, Context, Drawer, Lobby, Page};
use crate::app::solo::Solo;
use crate::app::store::courses::Courses;
use crate::app::store::settings::Settings;
use crate::app::store::shelf::{Row, Shelf};
use crate::app::targets::Targets;
use crate::app::viewer::{Viewer, Watching};
use crate::platform::controls::Device;
use crate::platform::link::{Invite, LinkError, Site};
use crate::view::ui::Menu;
use powderline_net::{GroundId, Member, PlayerId, Presence, Profile, RoomSettings, Route};
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, Input, Look, Pilot, Seed};
use std::rc::Rc;

const NAMES: [&str; 8] =
    ["Frosty Fox", "Swift Ibex", "WWWWWWWWWWWWWWWWWWWW", "Zoë Ñandú", "<b>&amp;</b>", "雪の王", "Снежок", "Icy Owl"];

fn lobby(count: usize, plan: RoomSettings) -> Lobby {
    let member = |index: usize| {
        let profile = Profile {
            name: NAMES[index].parse().expect("these are names"),
            look: Look::HOUSE[index],
            autopilot: index == 2,
        };
        let presence = Presence {
            profile,
            since: index as u64,
            settings: plan.clone(),
            has_ground: true,
            hidden: false,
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
        invite: Invite::parse("7K3MQ9XW", Some(&Site::new("https://powderline.example/", None))).expect("it is a code"),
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

/// A race that has ended, and its replay.
fn ridden(plan: RoomSettings, venue: &GroundSpec, people: usize, bots: u8) -> (Solo, Rc<Replay>) {
    let members = lobby(people, plan.clone()).members;
    let profiles = members.iter().map(|member| &member.presence.profile);
    let mut setup = RoomSettings { bots, ..plan.clone() }.race_setup(venue.clone(), profiles, 0);
    if *venue == GroundSpec::WHOLE_MOUNTAIN {
        setup.rules = powderline_sim::Rules::ENDLESS;
    }
    let mut solo = Solo::new(setup);
    while solo.result().is_none() {
        solo.tick(Input::AUTOPILOT);
    }
    let replay = solo.take_replay().and_then(Result::ok).expect("it has just ended");
    (solo, replay.into())
}

pub fn all(seed: Seed) -> Vec<(&'static str, Menu<Action>)> {
    let settings = Settings { name: NAMES[0].parse().expect("it is a name"), ..Settings::default() };
    let plan = RoomSettings { seed, bots: 3, ..RoomSettings::default() };
    let error =
        LinkError::Unreachable { server: "powderline.example".into(), cause: "it did not answer".into() }.to_string();
    let mountain = GroundSpec::Mountain(plan.length);
    let (trial, endless, field) = (
        ridden(plan.clone(), &mountain, 1, 0),
        ridden(plan.clone(), &GroundSpec::WHOLE_MOUNTAIN, 1, 0),
        ridden(plan.clone(), &mountain, 8, 0),
    );
    let mut older = Replay { rules: 1, terrain: 0, ..(*trial.1).clone() };
    older.setup.riders[0].name = NAMES[2].parse().expect("it is a name");
    let older = Rc::new(older);
    let held = |replay: &Rc<Replay>| Held { replay: replay.clone(), name: Some("recent-01798848000-".into()) };
    let lines = [&trial.1, &endless.1, &field.1, &older].into_iter().cycle().take(6).map(held).collect();
    let listing = Listing { row: Row::Recent, page: (0, 4), lines };
    let targets = |solo: &Solo| Targets::find(solo.setup(), None, &mut Shelf::default()).expect("the rider is alone");
    let (trial_targets, endless_targets) = (targets(&trial.0).against(Some(older.clone()), true), targets(&endless.0));
    let mut courses = Courses::default();
    courses.load(&mut Vec::new());
    let serpent = courses.get(courses.slopes()[4]).expect("there are five stages").1.clone();
    let stage = ridden(plan.clone(), &GroundSpec::Course(serpent.clone()), 1, 0);
    let (stage_targets, derby) =
        (targets(&stage.0), ridden(RoomSettings { level: Pilot::Rival, ..plan.clone() }, &GroundSpec::Derby, 1, 1));
    let (opened, mut viewer) = ((held(&older), None), Viewer::new((*field.1).clone(), Vec::new()));
    viewer.act(Watching::Seek(400));
    let context = Context {
        settings: &settings,
        plan: &plan,
        word: None,
        venue: Some(&mountain),
        stage: Some((4, &serpent)),
        mode: Mode::Race,
        targets: None,
        onward: Some(("Another mountain", Action::RideAnother)),
        last: None,
        opened: Some(&opened),
        listing: &listing,
        looks: &[],
        coins: 62,
        device: Device::Keyboard,
        editing: None,
        error: &error,
        online: false,
        fullscreen: false,
        has_home: true,
    };
    let results = |(solo, replay): &(Solo, Rc<Replay>), lobby: Option<&Lobby>, targets| {
        let context = Context { last: Some(replay), targets, ..context };
        screens::results(&solo.stage(0.0), solo.result().expect("it has ended"), lobby, &context)
    };
    let page = |page| screens::page(&page, &context);
    let mut stranded = lobby(3, RoomSettings { ground: GroundId::Course(0), ..plan.clone() });
    stranded.members.iter_mut().for_each(|member| member.presence.has_ground = false);
    vec![
        ("title", screens::title(&context)),
        ("lobby", screens::lobby(&lobby(2, RoomSettings { bots: 0, ..plan.clone() }), &context)),
        ("lobby-full", screens::lobby(&lobby(8, plan.clone()), &context)),
        ("lobby-no-course", screens::lobby(&stranded, &Context { venue: None, ..context })),
        ("results", results(&ridden(plan.clone(), &mountain, 1, 3), None, None)),
        ("results-trial", results(&trial, None, Some(&trial_targets))),
        ("results-endless", results(&endless, None, Some(&endless_targets))),
        ("results-full", results(&field, Some(&lobby(8, plan.clone())), None)),
        ("setup", page(Page::Setup)),
        (
            "setup-trial",
            screens::page(&Page::Setup, &Context { mode: Mode::Trial, targets: Some(&trial_targets), ..context }),
        ),
        (
            "setup-stage",
            screens::page(&Page::Setup, &Context { mode: Mode::Stage, targets: Some(&stage_targets), ..context }),
        ),
        ("results-stage", results(&stage, None, Some(&stage_targets))),
        ("results-derby", results(&derby, None, None)),
        ("locker", page(Page::Locker(Drawer::You))),
        ("locker-outfit", page(Page::Locker(Drawer::Outfit))),
        ("replays", page(Page::Replays)),
        ("challenge", page(Page::Replay)),
        ("import", page(Page::Import)),
        ("viewer", screens::viewer(&viewer)),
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
