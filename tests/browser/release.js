// What `cargo xtask rehearse` has installed, each run from an empty home folder.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HERE } from "./support/network.js";
import { assertAgreed, startChromium } from "./support/player.js";
import { scratch, start, startDisplay } from "./support/programs.js";
import { until } from "./support/waiting.js";

const INSTALLS = { archive: "archive/powderline", git: "git/bin", crates: "crates/bin" };

for (const [way, folder] of Object.entries(INSTALLS)) {
  const run = (t, [program, ...args], { home = scratch(t), display = "" } = {}) =>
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
  const visit = ["--headless", "--autopilot", "--json", "--length=200"];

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

  test(`${way}: one game hosts and another joins`, async (t) => {
    const host = run(t, ["powderline", "host", ...visit]);
    const [link] = await host.printed(/http\S+/);
    assertAgreed(await Promise.all([host, run(t, ["powderline", "join", link, ...visit])].map(result)));
  });

  test(`${way}: two players race through the server`, async (t) => {
    const server = run(t, ["powderline-signalling", "--listen", "0.0.0.0:0"]);
    const link = `http://${HERE}:${(await server.printed(/http:\/\/[^:]+:(\d+)\//))[1]}/?room=release`;
    // Only the archive has the page.
    if (way !== "archive")
      return assertAgreed(await Promise.all([0, 1].map(() => result(run(t, ["powderline", "join", link, ...visit])))));
    const players = [await startChromium(t), await startChromium(t)];
    for (const player of players) await player.open(link, { autopilot: 1, length: 200 });
    for (const player of players) await player.byPaths("direct").then(() => player.readyUp());
    assertAgreed(await Promise.all(players.map((player) => player.result())));
  });
}
