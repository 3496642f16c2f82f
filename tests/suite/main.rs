//! Everything that can be tested without a window or a socket. Run it in the `checked` profile: the
//! sweeps need release speed, and rely on overflow checks.

mod air;
mod bots;
mod carving;
mod course_file;
mod course_schema;
mod courses;
mod derby;
mod determinism;
mod endless;
mod ground;
mod handmade_replay;
mod hitting;
mod hostile;
mod lobby;
mod looks;
mod memory_network;
mod names;
mod numbers;
mod online;
mod partitions;
mod population;
mod racing;
mod rails;
mod readiness;
mod replay_costs;
mod replays;
mod rig;
mod shared_courses;
mod stages;
mod stored_formats;
mod sweeps;
