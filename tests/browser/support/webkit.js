// Debian's WebKitGTK, by plain WebDriver. It is Safari's engine, with its rules for gestures, and not Safari.

import { execFileSync } from "node:child_process";
import { paintOnlyOnRequest } from "./painting.js";
import { Player } from "./player.js";
import { scratch, start, startDisplay } from "./programs.js";
import { until } from "./waiting.js";

/** Each file of tests has a network of its own, so these are free. */
let nextPort = 4444;
/** With the browser's toolbar. */
const WINDOW = { x: 0, y: 0, width: 500, height: 330 };
/** WebDriver's name for a reference to an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** A [Player] whose `page` has as much of Puppeteer's as a short visit needs. Its mouse is the display's real one. */
export async function startWebKit(t) {
  const display = await startDisplay(t, `${WINDOW.width}x${WINDOW.height}`);
  const address = `http://127.0.0.1:${nextPort}`;
  // The browser and its helpers are the driver's children, and a namespace of processes ends them all with it.
  const together = ["unshare", "--pid", "--fork", "--kill-child", "--mount-proc"];
  const driver = start(t, [...together, "WebKitWebDriver", `--port=${nextPort++}`], {
    DISPLAY: display.name,
    HOME: scratch(t),
    NO_AT_BRIDGE: "1",
  });
  const ask = async (path, body) => {
    const { value } = await (await fetch(address + path, { method: "POST", body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}\n${driver.err}`);
    return value;
  };
  await until("WebKit's driver", () => fetch(`${address}/status`).catch(() => false), { explain: () => driver.err });
  const { sessionId, capabilities } = await ask("/session", { capabilities: {} });
  const command = (path, body) => ask(`/session/${sessionId}/${path}`, body);
  await command("window/rect", WINDOW);

  const evaluate = (script, ...args) => command("execute/sync", { script: `return (${script})(...arguments)`, args });
  const page = {
    evaluate,
    goto: (url) => command("url", { url }).then(() => evaluate(paintOnlyOnRequest)),
    mouse: {
      async click(x, y) {
        const toolbar = await evaluate(() => outerHeight - innerHeight);
        display.xdotool("mousemove", String(Math.round(x)), String(Math.round(y + toolbar)), "click", "1");
      },
    },
  };
  return Object.assign(new Player(), {
    page,
    version: capabilities.browserVersion,
    /** What another program gets if it pastes. */
    clipboard() {
      const options = { env: { ...process.env, DISPLAY: display.name }, encoding: "utf8", stdio: "pipe" };
      try {
        return execFileSync("xclip", ["-out", "-selection", "clipboard"], options);
      } catch {
        return undefined;
      }
    },
    async chooseFile(path) {
      const picker = await command("element", { using: "css selector", value: "input[type=file]" });
      await command(`element/${picker[ELEMENT]}/value`, { text: path });
    },
  });
}
