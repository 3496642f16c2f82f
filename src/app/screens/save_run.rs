//! What is stored when a run ends, alone or in a room, and what the player is told of that.

use crate::context::Context;
use crate::solo_setup::EarlierRun;
use crate::store::ghosts;
use crate::store::replays::ReplayCategory;
use crate::text::listed;
use crate::wardrobe::{Earnings, still_locked};
use powderline_sim::GroundSpec;
use powderline_sim::replay::{Replay, ReplayError};

/// Gives the replay of a race that has just ended as the player's own run, or else says why there is none.
pub fn own_run(replay: Result<Replay, ReplayError>, context: &mut Context) -> Option<EarlierRun> {
    let replay = replay.inspect_err(|error| context.say(format!("This run was not kept: {error}."))).ok()?;
    Some(EarlierRun { replay: replay.into(), is_own: true })
}

pub fn keep_recent(run: &EarlierRun, context: &mut Context) {
    if let Err(error) = ReplayCategory::Recent.add(&context.store.files, &run.replay, context.environment.unix_time) {
        context.say(format!("This run was not kept: {error:#}."));
    }
}

/// Makes each person in a checked race a row of its ground's table.
pub fn add_to_table(run: &EarlierRun, context: &mut Context) {
    if let Err(error) = ghosts::add(&context.store.files, &run.replay, run.is_own, context.environment.unix_time) {
        context.say(format!("The ghosts of this run were not kept: {error:#}."));
    }
}

/// Banks the coins of a run on a stage, and names all that they unlock. With the id of an online race, it does so
/// only once.
pub fn bank_coins(coins: u32, ground: &GroundSpec, race_id: Option<u64>, context: &mut Context) {
    if coins > 0 {
        context.load_courses();
    }
    let store = &mut context.store;
    store.wallet.recount(&store.files);
    if coins == 0 || context.overrides.autopilot || !store.courses.banks_coins(ground) {
        return;
    }
    let before = Earnings::of(store);
    let banked = match race_id {
        Some(id) => store.wallet.bank_once(&store.files, id, coins),
        None => store.wallet.bank(&store.files, coins),
    };
    announce_unlocks(before, context);
    if let Err(error) = banked {
        context.say(format!("Your coins were not kept: {error:#}."));
    }
}

pub fn announce_unlocks(before: Earnings, context: &mut Context) {
    if let Some(news) = unlocks_since(before, context) {
        context.say(news);
    }
}

/// Names all that has been unlocked since the player's earnings were `before`, if anything has.
pub fn unlocks_since(before: Earnings, context: &Context) -> Option<String> {
    let mut unlocked = still_locked(before);
    unlocked.retain(|unlock| Earnings::of(&context.store).cover(unlock.price));
    let pronoun = if unlocked.len() == 1 { "It is" } else { "They are" };
    let names: Vec<String> = unlocked.into_iter().map(|unlock| unlock.name).collect();
    (!names.is_empty()).then(|| format!("You have unlocked {}. {pronoun} in the locker.", listed(&names)))
}

/// A player who has seen a result needs no more hints.
pub fn end_hints(context: &mut Context) {
    context.store.settings.taught |= !context.overrides.autopilot;
}
