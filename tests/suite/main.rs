//! Everything that can be tested without a window or a socket. Run it in the `checked` profile: the
//! sweeps need release speed, and rely on overflow checks.

mod air;
mod arithmetic;
mod bots;
mod carving;
mod collisions;
mod course_file;
mod course_schema;
mod courses;
mod cups;
mod derby;
mod determinism;
mod endless;
mod hostile;
mod hosting;
mod lobby;
mod looks;
mod memory_network;
mod mountain_contents;
mod names_and_seeds;
mod online;
mod open_slope;
mod partitions;
mod places;
mod racing;
mod rails;
mod readiness;
mod replay_costs;
mod replays;
mod seed_sweeps;
mod shaped_mountain;
mod shared_courses;
mod stages;
mod stored_formats;
mod support;
mod terrain;
