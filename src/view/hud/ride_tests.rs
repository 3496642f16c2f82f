//! The HUD over whole races of sixteen, through the real camera, on screens from 320 px to 4K.

use super::{Emote, Hud, HudInfo, ShownEmote, TerrainWarning, Watching, layout};
use crate::RaceView;
use crate::camera::{FollowCamera, FollowSettings, Followed, Framing, Subject};
use crate::math::{precise, radians, vector, world_position};
use crate::run_shape::{line_offset, progress_after, snow_at, way_at};
use crate::scene::HeadLocation;
use crate::ui::test_support::{assert_no_text_overlaps_or_clips, canvas, shows, viewports};
use crate::ui::{Canvas, Rect, Viewport};
use glam::{DVec3, Vec2};
use powderline_sim::rider::RiderMode;
use powderline_sim::{
    BuiltGround, Event, EventKind, GroundSpec, Input, Length, MAX_RIDERS, Pilot, Race, RaceSetup, Rules, Seed, step,
};

/// The middle of the frame, in shares of it.
const MIDDLE: Rect = Rect { min: Vec2::splat(1.0 / 3.0), max: Vec2::new(2.0 / 3.0, 0.6) };
const HINT: &str = "At a fork, blue is the safe way. Orange is quicker, and riskier.";
const MESSAGE: &str = "Icy Owl left the room.";
const TICKS_A_FRAME: u32 = 6;
const FRAME_SECONDS: f32 = TICKS_A_FRAME as f32 / 60.0;
/// Each screen is drawn in one of this many frames.
const FRAMES_A_DRAWING: u32 = 4;

/// A race of sixteen bots, seen from the first seat.
struct Ride {
    setup: RaceSetup,
    built: BuiltGround,
    frames: [Race; 2],
    events: Vec<Event>,
}

/// One screen that a ride is shown on.
struct Screen {
    viewport: Viewport,
    follower: FollowCamera,
    hud: Hud,
    canvas: Canvas,
    /// How many of the canvas's lines belong to gauges, which keep their places. The rest are passing words.
    gauge_lines: usize,
}

/// How often something was shown, of the times that there was cause to.
#[derive(Debug, Default)]
struct Tally {
    shown: u32,
    due: u32,
}

impl Ride {
    fn new(seed: u64, ground: GroundSpec, rules: Rules) -> Self {
        let field = RaceSetup::new(Seed(seed), ground, rules).with_bots(6, Pilot::Reckless);
        let mut setup = field.with_bots(MAX_RIDERS as u8, Pilot::Hard);
        setup.riders[1].name = "WWWWWWWWWWWWWWWWWWWW".parse().expect("it is a name");
        let built = setup.build_ground();
        Self { frames: [setup.start(&built); 2], setup, built, events: Vec::new() }
    }

    fn view(&self) -> RaceView<'_> {
        RaceView { events: &self.events, ..RaceView::new(1, &self.setup, self.built.ground(), &self.frames, 1.0) }
    }

    fn advance(&mut self) {
        let seen = self.frames[1].events().count();
        for _ in 0..TICKS_A_FRAME {
            self.frames[0] = self.frames[1];
            step(&mut self.frames[1], self.built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        self.events = self.frames[1].events().since(seen).copied().collect();
    }

    fn is_under_way(&self) -> bool {
        self.frames[1].runs()[0].ending().is_none() && !self.frames[1].is_over()
    }

    fn place_name(&self) -> Option<&'static str> {
        let BuiltGround::Mountain(mountain) = &self.built else { return None };
        let place = mountain.terrain().place_at(self.frames[1].riders()[0].position.z);
        place.map(|place| place.kind.title())
    }

    /// The snow that the rider will be on in two seconds, if they keep to their way.
    fn run_ahead(&self) -> DVec3 {
        let ground = self.built.ground();
        let rider = &self.frames[1].riders()[0];
        let track = ground.track(rider.position.level());
        let way = way_at(ground, track);
        let progress = progress_after(ground, precise(track.progress), way, 2.0 * precise(rider.speed()));
        snow_at(ground, progress, line_offset(ground, progress, way)).position
    }
}

