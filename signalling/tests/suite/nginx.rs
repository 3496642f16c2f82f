//! Three instances behind a real nginx, with the configuration that we ship.

use crate::connection_limits::admits;
use crate::harness::client::{Client, Connector};
use crate::harness::eventually;
use crate::harness::http::request;
use crate::harness::namespace::{LAN, isolated, run, succeed};
use crate::harness::process::{ChildProcess, ServerProcess};
use crate::stun_and_turn::{mapped_address, socket_to};
use crate::systemd_and_caddy::unit_command;
use powderline_signalling::protocol::{Notice, Refusal};
use rustix::process::Signal;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const PORTS: [u16; 3] = [3536, 3537, 3538];
/// The test's clients have no TLS, so the HTTPS server listens here as well.
const PLAIN_HTTP_ADDRESS: &str = "127.0.0.1:8080";

struct Cluster {
    instances: [ServerProcess; 3],
    nginx: ChildProcess,
    folder: TempDir,
}

/// Two seated friends, who spell their room's code differently.
struct Friends {
    code: String,
    clients: [Client; 2],
}

#[test]
fn friends_meet_and_losing_an_instance_costs_its_rooms_a_reconnect_and_the_others_nothing() {
    lose_and_regain_an_instance(Signal::TERM);
}

#[test]
fn friends_meet_again_after_an_instance_crashes() {
    lose_and_regain_an_instance(Signal::KILL);
}

fn lose_and_regain_an_instance(signal: Signal) {
    isolated(|| {
        let mut cluster = Cluster::start("");
        let mut rooms: Vec<_> = codes().map(Friends::meet).collect();
        let spread = cluster.instances.each_ref().map(|instance| instance.metric("rooms"));
        assert!(spread.iter().all(|&rooms| rooms >= 10), "{spread:?}");

        let stopped = 1;
        cluster.instances[stopped].process.signal(signal);
        for friends in &mut rooms {
            if friends.port() == PORTS[stopped] {
                for client in &mut friends.clients {
                    match signal {
                        Signal::TERM => client.expect_refusal(Refusal::Restarting),
                        _ => assert!(client.socket.read().is_err()),
                    }
                }
                friends.reconnect();
            }
            friends.talk();
        }
        cluster.instances[stopped].process.wait();

        // Its return, and the reload that regroup.conf then asks for, must bring each room together again.
        cluster.instances[stopped] = ServerProcess::from_command(&mut unit_command(PORTS[stopped]));
        cluster.nginx.signal(Signal::HUP);
        for client in rooms.iter_mut().flat_map(|friends| &mut friends.clients) {
            eventually("the reload ended it", || client.socket.read().is_err());
        }
        eventually("the rooms emptied", || cluster.instances.iter().all(|instance| instance.metric("rooms") == 0));
        for friends in &mut rooms {
            friends.reconnect();
        }
        assert_eq!(cluster.instances.each_ref().map(|instance| instance.metric("rooms")), spread);

        let log = fs::read_to_string(cluster.folder.path().join("error.log")).unwrap();
        assert!(!log.contains("/room/"), "{log}");
    });
}

#[test]
fn through_nginx_there_is_https_and_stun_and_each_client_has_its_own_address_but_no_metrics() {
    isolated(|| {
        let cluster = Cluster::start("--join-rate 1");
        let certificate = cluster.folder.path().join("fullchain.pem");
        let curl = format!("curl -si --noproxy * --cacert {} --connect-to ::127.0.0.1:", certificate.display());
        assert!(run(&format!("{curl} https://powderline.example/healthz")).ends_with("\r\n\r\nok\n"));
        assert!(run(&format!("{curl} https://powderline.example/metrics")).starts_with("HTTP/1.1 404"));
        assert!(
            run(&format!("{curl} http://powderline.example/?room=A")).contains("https://powderline.example/?room=A")
        );

        let client = connector("a").host(LAN).source(1).seated(1).join();
        let socket = socket_to(client.seat().ice.urls[0].strip_prefix("stun:").unwrap().parse().unwrap());
        assert_eq!(mapped_address(&socket), socket.local_addr().unwrap());
        assert!(!admits(connector("a").source(1).forwarded_for("198.51.100.1")));
        assert!(admits(connector("a").source(2)));
    });
}

