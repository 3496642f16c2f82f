// Debian's Pebble, a certificate authority for tests, and a name server that points every name at this host.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { HERE } from "./network.js";
import { scratch, start } from "./programs.js";
import { until } from "./waiting.js";

const DIRECTORY_PORT = 14000;
const MANAGEMENT_PORT = 15000;
const NAME_SERVER = `${HERE}:8053`;
const DAY_SECONDS = 24 * 3600;

/** Asks this host over HTTPS, on a new connection. Gives the response, with its `body` and the `certificate`. */
export async function getOverTls(options) {
  const [response] = await once(get({ host: HERE, agent: false, ...options }), "response");
  return Object.assign(response, { certificate: response.socket.getPeerCertificate(), body: await text(response) });
}

/** Makes a certificate that `name` signs for itself. Gives the paths of it and its key. */
export function selfSigned(t, name) {
  const folder = scratch(t);
  const [certificate, privateKey] = ["certificate.pem", "key.pem"].map((file) => join(folder, file));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -days 1
    -addext basicConstraints=CA:FALSE -addext subjectAltName=${name} -out ${certificate} -keyout ${privateKey}`;
  execFileSync("openssl", request.split(/\s+/), { stdio: "pipe" });
  return { certificate, privateKey };
}

export class Pebble {
  directory = `https://${HERE}:${DIRECTORY_PORT}/dir`;

  /** It is not running until it is started. */
  constructor(t) {
    this.t = t;
    this.own = selfSigned(t, `IP:${HERE}`);
    const unused = ["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6="];
    start(t, ["pebble-challtestsrv", `-dns01=${NAME_SERVER}`, `-defaultIPv4=${HERE}`, ...unused]);
  }

  /** Each start has a new root, and knows no account. Its certificates last `seconds`. */
  async start({ seconds = DAY_SECONDS, tlsPort = 443 } = {}) {
    const config = join(scratch(this.t), "pebble.json");
    const pebble = {
      ...this.own,
      listenAddress: `${HERE}:${DIRECTORY_PORT}`,
      managementListenAddress: `${HERE}:${MANAGEMENT_PORT}`,
      httpPort: 80,
      tlsPort,
      certificateValidityPeriod: seconds,
    };
    writeFileSync(config, JSON.stringify({ pebble }));
    // By default it delays and refuses at random.
    const steady = { PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0", PEBBLE_AUTHZREUSE: "0" };
    await until("the name server", () => execFileSync("ss", ["-uln"]).includes(NAME_SERVER));
    this.process = start(this.t, ["pebble", "-config", config, "-dnsserver", NAME_SERVER, "-strict"], steady);
    const ca = readFileSync(this.own.certificate);
    const ask = (port, path) => until("Pebble", () => getOverTls({ port, path, ca }).catch(() => {}), { limit: 90_000 });
    this.root = (await ask(MANAGEMENT_PORT, "/roots/0")).body;
    await ask(DIRECTORY_PORT, "/dir");
    return this;
  }

  /** How many requests it has had. */
  requests() {
    return this.process.out.match(/-> calling handler/g).length;
  }

  /** A home folder in which Chromium trusts its root, and checks a certificate as it does any other. */
  trustingHome() {
    const home = scratch(this.t);
    const store = join(home, ".pki/nssdb");
    mkdirSync(store, { recursive: true });
    execFileSync("certutil", ["-d", `sql:${store}`, "-N", "--empty-password"]);
    execFileSync("certutil", ["-d", `sql:${store}`, "-A", "-n", "Pebble", "-t", "C,,", "-a"], { input: this.root });
    return home;
  }
}
