// A real browser with the game in it, worked as a player works it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { paintOnlyOnRequest } from "./painting.js";
import { scratch, shotPath, startDisplay } from "./programs.js";
import { sleep, until } from "./waiting.js";

const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
/** Browsers render in software here, so their windows are small. */
const SMALL = { width: 400, height: 240 };
export const TINY = { width: 288, height: 180 };
export const PHONE = { width: 390, height: 843, isMobile: true, hasTouch: true };

/** A little more than what the game counts as a double tap. */
const DOUBLE_TAP = { ms: 400, pixels: 20 };

/** The player's own rider in a status. */
export const ownRider = (status) => status.riders[status.seat];

/** How far from the middle of the run a slalom swings, and how sharply a rider turns back to it. */
const SLALOM = { metres: 3, metresPerRadian: 25, degreesPerMetre: 1.5, toleranceDegrees: 9 };

/**
 * With a `display` it has a real window, and with a `host` it runs on that machine. With `paints` it fills every frame,
 * and otherwise only those that a test looks at.
 */
export async function startChromium(t, { host, display, flags = [], viewport = SMALL, paints = false } = {}) {
  let executablePath = onPath("chromium");
  if (host) {
    const script = `#!/bin/sh\nexec ${host.enter.join(" ")} ${executablePath} "$@"\n`;
    executablePath = join(scratch(t), "chromium");
    writeFileSync(executablePath, script, { mode: 0o755 });
  }
  const browser = await puppeteer.launch({
    executablePath,
    pipe: true,
    headless: !display,
    env: { ...process.env, DISPLAY: display?.name },
    // Without these three, a tab behind another is really hidden and throttled.
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
    ],
    args: [
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
      "--use-gl=angle",
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-component-update",
      // These are pages of the browser's own, which take half a second of CPU to start.
      "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
      ...(paints ? [] : ["--disable-gpu-compositing"]),
      ...flags,
    ],
  });
  return Player.inBrowser(t, browser, viewport, paints);
}

export async function startFirefox(t, { display, viewport = SMALL } = {}) {
  // Headless, it has no WebGL.
  const env = { ...process.env, DISPLAY: (display ?? (await startDisplay(t, "1280x900"))).name };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
    headless: false,
    env,
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  return Player.inBrowser(t, browser, viewport);
}

export class Player {
  /** Every console error, uncaught exception and complaint from WebGL. */
  errors = [];

  static async inBrowser(t, browser, viewport, paints = false) {
    // A browser whose network has been cut may not manage to close politely.
    t.after(() =>
      Promise.race([browser.close(), sleep(5000, null, { ref: false })]).finally(() =>
        browser.process().kill("SIGKILL"),
      ),
    );
    return Player.inNewTab(browser, viewport, paints);
  }

  anotherTab(viewport) {
    return Player.inNewTab(this.browser, viewport);
  }

  static async inNewTab(browser, viewport, paints = false) {
    const player = Object.assign(new Player(), { browser, page: await browser.newPage() });
    await player.page.setViewport(viewport);
    if (!paints) await player.page.evaluateOnNewDocument(paintOnlyOnRequest);
    player.page.on("pageerror", (error) => player.errors.push(String(error)));
    player.page.on("console", (message) => {
      const isFromWebGl = /GL_INVALID|WebGL( warning)?: (?!CONTEXT_LOST)/.test(message.text());
      if (message.type() === "error" || isFromWebGl) player.errors.push(message.text());
    });
    return player;
  }

  /** Opens `link` with these parameters, and waits for the game to start and, in a room, to have its seat. */
  async open(link, parameters = {}) {
    const address = new URL(link);
    for (const [name, value] of Object.entries({ quality: "low", ...parameters })) {
      address.searchParams.set(name, value);
    }
    await this.page.goto(address.href);
    const connecting = (status) => status.screen === "lobby" && status.players === 0;
    return this.until(
      "the game to load",
      (status) => status.screen === "error" || (status.buttons?.length > 0 && !connecting(status)) || status.tick > 0,
    );
  }

  /** Starts a race alone, and waits for its countdown to end. */
  async startSolo(link, parameters = {}) {
    await this.open(link, { seed: 3, ...parameters });
    await this.page.keyboard.press("Enter");
    return this.until("the start", (status) => status.tick > 200);
  }

  async findStranger(link, parameters = {}) {
    await this.open(link, parameters);
    await this.click("Quick match");
    await this.click("Find a rider");
    await this.onScreen("lobby");
  }

  status() {
    return this.page.evaluate(() => window.powderline?.status() ?? {});
  }

  /** Waits for a status of which `holds` is true, and returns it. */
  until(what, holds, limit) {
    let last;
    const probe = async () => {
      last = await this.status();
      return holds(last) && last;
    };
    return until(what, probe, { limit, explain: () => JSON.stringify({ ...last, errors: this.errors }) });
  }

  onScreen(screen, limit) {
    return this.until(`the ${screen} screen`, (status) => status.screen === screen, limit);
  }

  /** Waits until the text on screen matches. */
  reads(pattern) {
    return this.until(`the text ${pattern}`, (status) => pattern.test(status.text?.join(" ").replace(/\s+/g, " ")));
  }

  byPaths(...paths) {
    return this.until(`the paths ${paths}`, (status) => String(status.paths) === String(paths));
  }

