// The public recipes: `--domain` against a real certificate authority, and a hosting service with one port.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { createServer } from "node:tls";
import { ALL_UDP, HERE, addHost, block } from "./support/network.js";
import { gatherTwo, raceAll } from "./support/pair.js";
import { Pebble, getOverTls, selfSigned } from "./support/pebble.js";
import { assertAgreed } from "./support/player.js";
import { scratch, start } from "./support/programs.js";
import { LONG, until } from "./support/waiting.js";

const NAME = "games.test";
const LINK = `https://${NAME}/`;
/** WebRTC looks the name up with a final dot. */
const FINDS_NAME = `--host-resolver-rules=MAP ${NAME} ${HERE}, MAP ${NAME}. ${HERE}`;
/** The name server and STUN have lower ports than any that a browser is given. */
const BETWEEN_BROWSERS = "udp sport > 10000 udp dport > 10000";
const METRICS = "127.0.0.1:9536";
/** Long enough for the third attempt, which comes 25 s after the first. */
const PATIENCE_MS = 120_000;

/** The manual's one command. A build in the checkout holds no page, so it is told where that is. */
function serve(t, pebble, state = scratch(t)) {
  const flags = ["--domain", NAME, "--acme-directory", pebble.directory, "--state", state];
  const server = start(t, [process.env.POWDERLINE_SERVER, ...flags], {
    SSL_CERT_FILE: pebble.own.certificate,
    POWDERLINE_WEB: process.env.POWDERLINE_BUNDLE,
    POWDERLINE_METRICS_LISTEN: METRICS,
    PORT: "",
  });
  server.certificates = () => server.err.match(/got a certificate/g)?.length ?? 0;
  server.gets = (count) =>
    until(`certificate ${count}`, () => server.certificates() >= count, {
      limit: PATIENCE_MS,
      explain: () => server.err,
    });
  server.get = (path, options) => getOverTls({ path, servername: NAME, ca: pebble.root, ...options });
  return server;
}

async function metric(name) {
  const report = await (await fetch(`http://${METRICS}/metrics`)).text();
  return Number(report.match(new RegExp(`^powderline_${name} (.*)$`, "m"))[1]);
}

/** The paths of all the files in a state folder. */
const filesIn = (state) =>
  readdirSync(state, { recursive: true })
    .map((name) => join(state, name))
    .filter((path) => statSync(path).isFile());

test("from an empty state folder two browsers race over HTTPS, and a renewal drops neither", async (t) => {
  const pebble = await new Pebble(t).start({ seconds: 30 });
  const server = serve(t, pebble);
  await server.gets(1);
  assert.equal(server.out, `${LINK}\n`);
  const home = process.env.HOME;
  t.after(() => (process.env.HOME = home));
  process.env.HOME = pebble.trustingHome();
  const players = await gatherTwo(t, `${LINK}?room=secure`, { flags: [FINDS_NAME], length: LONG ? 300 : 100 });
  await until("an answer by STUN", () => metric("stun_answers_total"));

  // On the relay, every packet of the race goes by the connections that the old certificate began.
  block(t, BETWEEN_BROWSERS);
  for (const player of players) await player.byPaths("relay");
  const before = { count: server.certificates(), serial: (await server.get("/")).certificate.serialNumber };
  const joins = await metric("joins_total");
  const renewal = server.gets(before.count + 1).then(() => players[0].status());
  assertAgreed(await raceAll(players), "relay");
  const { screen, tick } = await renewal;
  t.diagnostic(`the renewal came on the ${screen} screen, at tick ${tick}`);
  assert.notEqual((await server.get("/")).certificate.serialNumber, before.serial);
  assert.deepEqual([await metric("joins_total"), await metric("connections")], [joins, 2]);
  for (const player of players) assert.deepEqual(player.errors, []);
});

