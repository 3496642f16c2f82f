// The real server, the real desktop game, and the programs that they need. Each ends with its test.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { HERE } from "./network.js";
import { until } from "./waiting.js";

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "powderline-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Where a screenshot called `name` goes. */
export function shotPath(name) {
  mkdirSync(process.env.POWDERLINE_SHOTS, { recursive: true });
  return join(process.env.POWDERLINE_SHOTS, `${name}.png`);
}

/** Starts a program, and keeps what it prints. */
export function start(t, [program, ...args], env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const run = { child, out: "", err: "", code: undefined, ended: once(child, "close") };
  child.stdout.on("data", (text) => (run.out += text));
  child.stderr.on("data", (text) => (run.err += text));
  run.ended.then(([code]) => (run.code = code));
  run.kill = (signal = "SIGKILL") => {
    child.kill(signal);
    return run.ended;
  };
  run.printed = (pattern, limit) =>
    until(`${program} to print ${pattern}`, () => (run.out + run.err).match(pattern), {
      limit,
      explain: () => run.out + run.err,
    });
  t.after(() => run.kill());
  return run;
}

export async function startServer(t, { port = 0, web = process.env.POWDERLINE_BUNDLE, flags = [] } = {}) {
  const server = start(t, [process.env.POWDERLINE_SERVER, "--listen", `0.0.0.0:${port}`, "--web", web, ...flags]);
  server.port = Number((await server.printed(/http:\/\/[^:]+:(\d+)\//))[1]);
  // Not a secure context, just as a page on a home network is not.
  server.link = `http://${HERE}:${server.port}/`;
  return server;
}

/** A copy of the web game that a test may change, without the files whose names match `omitted`. */
export function copyBundle(t, omitted) {
  const web = join(scratch(t), "web");
  cpSync(process.env.POWDERLINE_BUNDLE, web, { recursive: true, filter: (path) => !omitted.test(basename(path)) });
  return web;
}

/** The desktop game, with settings of its own. `program` is the command that starts another build of it. */
export function startGame(t, args, { host, display, settings = scratch(t), program, env } = {}) {
  const game = start(t, [...(host?.enter ?? []), ...(program ?? [process.env.POWDERLINE_GAME]), ...args], {
    ...env,
    XDG_CONFIG_HOME: settings,
    DISPLAY: display?.name ?? "",
  });
  game.succeeds = async () => {
    await until("the desktop to end", () => game.code !== undefined, { limit: 200_000, explain: () => game.err });
    assert.equal(game.code, 0, game.err);
  };
  game.results = () =>
    game.out
      .split("\n")
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line));
  game.result = async (index = 0) => {
    const isSettled = () => game.results()[index] || game.code !== undefined;
    await until("the desktop's result", isSettled, { limit: 200_000, explain: () => game.err });
    return game.results()[index] ?? assert.fail(`The desktop ended with no result. ${game.err}`);
  };
  return game;
}

/** A desktop that joins, lets its bot ride one race, and prints the result. */
export function startRival(t, link, { players = 2, host } = {}) {
  return startGame(t, ["join", link, "--headless", "--autopilot", "--json", `--players=${players}`], { host });
}

/** An X display, with real keys. Only programs on the same `host` can reach it. */
export async function startDisplay(t, size = "640x360", host = undefined) {
  const enter = host?.enter ?? [];
  const xvfb = start(t, [
    ...enter,
    "Xvfb",
    "-displayfd",
    "1",
    "-screen",
    "0",
    `${size}x24`,
    "-nolisten",
    "tcp",
    "-nolisten",
    "unix",
    // It would forget its keyboard's layout whenever its last client left.
    "-noreset",
  ]);
  const name = `:${(await xvfb.printed(/^(\d+)\n/))[1]}`;
  const [program, ...leading] = [...enter, "xdotool"];
  const xdotool = (...args) => execFileSync(program, [...leading, ...args], { env: { ...process.env, DISPLAY: name } });
  xdotool("mousemove", "300", "10");
  const findWindow = () => {
    try {
      return String(xdotool("search", "--onlyvisible", "--name", "^Powderline$")).trim();
    } catch {
      // It fails for as long as it finds none.
      return undefined;
    }
  };
  return { name, xdotool, window: () => until("the game's window", findWindow, { limit: 60_000 }) };
}

/** Debian's coturn. Returns the flags with which our server hands it out. */
export async function startTurn(t) {
  const folder = scratch(t);
  const settings = [
    `--listening-ip=${HERE}`,
    `--relay-ip=${HERE}`,
    "--listening-port=3478",
    "--use-auth-secret",
    "--static-auth-secret=a-secret-for-this-test",
    "--realm=test",
  ];
  start(t, [
    "turnserver",
    "-n",
    "--no-tls",
    "--no-dtls",
    "--no-cli",
    "--log-file=stdout",
    `--pidfile=${folder}/pid`,
    `--db=${folder}/db`,
    ...settings,
  ]);
  await until("coturn", () => execFileSync("ss", ["-uln"]).includes(":3478"));
  return ["--turn-url", `turn:${HERE}:3478?transport=udp`, "--turn-secret", "a-secret-for-this-test"];
}