impl Screen {
    fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            follower: FollowCamera::default(),
            hud: Hud::default(),
            canvas: canvas(&viewport),
            gauge_lines: 0,
        }
    }

    fn follow(&mut self, ride: &Ride) {
        let race = &ride.frames[1];
        let rider = &race.riders()[0];
        let ground = ride.built.ground();
        let position = world_position(rider.position);
        let subject = Subject { position, velocity: vector(rider.velocity), heading: radians(rider.course) };
        let settings = FollowSettings::plain(Framing::Chase, self.viewport.size.x / self.viewport.size.y);
        self.follower.follow(Followed::new(subject, race, 0, ground), ground, settings, FRAME_SECONDS);
        self.hud.follow(&ride.view(), ride.place_name(), FRAME_SECONDS);
    }

    fn draw(&mut self, ride: &Ride, info: &HudInfo, messages: &[&str]) {
        let view = ride.view();
        self.canvas.begin(&self.viewport);
        let area = layout::area(&self.canvas.space);
        self.hud.draw_gauges(&mut self.canvas, area, &view, info);
        self.gauge_lines = self.canvas.lines().len();

        self.canvas.begin(&self.viewport);
        let camera = &self.follower.camera;
        let locate = |seat: usize| HeadLocation::new(camera, world_position(view.race().riders()[seat].position));
        self.hud.draw(&mut self.canvas, &view, info, messages, locate);
    }

    fn passing_words(&self) -> impl Iterator<Item = &(String, Rect)> {
        self.canvas.lines()[self.gauge_lines..].iter().filter(|(text, _)| !text.is_empty())
    }

    fn pixel_of(&self, position: DVec3) -> Option<Vec2> {
        self.follower.camera.project(position).map(|share| share * self.viewport.size)
    }

    #[track_caller]
    fn assert_middle_is_clear(&self, ride: &Ride) {
        let middle = Rect::from_corner(Vec2::ZERO, self.viewport.size).part(MIDDLE);
        for (text, rect) in self.canvas.lines().iter().filter(|(text, _)| !text.is_empty()) {
            assert!(!rect.overlaps(middle), "{text:?} is in the middle, {}", self.describe(ride));
        }
    }

    #[track_caller]
    fn assert_no_rider_is_covered(&self, ride: &Ride, except_by: &[&str]) {
        let is_near = |position: &DVec3| (3.0..100.0).contains(&self.follower.camera.relative(*position).length());
        let boards = ride.frames[1].riders().iter().map(|rider| world_position(rider.position)).filter(is_near);
        let bodies = boards.flat_map(|board| [0.2, 0.9, 1.6].map(|height| board + DVec3::Y * height));
        for body in bodies.filter_map(|position| self.pixel_of(position)) {
            for (text, rect) in self.passing_words().filter(|(text, _)| !except_by.concat().contains(text.as_str())) {
                assert!(!rect.contains(body), "{text:?} covers a rider, {}", self.describe(ride));
            }
        }
    }

    fn describe(&self, ride: &Ride) -> String {
        format!("at tick {} of {:?} on {:?}", ride.frames[1].tick(), ride.setup.seed, self.viewport)
    }
}

impl Tally {
    fn count(&mut self, is_shown: bool) {
        self.due += 1;
        self.shown += u32::from(is_shown);
    }

    #[track_caller]
    fn assert_share(&self, what: &str, least: f32) {
        println!("{what}: {self:?}");
        assert!(self.due > 100 && self.shown as f32 >= self.due as f32 * least, "{what}: {self:?}");
    }
}

fn solo(touch: bool) -> HudInfo {
    HudInfo { can_pause: true, can_restart: true, touch, hint: Some(HINT.into()), ..HudInfo::default() }
}

fn in_a_room(touch: bool) -> HudInfo {
    let emotes = vec![ShownEmote { emote: Emote::Horn, seat: Some(2), name: "Sol".into(), age_seconds: 1.0 }];
    HudInfo {
        can_pause: true,
        can_emote: true,
        touch,
        link: Some((3, "42 ms relay".into())),
        emotes,
        ..HudInfo::default()
    }
}

/// Rides to the first seat's end, and calls `look` for each screen in turn.
fn watch(mut ride: Ride, mut look: impl FnMut(&Ride, &mut Screen)) {
    let mut screens = viewports().map(Screen::new);
    while ride.is_under_way() {
        ride.advance();
        for (screen, index) in screens.iter_mut().zip(0..) {
            screen.follow(&ride);
            if ride.is_under_way() && (ride.frames[1].tick() / TICKS_A_FRAME + index).is_multiple_of(FRAMES_A_DRAWING) {
                look(&ride, screen);
            }
        }
    }
}

fn a_kilometre() -> GroundSpec {
    GroundSpec::Mountain(Length::CHOICES[0])
}