test("a restart asks for nothing, and a damaged certificate is replaced", async (t) => {
  const pebble = await new Pebble(t).start();
  const state = join(scratch(t), "not/made/yet");
  const first = serve(t, pebble, state);
  await first.gets(1);
  const { serialNumber, valid_to } = (await first.get("/")).certificate;
  await first.kill("SIGTERM");
  assert.deepEqual(
    filesIn(state).map((path) => statSync(path).mode & 0o777),
    [0o600, 0o600],
  );

  const requests = pebble.requests();
  const second = serve(t, pebble, state);
  await second.printed(/listening/);
  assert.equal((await second.get("/")).certificate.serialNumber, serialNumber);
  assert.equal(await metric("certificate_expiry_timestamp_seconds"), Date.parse(valid_to) / 1000);
  await second.kill("SIGTERM");
  assert.doesNotMatch(second.err, /asking/);
  assert.equal(pebble.requests(), requests);

  const stored = filesIn(state).find((path) => path.endsWith(`${NAME}.pem`));
  writeFileSync(stored, readFileSync(stored).subarray(0, 400));
  const third = serve(t, pebble, state);
  await third.gets(1);
  assert.match(third.err, /the stored one cannot be used: .*games\.test\.pem/);
  assert.notEqual((await third.get("/")).certificate.serialNumber, serialNumber);
});

test("a failed check is logged with its cause and tried by the other port; then the public sees only the game", async (t) => {
  // To this authority, the HTTPS port is shut.
  const server = serve(t, await new Pebble(t).start({ tlsPort: 444 }));
  await server.gets(1);
  assert.match(server.err, /ERROR .* try again in 5 s: the name could not be checked on TCP port 443: .*Failed to connect/);
  assert.equal(await metric("certificate_failures_total"), 1);

  for (const host of [HERE, "127.0.0.1"]) assert.equal((await server.get("/metrics", { host })).statusCode, 404);
  const page = await server.get("/", { headers: { host: "elsewhere.test" } });
  assert.match(page.headers["strict-transport-security"], /max-age/);
  const [, picture] = page.body.match(/"og:image" content="https:\/\/games\.test(\/assets\/.*?)"/);
  assert.equal((await server.get(picture)).headers["content-type"], "image/jpeg");
  for (const [path, leadsTo] of [
    ["/?room=ABC", "?room=ABC"],
    ["/metrics", "metrics"],
    ["//elsewhere.test/", "elsewhere.test/"],
  ]) {
    const { status, headers } = await fetch(`http://${HERE}${path}`, { redirect: "manual" });
    assert.deepEqual([status, headers.get("location")], [308, LINK + leadsTo]);
  }
});

test("while the authority is away the old certificate is served, and the renewal is tried until it works", async (t) => {
  const pebble = await new Pebble(t).start({ seconds: 6 });
  const server = serve(t, pebble);
  await server.gets(1);
  await pebble.process.kill();
  await server.printed(/ERROR cannot get a certificate for games\.test.*Connection refused/, PATIENCE_MS);
  assert.equal((await server.get("/healthz", { rejectUnauthorized: false })).body, "ok\n");
  const count = server.certificates();
  await pebble.start();
  await server.gets(count + 1);
  assert.equal((await server.get("/healthz")).body, "ok\n");
});

test("a state folder that cannot be written stops the server at the start", async (t) => {
  const server = serve(t, new Pebble(t), "/dev/null/state");
  await server.ended;
  assert.equal(server.code, 1);
  assert.match(server.err, /error: --state \/dev\/null\/state: cannot write there/);
});

test("on a service with one HTTP port and no UDP, two browsers race by the relay", { skip: !LONG }, async (t) => {
  // The service ends TLS, and passes nothing else on to the container.
  const container = await addHost(t);
  const server = start(t, [...container.enter, process.env.POWDERLINE_SERVER], {
    PORT: "10000",
    POWDERLINE_WEB: process.env.POWDERLINE_BUNDLE,
  });
  await server.printed(/listening/);
  const { certificate, privateKey } = selfSigned(t, `DNS:${NAME}`);
  const service = createServer({ cert: readFileSync(certificate), key: readFileSync(privateKey) }, (client) => {
    const inside = connect({ host: container.address, port: 10000, noDelay: true });
    for (const socket of [client, inside]) socket.on("error", () => {});
    client.pipe(inside).pipe(client);
  });
  await once(service.listen(443, HERE), "listening");
  t.after(() => service.close());
  // Without STUN, players on different networks know no address of each other's that works.
  block(t, ALL_UDP);

  const flags = [FINDS_NAME, "--ignore-certificate-errors"];
  assertAgreed(await raceAll(await gatherTwo(t, `${LINK}?room=service`, { flags, path: "relay" })), "relay");
  assert.equal((await getOverTls({ path: "/metrics", rejectUnauthorized: false })).statusCode, 404);
});
