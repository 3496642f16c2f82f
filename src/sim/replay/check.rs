//! The check of a replay's claims, by riding it again a slice at a time.

use super::{PoseLog, Replay, ReplayError, RiderResult};
use crate::race::closing_tick;
use crate::tuning::{COUNTDOWN_TICKS, ticks};
use crate::{BuiltGround, CHECKPOINTS, Ending, Fx, Race, Rules, Run, step};
use alloc::vec::Vec;

const FALSE_TIMES: ReplayError = ReplayError::Untrue("times");
const FALSE_DURATION: ReplayError = ReplayError::Untrue("whole race");
const FALSE_STATE: ReplayError = ReplayError::Untrue("final state");
const FALSE_POSES: ReplayError = ReplayError::Untrue("poses");

/// The results so far are compared with the claimed ones this often.
const COMPARE_TICKS: u32 = ticks(1000);

/// A replay that is being ridden again from its inputs. The caller chooses how much is done at once, and
/// cancels by dropping it. It stops as soon as a claim is seen to be false.
pub struct ReplayCheck {
    claimed: Replay,
    built: BuiltGround,
    race: Race,
    /// The poses so far, if the replay came without any.
    found_poses: Vec<PoseLog>,
    failure: Option<ReplayError>,
}

impl ReplayCheck {
    /// Begins the check, unless the replay can be refused without riding it.
    pub fn new(claimed: Replay) -> Result<Self, ReplayError> {
        if !claimed.is_current() {
            return Err(ReplayError::OtherRules(claimed.rules));
        }
        if !claimed.is_well_formed() {
            return Err(ReplayError::Damaged);
        }
        if !claimed.results.iter().all(|result| is_possible(result, claimed.setup.rules)) {
            return Err(FALSE_TIMES);
        }
        let built = claimed.setup.build_ground();
        let race = claimed.setup.start(&built);
        if !lasts_as_its_results_imply(&claimed, &race) {
            return Err(FALSE_DURATION);
        }
        let pose_count = PoseLog::count_after(claimed.inputs.ticks());
        if claimed.poses.iter().any(|log| log.poses().len() != pose_count) {
            return Err(FALSE_POSES);
        }
        let mut check = Self { claimed, built, race, found_poses: Vec::new(), failure: None };
        check.take_poses()?;
        Ok(check)
    }

    /// Rides up to `ticks` more. Once there is a verdict, gives the replay with its poses and its final state,
    /// or the claim that is false.
    pub fn advance(&mut self, ticks: u32) -> Option<Result<(Replay, Race), ReplayError>> {
        let (done, total) = self.progress();
        if self.failure.is_none() {
            self.failure = (0..ticks.min(total - done)).try_for_each(|_| self.ride_one_tick()).err();
        }
        match self.failure {
            Some(failure) => Some(Err(failure)),
            None if self.race.tick() == total => Some(self.verdict()),
            None => None,
        }
    }

    /// The ticks that have been ridden, and the ticks that there are in all.
    pub fn progress(&self) -> (u32, u32) {
        (self.race.tick(), self.claimed.inputs.ticks())
    }

    fn ride_one_tick(&mut self) -> Result<(), ReplayError> {
        if self.race.is_over() {
            return Err(FALSE_DURATION);
        }
        let inputs = self.claimed.inputs.at(self.race.tick());
        step(&mut self.race, self.built.ground(), &inputs);
        if self.race.tick().is_multiple_of(COMPARE_TICKS) && !self.results_can_still_hold() {
            return Err(FALSE_TIMES);
        }
        if self.race.tick().is_multiple_of(PoseLog::INTERVAL_TICKS) {
            self.take_poses()?;
        }
        Ok(())
    }

    /// Compares each rider's present pose with the claimed one, or keeps it if none is claimed.
    fn take_poses(&mut self) -> Result<(), ReplayError> {
        let index = PoseLog::count_after(self.race.tick()) - 1;
        for (seat, rider) in self.race.riders().iter().enumerate() {
            let pose = rider.pose(self.built.ground());
            match self.claimed.poses.get(seat) {
                Some(claimed) if claimed.poses()[index] == pose => {}
                Some(_) => return Err(FALSE_POSES),
                None if index == 0 => self.found_poses.push(PoseLog::starting_at(pose)),
                None => self.found_poses[seat].push(pose),
            }
        }
        Ok(())
    }

    fn results_can_still_hold(&self) -> bool {
        let now = Run::milliseconds(Fx::int(self.race.tick().saturating_sub(COUNTDOWN_TICKS) as i32));
        self.claimed.results.iter().enumerate().all(|(seat, claimed)| {
            let so_far = RiderResult::of(&self.race, seat);
            let Some(splits_to_come) = claimed.splits.strip_prefix(so_far.splits.as_slice()) else { return false };
            let ending_can_hold = match so_far.ending {
                Some(_) => so_far.ending == claimed.ending,
                None => claimed.ending.is_none_or(|(_, time)| time >= now),
            };
            ending_can_hold && splits_to_come.iter().all(|&split| split >= now)
        })
    }

    fn verdict(&self) -> Result<(Replay, Race), ReplayError> {
        if !self.race.is_over() {
            return Err(FALSE_DURATION);
        }
        if self.claimed.results.iter().enumerate().any(|(seat, result)| *result != RiderResult::of(&self.race, seat)) {
            return Err(FALSE_TIMES);
        }
        if self.claimed.hash != self.race.checksum() {
            return Err(FALSE_STATE);
        }
        let mut replay = self.claimed.clone();
        if replay.poses.is_empty() {
            replay.poses = self.found_poses.clone();
        }
        Ok((replay, self.race))
    }
}

impl Replay {
    /// Rides it again from its inputs, and compares all that it claims. Gives it with its poses, and its final
    /// state. Anybody can write inputs, so this shows that the run is possible, not who rode it.
    ///
    /// A long race takes long: [`ReplayCheck`] does the same in slices.
    pub fn check(&self) -> Result<(Self, Race), ReplayError> {
        ReplayCheck::new(self.clone())?.advance(u32::MAX).expect("no replay has more ticks than that")
    }
}

/// Whether any riding at all could give `result` under `rules`.
fn is_possible(result: &RiderResult, rules: Rules) -> bool {
    let crossed_the_line = result.splits.len() == CHECKPOINTS;
    let ending_fits = match result.ending {
        Some((Ending::Finished, time)) => crossed_the_line && result.splits.last() == Some(&time),
        Some((Ending::Buried, _)) => !crossed_the_line && rules.avalanche,
        Some((Ending::WipedOut | Ending::OutOfSteam, _)) => !crossed_the_line && rules.sudden_death,
        Some((Ending::Survived, _)) => !crossed_the_line && rules.knockout,
        None => !crossed_the_line,
    };
    ending_fits && result.splits.is_sorted()
}

/// A race's results fix the tick at which it closes, but for the rounding of their times.
fn lasts_as_its_results_imply(claimed: &Replay, at_countdown: &Race) -> bool {
    let in_ticks = |(ending, time)| (ending, Run::ticks(time));
    let endings = claimed.results.iter().map(|result| result.ending.map(in_ticks));
    let implied = closing_tick(endings).unwrap_or(at_countdown.ticks_left());
    implied.abs_diff(claimed.inputs.ticks()) <= 1
}
