//! A race between bots that is being filmed.

use powderline_sim::{BuiltGround, Event, Input, Look, MAX_RIDERS, Race, RaceSetup, step};
use powderline_view::conditions::{Conditions, TimeOfDay, Weather};
use powderline_view::hud::HudInfo;
use powderline_view::{FrameContents, Framing, Quality, RaceView, Renderer};
use std::sync::OnceLock;

pub const TICK_SECONDS: f32 = 1.0 / 60.0;

/// What the command line names, in place of the light and the weather that each seed chooses.
pub static NAMED_CONDITIONS: OnceLock<NamedConditions> = OnceLock::new();

#[derive(Clone, Copy, Default, clap::Args)]
pub struct NamedConditions {
    /// Instead of the seed's time of day: morning, noon, golden, dusk or night
    #[arg(long, global = true)]
    time: Option<TimeOfDay>,
    /// Instead of the seed's weather: clear, cloudy or snow
    #[arg(long, global = true)]
    weather: Option<Weather>,
}

pub struct Take {
    /// Tells it from every other take.
    id: u64,
    setup: RaceSetup,
    built: BuiltGround,
    frames: [Race; 2],
    pub conditions: Conditions,
    pub quality: Quality,
    pub framing: Framing,
    /// The seat of the followed rider.
    pub focus: usize,
}

impl Take {
    /// Goes on from any state of the race that `setup` describes, or from its countdown.
    pub fn new(setup: RaceSetup, from: Option<Race>) -> Self {
        let built = setup.build_ground();
        let frames = [from.unwrap_or_else(|| setup.start(&built)); 2];
        let id = powderline_platform::random_u64();
        let named = NAMED_CONDITIONS.get().copied().unwrap_or_default();
        let conditions = Conditions::of_race(&setup.ground, setup.seed).with(named.time, named.weather);
        Self { id, setup, built, frames, conditions, quality: Quality::High, framing: Framing::Chase, focus: 0 }
    }

    pub fn race(&self) -> &Race {
        &self.frames[1]
    }

    /// Puts the followed rider in `look`.
    pub fn dress(&mut self, look: Look) {
        self.setup.riders[0].look = look;
    }

    pub fn picture(&self) -> FrameContents<'_> {
        let viewport = Renderer::viewport([0.0; 4]);
        let touch = viewport.size.x < viewport.size.y;
        let hud = HudInfo { finish_confirmed: true, can_pause: true, can_restart: true, touch, ..HudInfo::default() };
        let race = RaceView::new(self.id, &self.setup, self.built.ground(), &self.frames, 1.0);
        FrameContents {
            sketch: None,
            race: RaceView { conditions: self.conditions, focus: self.focus, ..race },
            framing: self.framing,
            hud: (self.framing == Framing::Chase).then_some(hud),
            menu: None,
            focused: None,
            hovered: None,
            selection: None,
            messages: Vec::new(),
            viewport,
            quality: self.quality,
            resolution_scale: 1.0,
            reduced_motion: false,
        }
    }

    /// Rides on, moving the picture but drawing nothing.
    pub fn roll(&mut self, renderer: &mut Renderer, ticks: u32) {
        self.roll_with(renderer, ticks, |_| Input::AUTOPILOT);
    }

    /// The same, with every rider holding what `input` says.
    pub fn roll_with(&mut self, renderer: &mut Renderer, ticks: u32, input: impl Fn(&Race) -> Input) {
        for _ in 0..ticks {
            self.frames[0] = self.frames[1];
            let inputs = [input(self.race()); MAX_RIDERS];
            step(&mut self.frames[1], self.built.ground(), &inputs);
            let events: Vec<Event> = self.race().events().since(self.frames[0].events().count()).copied().collect();
            let picture = self.picture();
            renderer.animate(
                &FrameContents { race: RaceView { events: &events, ..picture.race }, ..picture },
                TICK_SECONDS,
            );
        }
    }
}
