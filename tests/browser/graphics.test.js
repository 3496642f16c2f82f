// The canvas and its WebGL context, which a browser may refuse, lose and give back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, startChromium, startFirefox } from "./support/player.js";
import { startServer } from "./support/programs.js";
import { inSweep, until } from "./support/waiting.js";

/** How many colours the next frame has: a few when nothing is drawn, and thousands when the mountain is. */
function colours(player) {
  const count = (resolve) => {
    const canvas = document.querySelector("canvas");
    const pen = Object.assign(document.createElement("canvas"), {
      width: canvas.width,
      height: canvas.height,
    }).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    resolve(new Set(new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size);
  };
  return player.page.evaluate(`new Promise((resolve) => requestAnimationFrame(() => (${count})(resolve)))`);
}

test("a lost graphics context is rebuilt in mid-race", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  await player.startSolo(server.link, { autopilot: 1, quality: "high" });
  const loseAndRestore = async () => {
    await player.page.evaluate(() =>
      (window.loser ??= document
        .querySelector("canvas")
        .getContext("webgl2")
        .getExtension("WEBGL_lose_context")).loseContext(),
    );
    await until("a blank canvas", async () => (await colours(player)) < 5);
    const { tick } = await player.status();
    await player.page.evaluate(() => window.loser.restoreContext());
    await until("the picture", async () => (await colours(player)) > 2000);
    await player.until("the race to go on", (status) => status.screen === "race" && status.tick > tick + 30);
  };
  await player.painting(() => loseAndRestore().then(loseAndRestore));
  await player.screenshot("context-restored");
  assert.deepEqual(player.errors, []);
});

test("a graphics context that is lost during the download is waited for", inSweep, async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { paints: true });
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

test("the menu still comes if the context is refused once, and then lost while a shader compiles", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { paints: true });
  await player.page.evaluateOnNewDocument(() => {
    const once = (prototype, name, instead) => {
      const real = prototype[name];
      prototype[name] = function (...args) {
        if (sessionStorage[name]) return real.apply(this, args);
        sessionStorage[name] = "done";
        return instead(this);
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
  await until("the menu", () =>
    player.status().then(
      (status) => status.buttons?.length > 0,
      () => false,
    ),
  );
  assert.equal(await player.page.evaluate(() => sessionStorage.compileShader), "done");
  await player.frames();
  assert.ok((await colours(player)) > 2000);
});

test("at a ratio of 1.5 the drawing buffer is resized only when its rounded size changes", async (t) => {
  const viewport = { ...PHONE, deviceScaleFactor: 1.5 };
  const server = await startServer(t);
  const player = await startChromium(t, { viewport });
  await player.open(server.link);
  const sizes = () => player.page.evaluate(() => window.sizes);
  await player.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    window.sizes = [[canvas.width, canvas.height]];
    new MutationObserver(() => window.sizes.push([canvas.width, canvas.height])).observe(canvas, {
      attributeFilter: ["width", "height"],
    });
    for (let frame = 0; frame < 8; frame++)
      await new Promise(requestAnimationFrame).then(() => dispatchEvent(new Event("resize")));
  });
  assert.deepEqual(await sizes(), [[585, 1265]]);
  await player.page.setViewport({ ...viewport, width: 843, height: 390 });
  await until("the turn of the phone", async () => String((await sizes()).at(-1)) === "1265,585");
});

for (const [name, start] of [
  ["Chromium", startChromium],
  ["Firefox", startFirefox],
]) {
  test(`${name} draws the mountain with no GL error at any quality`, name === "Chromium" ? {} : inSweep, async (t) => {
    const server = await startServer(t);
    const player = await start(t);
    for (const quality of ["low", "medium", "high"]) {
      assert.equal((await player.startSolo(server.link, { autopilot: 1, quality })).quality, quality);
      assert.ok((await player.painting(() => colours(player))) > 2000);
      assert.equal(
        await player.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getError()),
        0,
      );
      await player.screenshot(`${name}-${quality}`.toLowerCase());
    }
    assert.deepEqual(player.errors, []);
  });
}
