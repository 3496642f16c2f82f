// What `cargo xtask rehearse` has installed, each run from an empty home folder.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HERE } from "./support/network.js";
import { gatherTwo, raceAll } from "./support/pair.js";
import { assertAgreed } from "./support/player.js";
import { scratch, start, startDisplay } from "./support/programs.js";
import { until } from "./support/waiting.js";

const INSTALLS = { archive: "archive/powderline", git: "git/bin", crates: "crates/bin" };
const VISIT = ["--headless", "--autopilot", "--json", "--length=200"];

/** Returns what starts a program of `folder`, with no variable but its home and its display. */
const installedIn =
  (folder) =>
  (t, [program, ...args], { home = scratch(t), display = "" } = {}) =>
    start(t, [
      "env",
      "-i",
      "-C",
      home,
      `HOME=${home}`,
      `DISPLAY=${display}`,
      join(process.env.POWDERLINE_INSTALLED, folder, program),
      ...args,
    ]);

const result = async (game) => JSON.parse((await game.printed(/^\{.*\}$/m, 100_000))[0]);

for (const [way, folder] of Object.entries(INSTALLS)) {
  const run = installedIn(folder);

  test(`${way}: two browsers race the game that hosts them`, async (t) => {
    const host = run(t, ["powderline", "host", "--players=3", ...VISIT]);
    const [link] = await host.printed(/http\S+/);
    await host.printed(/In room/);
    const players = await gatherTwo(t, link, { others: 1 });
    assertAgreed([...(await raceAll(players)), await result(host)]);
  });

  test(`${way}: two players race through the server`, async (t) => {
    const server = run(t, ["powderline-signalling", "--listen", "0.0.0.0:0"]);
    const link = `http://${HERE}:${(await server.printed(/http:\/\/[^:]+:(\d+)\//))[1]}/?room=release`;
    if (way !== "crates") return assertAgreed(await raceAll(await gatherTwo(t, link)));
    // The server's crate comes without the game's sources, and says so.
    assert.match(await (await fetch(link)).text(), /no page.*git repository/);
    assertAgreed(await Promise.all([0, 1].map(() => result(run(t, ["powderline", "join", link, ...VISIT])))));
  });

  test(`${way}: the desktop game rides a stage alone, and keeps its replay`, async (t) => {
    const home = scratch(t);
    const game = run(t, ["powderline", "ride", "--mode=stage", "--autopilot", "--size=320x200"], {
      home,
      display: (await startDisplay(t)).name,
    });
    const stored = join(home, ".config/powderline");
    const replay = await until(
      "the replay",
      () => existsSync(stored) && readdirSync(stored).find((name) => name.startsWith("recent")),
      { limit: 100_000, explain: () => game.err },
    );
    assert.ok((await result(run(t, ["powderline", "verify", join(stored, replay), "--json"]))).riders[0].finish_ms > 0);
  });
}

test("without the wasm target, the host and their guest are told how to get the page, and desktops race", async (t) => {
  const run = installedIn("no-wasm/bin");
  const advice = /rustup target add wasm32-unknown-unknown/;
  const host = run(t, ["powderline", "host", ...VISIT]);
  const [link] = await host.printed(/http\S+/);
  await host.printed(advice);
  assert.match(await (await fetch(link)).text(), advice);
  assertAgreed(await Promise.all([host, run(t, ["powderline", "join", link, ...VISIT])].map(result)));
});
