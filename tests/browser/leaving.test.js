// Leaving a room leaves nothing behind, at whatever stage the handshake is.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { startChromium } from "./support/player.js";
import { startGame, startServer } from "./support/programs.js";
import { LONG, sleep, until } from "./support/waiting.js";

async function enterCode(player, code) {
  await player.click("Join a room");
  await player.button("Invite");
  await player.page.keyboard.type(`${code}\n`);
}

const JOINS = LONG ? 50 : 11;

test("many joins and cancels leak no connection in a browser, on a desktop or in the server", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  await player.page.evaluateOnNewDocument(() => {
    window.made = [];
    const construct = (kind, args) => {
      window.made.push(new kind(...args));
      return window.made.at(-1);
    };
    for (const name of ["RTCPeerConnection", "WebSocket"]) window[name] = new Proxy(window[name], { construct });
  });
  const desktop = startGame(t, ["join", `${server.link}?room=revolving`, "--headless", "--players=8"]);
  await desktop.printed(/In room/);
  await player.open(server.link);
  const held = (run) => ["fd", "task"].map((kind) => readdirSync(`/proc/${run.child.pid}/${kind}`).length);
  const visit = async (stay) => {
    await enterCode(player, "revolving");
    await player.until(
      "the lobby",
      (status) =>
        status.players === 2 && !status.buttons.some(([name]) => name === "Length") && status.buttons.length > 1,
    );
    await stay();
    await player.click("Leave");
    await player.onScreen("menu");
  };
  await visit(() => player.byPaths("direct"));
  await desktop.printed(/left the room/);
  const before = held(desktop);

  // They leave at every stage of a handshake.
  for (let round = 1; round < JOINS; round++)
    await visit(() => (round % 10 === 0 ? player.byPaths("direct") : sleep((round % 5) * 60)));
  const open = () =>
    player.page.evaluate(
      () =>
        window.made.filter((made) => made.signalingState !== "closed" && made.readyState !== WebSocket.CLOSED).length,
    );
  await until("the page's connections to close", async () => (await open()) === 0);
  assert.ok((await player.page.evaluate(() => window.made.length)) > 1.2 * JOINS);
  await until(
    "the desktop's sockets and threads to go",
    () => held(desktop).every((count, kind) => count <= before[kind]),
    { explain: () => `${held(desktop)} against ${before}` },
  );
  const sockets = () =>
    execFileSync("ss", ["-Htn", "state", "established", "sport", `:${server.port}`], { encoding: "utf8" })
      .trim()
      .split("\n").length;
  await player.page.close();
  await until("the server to be left with the desktop alone", () => sockets() === 1);
  assert.deepEqual(player.errors, []);
});

test("a channel that opens just after the player has left crashes nothing", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  await player.page.evaluateOnNewDocument(() => {
    // Chromium may deliver an "open" that was on its way when the connection closed. Here one always is.
    window.RTCPeerConnection = class extends RTCPeerConnection {
      #heldOpen;

      createDataChannel(...args) {
        const channel = super.createDataChannel(...args);
        const hold = (event) => {
          event.stopImmediatePropagation();
          this.#heldOpen = () => channel.dispatchEvent(new Event("open"));
          window.opening = "held";
        };
        channel.addEventListener("open", hold, { once: true });
        return channel;
      }

      close() {
        super.close();
        if (!this.#heldOpen) return;
        setTimeout(() => {
          this.#heldOpen();
          window.opening = "delivered";
        });
      }
    };
  });
  await startGame(t, ["join", `${server.link}?room=doorway`, "--headless", "--players=8"]).printed(/In room/);
  await player.open(server.link, { room: "doorway" });
  await player.until("the desktop", (status) => status.players === 2);
  await player.page.waitForFunction(() => window.opening === "held");
  await player.click("Leave");
  await player.page.waitForFunction(() => window.opening === "delivered");
  await player.frames();
  await player.onScreen("menu", 5000);
  assert.deepEqual(player.errors, []);
});