#[test]
fn nginx_answers_the_challenge_that_renews_its_certificate_even_with_every_instance_down() {
    isolated(|| {
        let mut cluster = Cluster::start("");
        for instance in &mut cluster.instances {
            instance.process.terminate();
        }
        let challenges = cluster.folder.path().join(".well-known/acme-challenge");
        fs::create_dir_all(&challenges).unwrap();
        fs::write(challenges.join("token"), "the proof").unwrap();
        let response = request("127.0.0.1:80".parse().unwrap(), "GET /.well-known/acme-challenge/token", "");
        assert_eq!((response.status, response.text().as_str()), (200, "the proof"));
    });
}

impl Cluster {
    fn start(arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        let certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=powderline.example \
                       -keyout privkey.pem -out fullchain.pem";
        succeed(Command::new("openssl").current_dir(path).args(certify.split(' ')));

        // Only what ties it to a host changes: its user and its files.
        let temporary =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {path};"));
        let mut configuration = include_str!("../../deploy/nginx.conf").to_owned();
        for (shipped, here) in [
            ("user www-data;", "user root root;"),
            ("/run", path),
            ("/var/log/nginx", path),
            ("/var/www/html", path),
            ("/etc/letsencrypt/live/powderline.example", path),
            ("\nhttp {", &format!("\nhttp {{ {}", temporary.concat())),
            ("listen 443 ssl;", &format!("listen 443 ssl; listen {PLAIN_HTTP_ADDRESS};")),
        ] {
            assert!(configuration.contains(shipped), "nginx.conf lacks {shipped}");
            configuration = configuration.replace(shipped, here);
        }
        fs::write(folder.path().join("nginx.conf"), configuration).unwrap();

        let mut nginx = Command::new("nginx");
        nginx.args(["-e", "stderr", "-g", "daemon off;", "-c"]).arg(folder.path().join("nginx.conf"));
        Self {
            instances: PORTS
                .map(|port| ServerProcess::from_command(unit_command(port).args(arguments.split_whitespace()))),
            nginx: ChildProcess::listening(&mut nginx, PLAIN_HTTP_ADDRESS.parse().unwrap()),
            folder,
        }
    }
}

impl Friends {
    fn meet(code: String) -> Self {
        let mut clients = [connector(&code).seated(0).join(), connector(&code.to_uppercase()).seated(1).join()];
        assert_eq!(clients[1].seat().others, [clients[0].id], "{code} is split");
        clients[0].expect(Notice::NewPeer(clients[1].id));
        Self { code, clients }
    }

    /// Once, with no retry, and under the same ids.
    fn reconnect(&mut self) {
        let again = Self::meet(self.code.clone());
        assert_eq!(again.clients.each_ref().map(|client| client.id), self.clients.each_ref().map(|client| client.id));
        *self = again;
        self.talk();
    }

    fn talk(&mut self) {
        let [first, second] = &mut self.clients;
        first.talk_with(second);
    }

    /// Which instance they are on, as its STUN address gives away.
    fn port(&self) -> u16 {
        self.clients[0].seat().ice.urls[0].rsplit(':').next().unwrap().parse().unwrap()
    }
}

/// Every character that a code may hold, in each of the two places that nginx hashes, and alone.
fn codes() -> impl Iterator<Item = String> {
    let characters = ('a'..='z').chain('0'..='9').chain(['-']);
    characters.flat_map(|character| [format!("snow{character}x"), format!("{character}")])
}

fn connector(room: &str) -> Connector {
    Connector::new(PLAIN_HTTP_ADDRESS.parse().unwrap(), format!("/room/{room}"))
}
