//! A lone rider's sling, which waits for as long as they like, and starts the race when they let go.
//!
//! The race itself knows only its countdown. So the wait is kept outside it, and is turned into the countdown's
//! inputs that end on the same pull and aim. Replays, ghosts and records then need nothing of their own.

use powderline_sim::tuning::{COUNTDOWN_TICKS, PULL_TICKS, SLING_AIM, SLING_AIM_RATE, TICK_RATE};
use powderline_sim::{Button, Input};

const PULLS: [Button; 2] = [Button::Jump, Button::Tuck];

#[derive(Clone, Copy, Default)]
pub struct Sling {
    held: Input,
    /// Ticks of pull that it holds.
    drawn: u32,
    /// Steps of steering that the aim has taken to the right, added over the ticks.
    aim: i32,
    /// Whether jump has been seen up. Its button also works the menus, and may still be down from there.
    armed: bool,
}

impl Sling {
    /// Takes one tick's input, and says whether the rider has let go.
    pub fn hold(&mut self, input: Input) -> bool {
        self.armed |= !input.holds(Button::Jump);
        let input = input.with(Button::Jump, self.armed && input.holds(Button::Jump));
        let before = std::mem::replace(&mut self.held, input);
        if PULLS.iter().any(|&pull| before.holds(pull) && !input.holds(pull)) {
            return true;
        }
        if PULLS.iter().any(|&pull| input.holds(pull)) {
            let change = if input.holds(Button::Brake) { -1 } else { 1 };
            self.drawn = self.drawn.saturating_add_signed(change).clamp(1, PULL_TICKS);
        }
        let widest = (SLING_AIM * TICK_RATE * Input::STEER_STEPS / SLING_AIM_RATE).floor() + 1;
        self.aim = (self.aim + input.steer_steps()).clamp(-widest, widest);
        false
    }

    /// Gives up the pull without a launch, and keeps the aim.
    pub fn slacken(&mut self) {
        *self = Self { aim: self.aim, ..Self::default() };
    }

    /// An input for each tick of the countdown. The first does nothing.
    pub fn countdown(self) -> impl Iterator<Item = Input> {
        let pulling = (1..COUNTDOWN_TICKS).scan(self.aim, move |unsteered, tick| {
            let input = Input::NONE.steering(*unsteered).with(Button::Tuck, tick + self.drawn >= COUNTDOWN_TICKS);
            *unsteered -= input.steer_steps();
            Some(input)
        });
        [Input::NONE].into_iter().chain(pulling)
    }
}

#[cfg(test)]
mod tests {
    use crate::app::solo::Solo;
    use crate::view::real;
    use powderline_net::{Profile, RoomSettings};
    use powderline_sim::Button::{Brake, Jump, Tuck};
    use powderline_sim::course::CourseDesign;
    use powderline_sim::tuning::COUNTDOWN_TICKS;
    use powderline_sim::{Button, EventKind, GroundSpec, Input, Look};

    const PAUSE: (u32, i32, &[Button]) = (0, 0, &[]);

    /// A short stage after these spells, each of ticks, steering and buttons.
    fn after(spells: &[(u32, i32, &[Button])]) -> Solo {
        let design = CourseDesign::from_json(r#"{"name": "Short", "sections": [{"length": 120}]}"#).unwrap();
        let profile = Profile { name: "Rider".parse().unwrap(), look: Look::default(), autopilot: false };
        let mut solo = Solo::new(powderline_sim::RaceSetup {
            rules: powderline_sim::Rules::STAGE,
            ..RoomSettings::default().race_setup(GroundSpec::Course(design.into()), [&profile], 0)
        });
        for &(ticks, steer, buttons) in spells {
            let input = buttons.iter().fold(Input::NONE.steering(steer), |input, &button| input.with(button, true));
            (0..ticks).for_each(|_| solo.tick(input));
            if ticks == PAUSE.0 {
                solo.pause();
            }
        }
        solo
    }

    /// The pull in percent, if the rider has been launched.
    fn launch(spells: &[(u32, i32, &[Button])]) -> Option<u32> {
        let race = *after(spells).stage(0.0).race();
        race.events().iter().find(|event| event.kind() == EventKind::Launch).map(|event| event.amount)
    }

    #[test]
    fn it_waits_until_it_is_let_go_and_launches_in_that_tick() {
        assert_eq!(launch(&[(1000, 0, &[]), (1000, 0, &[Tuck])]), None);
        assert_eq!(launch(&[(48, 0, &[Tuck]), (1, 0, &[])]), Some(100));
        assert_eq!(launch(&[(1, 0, &[]), (1, 0, &[Jump]), (1, 0, &[])]), Some(50));
        assert_eq!(launch(&[(500, 0, &[Tuck]), (12, 0, &[Tuck, Brake]), (1, 0, &[])]), Some(75));
        assert_eq!(launch(&[(60, 0, &[Tuck]), (1, 0, &[Tuck, Jump]), (1, 0, &[Tuck])]), Some(100));
    }

    #[test]
    fn neither_a_pause_nor_the_button_that_left_a_menu_launches() {
        assert_eq!(launch(&[(9, 0, &[Jump]), (60, 0, &[])]), None);
        assert_eq!(launch(&[(60, 0, &[Tuck]), PAUSE, (9, 0, &[Jump]), (60, 0, &[])]), None);
        assert_eq!(launch(&[(60, 0, &[Tuck]), PAUSE, (1, 0, &[]), (36, 0, &[Jump]), (1, 0, &[])]), Some(75));
    }

    #[test]
    fn the_aim_is_kept_however_long_the_wait_and_turns_back_at_once_from_its_limit() {
        let aim = |spells: &[_]| real(after(spells).stage(0.0).race().riders()[0].aim);
        assert_eq!(aim(&[(600, -7, &[]), (600, 0, &[])]), -2.5);
        assert!((aim(&[(600, 7, &[]), (15, -7, &[])]) - 1.5).abs() < 0.01);
    }

    #[test]
    fn the_wait_costs_no_time_and_the_replay_checks() {
        let [hasty, patient] = [0, 900].map(|wait| {
            let mut solo = after(&[(wait, 0, &[]), (5, 3, &[]), (60, 0, &[Jump]), (1, 0, &[Tuck])]);
            assert_eq!(solo.stage(0.0).race().tick(), COUNTDOWN_TICKS + 1);
            (0..900).for_each(|_| solo.tick(Input::NONE.with(Tuck, true)));
            solo.take_replay().unwrap().unwrap()
        });
        assert_eq!(hasty.hash, patient.hash);
        assert_eq!(patient.check().unwrap().1.checksum(), patient.hash);
    }
}