  /** Where a button is, in CSS pixels. */
  async button(label) {
    const { buttons } = await this.until(`the button ${label}`, (status) =>
      status.buttons?.some(([name]) => name === label),
    );
    const ratio = await this.page.evaluate(() => Math.min(devicePixelRatio, 2));
    return buttons
      .find(([name]) => name === label)
      .slice(1)
      .map((pixels) => pixels / ratio);
  }

  /** Waits until the game has acted on what it has been given, and has drawn what came of that. */
  frames() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)));
  }

  async click(label) {
    await this.page.mouse.click(...(await this.#aimAt(label)));
    await this.frames();
  }

  async tap(label) {
    await this.page.touchscreen.tap(...(await this.#aimAt(label)));
    await this.frames();
  }

  /** Waits until the room has this many players. By then a guest has the host's settings, so their Ready stands. */
  among(players) {
    return this.until(`${players} players`, (status) => status.players === players);
  }

  /** Presses Enter on "Ready" or "Rematch". */
  async readyUp() {
    await this.until("a chance to ready up", (status) =>
      status.buttons.some(([name]) => ["Ready", "Rematch"].includes(name)),
    );
    await this.page.keyboard.press("Enter");
  }

  /** Slaloms to the finish. `steer` is given -1, 0 or 1; by default it works the arrow keys, in a tuck. */
  async ride(steer = (side) => this.#holdArrow(side)) {
    await this.onScreen("race");
    const seen = new Set();
    const turn = (status) => {
      const { progress, offset, astray_deg, steer: held } = ownRider(status);
      const wantedOffset = SLALOM.metres * Math.sin(progress / SLALOM.metresPerRadian);
      const astray = astray_deg + SLALOM.degreesPerMetre * (offset - wantedOffset);
      const correction = Math.abs(astray) < SLALOM.toleranceDegrees ? 0 : -Math.sign(astray);
      seen.add(Math.sign(held));
      // The snow alone may keep a rider on the slalom, so each side is first asked for until it is seen.
      return [-1, 1].find((side) => !seen.has(side)) ?? correction;
    };
    const steerUnlessFinished = async () => {
      const status = await this.status();
      if (status.screen === "race") await steer(turn(status));
      return status.screen !== "race";
    };
    await until("the finish", steerUnlessFinished, { limit: 300_000 });
    await steer(undefined);
    assert.ok(seen.has(-1) && seen.has(1), "the rider never answered to the controls");
    return this.result();
  }

  async result() {
    return (await this.onScreen("results", 300_000)).result;
  }

  /** Has every frame filled while `task` runs, and returns what it gives. */
  async painting(task) {
    await this.page.evaluate(() => (window.paints = true));
    await this.frames();
    await this.frames();
    const outcome = await task();
    await this.page.evaluate(() => (window.paints = false));
    return outcome;
  }

  screenshot(name) {
    return this.painting(() => this.page.screenshot({ path: shotPath(name) }));
  }

  /** Puts another tab in front. Returns what brings the game back. */
  async hide() {
    const other = await this.browser.newPage();
    await other.bringToFront();
    await until("the tab to hide", () => this.page.evaluate(() => document.hidden));
    return () => this.page.bringToFront().then(() => other.close());
  }

  #held = [];
  #lastAim;

  /** Where a button is, once a press there would not be taken for the second half of a double tap. */
  async #aimAt(label) {
    await this.button(label);
    // With slowed frames, the loading cover can outlast the game's first.
    await until("the cover to go", () => this.page.evaluate(() => document.getElementById("cover").hidden));
    // One that has scrolled out of view comes back with the focus.
    await this.page.evaluate((label) => {
      const isIt = (node) => node.textContent === label || node.textContent.startsWith(`${label}: `);
      const node = [...document.querySelectorAll("button.button")].find(isIt);
      const [, , y] = window.powderline.status().buttons.find(([name]) => name === label) ?? [];
      const { top, bottom } = node?.getBoundingClientRect() ?? {};
      const middle = y / Math.min(devicePixelRatio, 2);
      if (middle < top || middle > bottom) node.focus();
    }, label);
    const [x, y] = await this.button(label);
    const last = this.#lastAim;
    if (last && last.label !== label && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels) {
      await sleep(DOUBLE_TAP.ms);
    }
    this.#lastAim = { label, x, y };
    return [x, y];
  }

  async #holdArrow(side) {
    const wanted = side === undefined ? [] : ["ArrowUp", ...(side ? [side < 0 ? "ArrowLeft" : "ArrowRight"] : [])];
    for (const key of this.#held.filter((key) => !wanted.includes(key))) await this.page.keyboard.up(key);
    for (const key of wanted.filter((key) => !this.#held.includes(key))) await this.page.keyboard.down(key);
    this.#held = wanted;
  }
}

/** Checks that everybody has one confirmed result, with no desync, by these paths. */
export function assertAgreed(results, path = "direct") {
  for (const { hash, ticks, riders, net } of results) {
    assert.deepEqual(
      { hash, ticks, riders },
      { hash: results[0].hash, ticks: results[0].ticks, riders: results[0].riders },
    );
    assert.deepEqual(
      { ...net, stalled_ticks: 0 },
      { stalled_ticks: 0, desyncs: 0, confirmed: true, paths: Array(results.length - 1).fill(path) },
    );
    assert.ok(
      riders.every((rider) => rider.finish_ms > 0),
      JSON.stringify(riders),
    );
  }
}
