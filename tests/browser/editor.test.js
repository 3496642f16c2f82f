// The course editor, by a real mouse and by real touches: a course is built from nothing, ridden and sent to a friend.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, TINY, assertAgreed, ownRider, startChromium } from "./support/player.js";
import { startServer } from "./support/programs.js";
import { copied, stored } from "./support/storage.js";
import { LONG, inSweep, sleep, until } from "./support/waiting.js";

const MOST_ACTIONS = 30;
const WINDOW = { width: 800, height: 500 };

/** Somebody at the editor, whose every press and drag is counted. */
class Author {
  actions = 0;

  constructor(player, byTouch) {
    Object.assign(this, { player, byTouch });
  }

  async press(...labels) {
    for (const label of labels) {
      this.actions++;
      await (this.byTouch ? this.player.tap(label) : this.player.click(label));
    }
  }

  /** Opens a page of the panel, on a screen that has no room for all of them. */
  async turnTo(tab) {
    if (this.byTouch) await this.press(tab);
  }

  /** Where a knob or the middle of a section is, once the camera has come to rest. */
  find(label) {
    let last;
    return until(`the camera to rest on ${label}`, async () => {
      await this.player.frames();
      const before = last;
      last = (await this.player.status()).grips.find(([name]) => name === label)?.slice(1);
      return last && before && Math.hypot(last[0] - before[0], last[1] - before[1]) < 0.2 && last;
    });
  }

  async pointAt(label) {
    this.actions++;
    const { mouse, touchscreen } = this.player.page;
    const [x, y] = await this.find(label);
    await (this.byTouch ? touchscreen.tap(x, y) : mouse.click(x, y));
    await this.player.frames();
  }

  /** Drags a knob, and gives what lets go of it. */
  async pull(label, across, down) {
    this.actions++;
    const { mouse, touchscreen } = this.player.page;
    const [x, y] = await this.find(label);
    const finger = this.byTouch && (await touchscreen.touchStart(x, y));
    if (!finger) await mouse.move(x, y).then(() => mouse.down());
    for (const share of [0.5, 1]) {
      await this.player.frames();
      await (finger || mouse).move(x + across * share, y + down * share);
    }
    await this.player.frames();
    return () => (finger ? finger.end() : mouse.up()).then(() => this.player.frames());
  }

  /** Pulls the sling, and steers for the middle of the lane until the editor is back. */
  async rideToTheFinish() {
    const { keyboard, touchscreen } = this.player.page;
    await this.player.onScreen("race");
    let thumb;
    let key;
    const hold = async (side) => {
      if (thumb) return thumb.move(150 + 30 * side, 600);
      if (key) await keyboard.up(key);
      key = [undefined, "ArrowRight", "ArrowLeft"].at(side);
      if (key) await keyboard.down(key);
    };
    const launch = async () => {
      await thumb?.end();
      thumb = this.byTouch && (await touchscreen.touchStart(150, 600));
      await (thumb ? thumb.move(150, 555) : keyboard.down("ArrowUp"));
      await this.player.frames();
      await sleep(900);
      await (thumb ? thumb.move(150, 600) : keyboard.up("ArrowUp"));
      await this.player.frames();
    };
    const steerUnlessFinished = async () => {
      const status = await this.player.status();
      if (status.screen !== "race") return true;
      const { progress, offset, astray_deg, airborne } = ownRider(status);
      const astray = astray_deg + 1.5 * offset;
      await (progress === 0 ? launch() : hold(airborne || Math.abs(astray) < 14 ? 0 : -Math.sign(astray)));
      return false;
    };
    await until("a finish", steerUnlessFinished, { limit: 300_000 });
    await (thumb ? thumb.end() : hold(0));
  }
}

async function savedDraft(player) {
  const drafts = Object.entries(await stored(player)).filter(([name]) => name.startsWith("powderline/draft-"));
  assert.equal(drafts.length, 1);
  return JSON.parse(drafts[0][1]);
}

/** A straight with a rail, a bend, a pipe, and a kicker with room to land. */
async function build(author) {
  await author.press("Editor", "New course");
  await author.turnTo("Things");
  await author.press("Rail");
  await author.pointAt("Section 1");
  await author.turnTo("Track");
  await author.press("Straight");
  const letGo = await author.pull("Bend", 35, 4);
  await letGo();
  await author.player.screenshot(`editor-${author.byTouch ? "touch" : "mouse"}-bend`);
  await author.press("Pipe", "Straight");
  await author.turnTo("Things");
  await author.press("Kicker");
  await author.pointAt("Section 4");
  await author.press("Done");
  await author.player.reads(/Hard bot \d/);
  await author.player.screenshot(`editor-${author.byTouch ? "touch" : "mouse"}`);

  const [first, bend, pipe, last] = (await savedDraft(author.player)).sections;
  assert.deepEqual([first.rails.length, bend.right > 0, pipe.shape, last.kickers.length], [1, true, "pipe", 1]);
}

/** The friend races the author's ghost, and then the author. */
async function raceFriend(t, author, server, link) {
  const friend = await startChromium(t, { viewport: TINY });
  await friend.open(link, { autopilot: 1 });
  await friend.reads(/Author's time/);
  await friend.click("Race the ghost");
  await friend.until("the ghost to ride", (status) => status.ghosts[0] > 50);
  await friend.result();
  await friend.reads(/FINISHED: CHALLENG/);

  await friend.open(server.link);
  await friend.open(link, { autopilot: 1 });
  await friend.click("Invite a friend");
  const { invite } = await friend.until("the invite", (status) => status.invite && status.players === 1);
  await author.open(invite, { autopilot: 1 });
  await author.reads(/My course/);
  await Promise.all([friend, author].map((player) => player.byPaths("direct")));
  await friend.readyUp();
  await author.readyUp();
  assertAgreed([await friend.result(), await author.result()]);
  assert.deepEqual(friend.errors, []);
}

for (const [how, viewport] of [
  ["a mouse", WINDOW],
  ["touch, on a phone", PHONE],
]) {
  test(`a course is built from nothing by ${how}`, viewport === PHONE ? {} : inSweep, async (t) => {
    const server = await startServer(t);
    const player = await startChromium(t, { viewport });
    const author = new Author(player, viewport === PHONE);
    await player.open(server.link);
    await build(author);
    await author.press("Test");
    await player.until("a ride from the kicker", (status) => status.screen === "race" && ownRider(status).progress > 250);
    await author.press("Edit");

    await t.test("it is ridden and sent, and a friend races its ghost and its author", { skip: !LONG }, async () => {
      await author.press("Ride");
      await author.rideToTheFinish();
      const link = await copied({ page: player.page, click: (label) => author.press(label) }, "Copy the link");
      t.diagnostic(`${author.actions} actions, and a link of ${link.length} characters`);
      await raceFriend(t, player, server, link);
      await player.open(server.link);
      await player.click("Editor");
      await player.click("My course");
    });
    assert.ok(author.actions <= MOST_ACTIONS, `it took ${author.actions} actions`);

    // A reload in the middle of a drag loses that drag alone.
    const built = await savedDraft(player);
    await author.pull("Grade", 0, -20);
    await player.reads(/Grade 7°/);
    await player.open(server.link);
    await player.button("Editor");
    assert.deepEqual(await savedDraft(player), built);
    assert.deepEqual(player.errors, []);
  });
}
