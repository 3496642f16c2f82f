// Homes: each a router that does real NAT, with computers behind it, and Debian's miniupnpd if a test starts it.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { addHost, addNamespace, raise } from "./network.js";
import { scratch, start } from "./programs.js";
import { until } from "./waiting.js";

/**
 * miniupnpd serves no outside address that is set aside for any purpose, documentation included. So routers are
 * numbered from an ordinary range, which in this namespace leads only to them.
 */
export const PUBLIC = "11.0.0";
/** A carrier's NAT numbers its customers from here: RFC 6598. */
export const BEHIND_CARRIER = "100.64.0";
const PCP_PORT = 5351;
const PCP_VERSION = 2;
const SSDP_PORT = 1900;
let homes = 0;

/** Nothing comes in unasked. A symmetric NAT gives each flow a port of its own, and the other keeps the inside port. */
const firewall = (symmetric) => `table inet filter {
  counter asked {}
  chain miniupnpd {}
  chain prerouting_miniupnpd {}
  chain postrouting_miniupnpd {}
  chain input {
    type filter hook input priority 0
    iifname eth0 drop
    udp dport { ${PCP_PORT}, ${SSDP_PORT} } counter name asked
  }
  chain forward {
    type filter hook forward priority 0; policy drop
    iifname lan accept
    ct state established,related accept
    jump miniupnpd
  }
  chain prerouting {
    type nat hook prerouting priority -100
    jump prerouting_miniupnpd
  }
  chain postrouting {
    type nat hook postrouting priority 100
    jump postrouting_miniupnpd
    oifname eth0 masquerade ${symmetric ? "fully-random" : ""}
  }
}
`;

export async function addHome(t, { symmetric = false, subnet = PUBLIC } = {}) {
  const router = await addHost(t, subnet);
  const [program, ...leading] = router.enter;
  const nft = (args, input) => execFileSync(program, [...leading, "nft", ...args], { input, encoding: "utf8" });
  // No two homes share a range, or a peer's private address could be a neighbour's.
  const lan = `192.168.${++homes}`;
  router.run(`ip link add lan type bridge; ip addr add ${lan}.1/24 dev lan; ${raise("lan")}`);
  router.run("echo 1 > /proc/sys/net/ipv4/ip_forward");
  nft(["-f", "-"], firewall(symmetric));
  let computers = 0;

  return {
    address: router.address,

    async addComputer() {
      const computer = await addNamespace(t);
      const port = `lan${++computers}`;
      const address = `${lan}.${computers + 1}`;
      router.run(`ip link add ${port} type veth peer name eth0 netns ${computer.pid}`);
      router.run(`ip link set ${port} master lan; ${raise(port)}`);
      computer.run(`ip addr add ${address}/24 dev eth0; ${raise("eth0")}; ip route add default via ${lan}.1`);
      return { ...computer, address };
    },

    /** It speaks `upnp`, `pcp` with NAT-PMP, or `nat-pmp` alone. `settings` are more lines of its configuration. */
    async startDaemon(protocol, settings = []) {
      // One switch turns on both of the last two, whose packets begin with their versions.
      if (protocol === "nat-pmp") nft([`add rule inet filter input udp dport ${PCP_PORT} @th,64,8 ${PCP_VERSION} drop`]);
      const folder = scratch(t);
      const lines = [
        "ext_ifname=eth0",
        "listening_ip=lan",
        `enable_upnp=${protocol === "upnp" ? "yes" : "no"}`,
        `enable_natpmp=${protocol !== "upnp" ? "yes" : "no"}`,
        "secure_mode=yes",
        "uuid=00000000-0000-4000-8000-000000000001",
        "upnp_table_name=filter",
        "upnp_nat_table_name=filter",
        ...settings,
      ];
      const file = join(folder, "miniupnpd.conf");
      writeFileSync(file, `${lines.join("\n")}\n`);
      const daemon = start(t, [...router.enter, "miniupnpd", "-d", "-f", file, "-P", join(folder, "pid")]);
      const listens = () => router.run("ss -uln").includes(`:${protocol === "upnp" ? SSDP_PORT : PCP_PORT}`);
      await until("miniupnpd", listens, { explain: () => daemon.err });
      return daemon;
    },

    /** What the router's kernel forwards, each as `tcp 3536 to 192.168.1.2:3536`. */
    mappings() {
      const rules = nft(["list", "chain", "inet", "filter", "prerouting_miniupnpd"]);
      const found = rules.matchAll(/(0x6|0x11|tcp|udp)\b.*dport (\d+).* to ([\d.:]+)/g);
      const described = ([, protocol, port, inside]) =>
        `${["0x6", "tcp"].includes(protocol) ? "tcp" : "udp"} ${port} to ${inside}`;
      return [...found].map(described).sort();
    },

    /** As a router does when it restarts. */
    forgetMappings: () => nft(["flush", "chain", "inet", "filter", "prerouting_miniupnpd"]),

    /** How many packets of discovery or of PCP have come to the router. */
    timesAsked: () => Number(nft(["list", "counter", "inet", "filter", "asked"]).match(/packets (\d+)/)[1]),

    /** Runs a line of shell on the router. */
    run: router.run,
  };
}
