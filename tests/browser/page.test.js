// The page itself: its controls, its graphics, its failures, and life without a network.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startChromium, startFirefox } from "./rig/player.js";
import { scratch, startServer } from "./rig/programs.js";
import { sleep, until } from "./rig/waiting.js";

const PHONE = { width: 390, height: 843, isMobile: true, hasTouch: true };
const own = (status) => status.riders[status.seat];

async function rideSolo(player, link, parameters) {
  await player.open(link, { seed: 3, ...parameters });
  await player.page.keyboard.press("Enter");
  return player.until("the start", (status) => status.tick > 200);
}

/** How many colours the next frame has: a few when nothing is drawn, and thousands when the mountain is. */
function colours(player) {
  const count = (resolve) => {
    const canvas = document.querySelector("canvas");
    const pen = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height }).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    resolve(new Set(new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size);
  };
  return player.page.evaluate(`new Promise((resolve) => requestAnimationFrame(() => (${count})(resolve)))`);
}

test("a race is started, ridden and finished by touch alone, at phone size", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t, { viewport: PHONE })];
  const { touchscreen } = player.page;
  await player.open(server.link, { seed: 3, length: 400 });
  await player.tap("Ride");
  await player.until("the start", (status) => status.tick > 220);
  await player.tap("Pause");
  await player.tap("Resume");
  await player.button("Boost");

  let thumb = await touchscreen.touchStart(120, 600);
  await thumb.move(172, 600);
  await player.until("the stick to steer", (status) => own(status).steer === 7);
  // A rider who has just fallen, or stopped across the hill, may not take the first.
  const jump = async () => {
    const finger = await touchscreen.touchStart(300, 500);
    await sleep(200);
    await finger.end();
    return player.until("a jump", (status) => own(status).airborne && own(status).steer === 7, 1500).catch(() => false);
  };
  assert.ok((await jump()) || (await jump()) || (await jump()), "a jump under a held stick");
  await player.page._client().send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await player.until("a cancelled touch to let go", (status) => own(status).steer === 0);
  thumb = await touchscreen.touchStart(120, 600);
  await player.shoot("phone-race");
  const { riders } = await player.ride((side) => (side === undefined ? thumb.end() : thumb.move(120 + 40 * side, 560)));
  assert.ok(riders[0].finish_ms > 0);
  await player.shoot("phone-results");
  await player.tap("Rematch");
  await player.onScreen("race");
  assert.deepEqual(player.errors, []);
});

test("a gamepad that is plugged in later works the menu and steers", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  // No browser can be given a virtual pad, so this one stands in at the Gamepad API.
  await player.page.evaluateOnNewDocument(() => (navigator.getGamepads = () => [window.pad ?? null]));
  await player.open(server.link);
  const set = (axis, pressed) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === pressed, touched: false, value: Number(index === pressed) }));
    window.pad = Object.assign(window.pad ?? {}, { id: "pad", index: 0, connected: true, mapping: "standard", axes: [axis, 0, 0, 0], buttons });
  };
  for (const pressed of [-1, 0]) await player.page.evaluate(set, 0, pressed).then(() => player.frames());
  await player.onScreen("race");
  await player.page.evaluate(set, -0.6, -1);
  await player.until("part of full steering", (status) => own(status).steer < -2 && own(status).steer > -7);
  await player.page.evaluate(set, 0, 9);
  await player.button("Resume");
});

test("a key that is held across a blur is let go, and a shortcut steers nothing", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  const { keyboard } = player.page;
  await rideSolo(player, server.link);
  await keyboard.down("KeyA");
  await player.until("the key to steer", (status) => own(status).steer === -7);
  await (await player.hide())();
  await player.click("Resume");
  const { tick } = await player.until("the key to be let go", (status) => own(status).steer === 0);
  await keyboard.down("Alt");
  await keyboard.down("KeyD");
  assert.equal(own(await player.until("some ticks", (status) => status.tick > tick + 40)).steer, 0);
});

test("a lost graphics context is rebuilt in mid-race", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await rideSolo(player, server.link, { autopilot: 1, quality: "high" });
  for (let round = 0; round < 2; round++) {
    await player.page.evaluate(() => (window.loser ??= document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext());
    await until("a blank canvas", async () => (await colours(player)) < 5);
    const { tick } = await player.status();
    await player.page.evaluate(() => window.loser.restoreContext());
    await until("the picture", async () => (await colours(player)) > 2000);
    await player.until("the race to go on", (status) => status.screen === "race" && status.tick > tick + 30);
  }
  await player.shoot("context-restored");
  assert.deepEqual(player.errors, []);
});