#[test]
fn words_keep_off_the_middle_the_run_ahead_and_every_rider_and_are_still_shown() {
    let rides = [
        Ride::new(1, a_kilometre(), Rules::RACE.with_close_racing(true)),
        Ride::new(2, a_kilometre(), Rules::RACE),
        Ride::new(3, GroundSpec::Park, Rules::TRICK_CONTEST),
        Ride::new(4, GroundSpec::Derby, Rules::DERBY),
    ];
    let [mut hints, mut tricks, mut warnings, mut clear_runs] = [(); 4].map(|()| Tally::default());
    for ride in rides {
        let mut last_trick: Option<Event> = None;
        watch(ride, |ride, screen| {
            let race = &ride.frames[1];
            screen.draw(ride, &solo(screen.viewport.pixel_ratio >= 2.0 || screen.viewport.size.x < 400.0), &[]);
            assert_no_text_overlaps_or_clips(&screen.canvas, &screen.viewport);
            screen.assert_middle_is_clear(ride);
            screen.assert_no_rider_is_covered(ride, &[]);

            hints.count(shows(&screen.canvas, HINT));
            let own_trick = |event: &&Event| event.rider() == 0 && event.kind() == EventKind::Trick;
            last_trick = ride.events.iter().rfind(own_trick).copied().or(last_trick);
            if let Some(trick) = last_trick.filter(|trick| race.tick() < trick.tick + 30) {
                tricks.count(shows(&screen.canvas, &trick.trick.to_string().to_uppercase()));
            }
            if TerrainWarning::of(&ride.view()).is_some() {
                warnings.count(["JUMP", "BRAKE", "DEEP SNOW"].iter().any(|word| shows(&screen.canvas, word)));
            }
            if let Some(ahead) =
                screen.pixel_of(ride.run_ahead()).filter(|_| race.riders()[0].mode() == RiderMode::Carve)
            {
                clear_runs.count(!screen.passing_words().any(|(_, rect)| rect.contains(ahead)));
            }
        });
    }
    hints.assert_share("hints", 0.9);
    tricks.assert_share("tricks", 0.9);
    warnings.assert_share("warnings", 0.99);
    clear_runs.assert_share("the run ahead", 0.995);
}

#[test]
fn in_a_room_the_leader_and_the_neighbours_are_named_and_a_message_is_always_shown() {
    watch(Ride::new(5, a_kilometre(), Rules::RACE.with_close_racing(true)), |ride, screen| {
        let race = &ride.frames[1];
        let watching = (race.tick() / 600 % 2 == 1).then(Watching::default);
        screen.draw(ride, &HudInfo { watching, ..in_a_room(true) }, &[MESSAGE]);
        assert_no_text_overlaps_or_clips(&screen.canvas, &screen.viewport);
        screen.assert_middle_is_clear(ride);
        screen.assert_no_rider_is_covered(ride, &[MESSAGE]);
        assert!(shows(&screen.canvas, MESSAGE), "{}", screen.describe(ride));
        assert_eq!(shows(&screen.canvas, "WATCHING"), watching.is_some());

        // The order is read afresh in the first frame of each second.
        if race.tick() > 300 && race.tick() % 60 == 0 {
            let order = race.standings();
            let own = order.iter().position(|&seat| seat == 0).expect("everybody has a place");
            for place in [0, own.saturating_sub(1), own, (own + 1).min(MAX_RIDERS - 1)] {
                let name = &ride.setup.riders[order[place]].name.as_str()[..3];
                let is_listed =
                    screen.canvas.lines()[..screen.gauge_lines].iter().any(|(text, _)| text.starts_with(name));
                assert!(is_listed, "{name} is not listed, {}", screen.describe(ride));
            }
        }
    });
}

#[test]
fn a_knockout_shows_how_many_are_left_and_tells_of_each_who_goes_out() {
    let mut ride = Ride::new(6, GroundSpec::WHOLE_MOUNTAIN, Rules::KNOCKOUT);
    let mut screen = Screen::new(viewports()[7]);
    let mut told = Vec::new();
    while ride.is_under_way() && ride.frames[1].riders_left() > MAX_RIDERS - 3 {
        let before = ride.frames[1];
        ride.advance();
        screen.follow(&ride);
        let race = &ride.frames[1];
        if let Some(seat) = before.last_rider_left().filter(|&seat| seat > 1 && race.runs()[seat].ending().is_some()) {
            screen.draw(&ride, &HudInfo::default(), &[]);
            assert!(shows(&screen.canvas, &format!("{} is out", ride.setup.riders[seat].name)));
            assert!(shows(&screen.canvas, &format!("/{}", race.riders_left())));
            assert_eq!(shows(&screen.canvas, "YOU ARE LAST"), race.last_rider_left() == Some(0));
            told.push(seat);
        }
    }
    assert!(!told.is_empty());
}
