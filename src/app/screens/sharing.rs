//! Sends a run on, as a challenge link or as a file.

use crate::context::Context;
use crate::document::challenge_link;
use crate::solo_setup::EarlierRun;
use crate::store::own_runs;
use powderline_ports::Site;

pub fn challenge(run: &EarlierRun, context: &mut Context) {
    let last_linked = context.store.settings.site.as_deref().map(|page| Site::new(page, None));
    let site = if context.capabilities.is_bound_to_site { context.site.clone() } else { last_linked };
    // Under other rules its inputs would give the friend no ghost, and its poses are only in a file.
    let Some(link) = challenge_link(site.as_ref(), &run.replay).filter(|_| run.replay.is_current()) else {
        return save_as(run, "This run does not fit a link, so send it as a file. That is in", context);
    };
    remember_if_own(run, context);
    if site.is_some() {
        context.outbox.share(link, "The link is copied. Whoever opens it races this ghost.");
    } else {
        context.outbox.copy(link, "The challenge is copied. A friend pastes it under Replays, in any Powderline.");
    }
}

pub fn save_file(run: &EarlierRun, context: &mut Context) {
    save_as(run, "The replay is in", context);
}

/// Marks a run of the player's own, so that a copy of it is known for theirs when it comes back.
pub fn remember_if_own(run: &EarlierRun, context: &Context) {
    if run.is_own {
        // Without the mark the copy is only taken for somebody else's, which is no reason to withhold it.
        let _ = own_runs::mark(&context.store.files, &run.replay);
    }
}

fn save_as(run: &EarlierRun, message: &str, context: &mut Context) {
    remember_if_own(run, context);
    let name = format!("powderline-{:08x}.powder", run.replay.hash as u32);
    context.outbox.save_file(name, run.replay.to_bytes(), message);
}