test("a graphics context that is lost during the download is waited for", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.page.evaluateOnNewDocument(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...args) => {
      const loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
      loser.loseContext();
      return instantiateStreaming(...args).finally(() => setTimeout(() => loser.restoreContext(), 500));
    };
  });
  assert.equal((await player.open(server.link)).screen, "menu");
  assert.ok((await colours(player)) > 2000);
  assert.deepEqual(player.errors, []);
});

test("a graphics context that is refused once, and then lost while a shader compiles, still leads to the menu", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.page.evaluateOnNewDocument(() => {
    const once = (prototype, name, instead) => {
      const real = prototype[name];
      prototype[name] = function (...args) {
        return sessionStorage[name] ? real.apply(this, args) : ((sessionStorage[name] = "done"), instead(this));
      };
    };
    once(HTMLCanvasElement.prototype, "getContext", () => null);
    once(WebGL2RenderingContext.prototype, "compileShader", (context) => {
      const loser = context.getExtension("WEBGL_lose_context");
      loser.loseContext();
      setTimeout(() => loser.restoreContext(), 1000);
    });
  });
  await player.page.goto(`${server.link}?quality=low`);
  await until("the menu", () => player.status().then((status) => status.buttons?.length > 0, () => false));
  assert.equal(await player.page.evaluate(() => sessionStorage.compileShader), "done");
  await player.frames();
  assert.ok((await colours(player)) > 2000);
});

test("at a ratio of 1.5 the drawing buffer is resized only when its rounded size changes", async (t) => {
  const viewport = { ...PHONE, deviceScaleFactor: 1.5 };
  const [server, player] = [await startServer(t), await startChromium(t, { viewport })];
  await player.open(server.link);
  const sizes = () => player.page.evaluate(() => window.sizes);
  await player.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    window.sizes = [[canvas.width, canvas.height]];
    new MutationObserver(() => window.sizes.push([canvas.width, canvas.height])).observe(canvas, { attributeFilter: ["width", "height"] });
    for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame).then(() => dispatchEvent(new Event("resize")));
  });
  assert.deepEqual(await sizes(), [[585, 1265]]);
  await player.page.setViewport({ ...viewport, width: 843, height: 390 });
  await until("the turn of the phone", async () => String((await sizes()).at(-1)) === "1265,585");
});

for (const [name, start] of [["Chromium", startChromium], ["Firefox", startFirefox]]) {
  test(`${name} draws the mountain with no GL error at any quality`, async (t) => {
    const [server, player] = [await startServer(t), await start(t)];
    for (const quality of ["low", "medium", "high"]) {
      assert.equal((await rideSolo(player, server.link, { autopilot: 1, quality })).quality, quality);
      assert.ok((await colours(player)) > 2000);
      assert.equal(await player.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getError()), 0);
      await player.shoot(`${name}-${quality}`.toLowerCase());
    }
    assert.deepEqual(player.errors, []);
  });
}

test("sound starts on the first gesture, and pauses with a hidden page", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.page.evaluateOnNewDocument(() => {
    window.AudioContext = new Proxy(AudioContext, { construct: (kind, args) => (window.sound = new kind(...args)) });
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.peak = Math.max(window.peak ?? 0, ...this.buffer.getChannelData(0));
      return start.apply(this, args);
    };
  });
  const inState = (state) => until(`the sound to be ${state}`, () => player.page.evaluate((state) => window.sound?.state === state, state));
  await player.open(server.link);
  await inState(undefined);
  await player.page.keyboard.press("Enter");
  await inState("running");
  await until("something to be heard", () => player.page.evaluate(() => window.peak > 0.05));
  const show = await player.hide();
  await inState("suspended");
  await show();
  await inState("running");
  assert.deepEqual(player.errors, []);
});

test("a name in any script is typed as text, never steers, and is kept across a reload", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t, { viewport: { width: 800, height: 450 } })];
  const name = "<b>雪 Снег wasd";
  await player.open(server.link, { room: "names" });
  await player.click("Name");
  for (let letter = 0; letter < 20; letter++) await player.page.keyboard.press("Backspace");
  await player.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.querySelector("canvas").dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, name.slice(0, -4));
  await player.page.keyboard.type(`${name.slice(-4)}\n`);
  await player.until("the name", (status) => status.names[0] === name);
  await player.page.reload();
  await player.until("the name again", (status) => status.names?.[0] === name);
  await player.shoot("names");
});

test("on a phone a name is typed into the browser's own dialog, whatever events come while it is open", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t, { viewport: PHONE })];
  await player.open(server.link, { room: "dialog" });
  player.page.on("dialog", (dialog) => dialog.accept("Åsa"));
  // Chromium holds events back during a dialog, and other browsers need not. Here a keyboard takes half the page.
  await player.page.evaluate(() => {
    window.prompt = new Proxy(prompt, {
      apply(ask, ...rest) {
        document.querySelector("canvas").style.height = "50%";
        dispatchEvent(new Event("resize"));
        return Reflect.apply(ask, ...rest);
      },
    });
  });
  await player.tap("Name");
  await player.until("the name", (status) => status.names?.[0] === "Åsa" && status.buttons.every(([, , y]) => y < PHONE.height / 2), 10_000);
  assert.deepEqual(player.errors, []);
});

test("the page says what to do without WebGL, when the download fails, and when the game crashes", async (t) => {
  const server = await startServer(t);
  const told = async (player, advice) => {
    assert.match((await player.onScreen("error")).message, advice);
    assert.match(await player.page.evaluate(() => document.body.innerText), advice);
  };
  const blind = await startChromium(t, { flags: ["--disable-3d-apis"] });
  await blind.open(server.link);
  await told(blind, /needs WebGL 2/);

  const player = await startChromium(t);
  await player.open(server.link);
  // Asking miniquad for 4 GB is a real panic inside the module.
  await player.page.evaluate(() => void setTimeout(() => window.wasm_exports.allocate_vec_u8(-1)));
  await told(player, /has crashed/);

  await player.open(server.link);
  await player.page.evaluate(() => (WebGL2RenderingContext.prototype.clear = null));
  await told(player, /has crashed[^]*TypeError/);

  const web = join(scratch(t), "web");
  cpSync(process.env.POWDERLINE_BUNDLE, web, { recursive: true, filter: (path) => !path.includes(".wasm") });
  await player.open((await startServer(t, { web })).link);
  await told(player, /could not be downloaded/);
  await player.shoot("download-failed");
  assert.doesNotMatch(await player.page.evaluate(() => document.body.innerText), /taking a long time/);

  rmSync(join(web, "assets"), { recursive: true });
  cpSync(process.env.POWDERLINE_BUNDLE, web, { recursive: true, filter: (path) => !path.includes("connection") });
  await player.page.goto((await startServer(t, { web })).link);
  await until("word that a script is missing", () => player.page.evaluate(() => /taking a long time/.test(document.body.innerText)));
  await player.shoot("script-missing");
});

test("solo play starts offline, the page is installable, and an update replaces the whole game at once", async (t) => {
  const web = join(scratch(t), "web");
  cpSync(process.env.POWDERLINE_BUNDLE, web, { recursive: true, filter: (path) => !/\.(br|gz)$/.test(path) });
  let server = await startServer(t, { web });
  const [player, link] = [await startChromium(t), `http://localhost:${server.port}/`];
  const stored = () => player.page.evaluate(async () => Promise.all((await caches.keys()).map(async (name) => (await (await caches.open(name)).keys()).map((request) => request.url).join(" "))));
  const ridesOffline = async () => {
    await server.kill();
    await (await player.page.createCDPSession()).send("Network.clearBrowserCache");
    await rideSolo(player, link);
    return player.page.evaluate(() => document.querySelector("canvas").dataset.game);
  };
  await player.open(link);
  await player.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  assert.deepEqual((await (await player.page.createCDPSession()).send("Page.getInstallabilityErrors")).installabilityErrors, []);
  const first = await ridesOffline();

  // The next release has another module, and the old one is gone from the server.
  const next = "assets/game-next.wasm";
  renameSync(join(web, first), join(web, next));
  const rewrite = (name) => writeFileSync(join(web, name), readFileSync(join(web, name), "utf8").replaceAll(first, next).replace("${PREFIX}", "${PREFIX}next"));
  ["index.html", "sw.js"].forEach(rewrite);
  // While its upload is unfinished, the old version stays whole.
  const missing = join(web, "assets", readdirSync(join(web, "assets")).find((name) => name.startsWith("icon") && name.endsWith(".svg")));
  const icon = readFileSync(missing);
  rmSync(missing);
  server = await startServer(t, { web, port: server.port });
  await player.open(link);
  await player.page.evaluate(async () => (await navigator.serviceWorker.getRegistration()).update().then(() => {}));
  await sleep(1000);
  assert.equal(await ridesOffline(), first);

  writeFileSync(missing, icon);
  server = await startServer(t, { web, port: server.port });
  await player.open(link);
  await player.page.evaluate(async () => (await navigator.serviceWorker.getRegistration()).update().then(() => {}));
  await until("the update", async () => (await stored()).length === 1 && (await stored())[0].includes(next));
  assert.equal(await ridesOffline(), next);
});
