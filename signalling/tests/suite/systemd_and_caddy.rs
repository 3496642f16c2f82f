//! The systemd units and the Caddyfile, each checked by its own program. Run them with `-- --ignored`.

use crate::harness::eventually;
use crate::harness::namespace::{isolated, run, succeed};
use crate::harness::process::{BINARY, ChildProcess, ServerProcess};
use std::fs;
use std::process::Command;

const UNIT: &str = include_str!("../../deploy/powderline-signalling@.service");

/// The server with the variables that the unit gives the instance `port`.
pub fn unit_command(port: u16) -> Command {
    let unit = UNIT.replace("%i", &port.to_string());
    let mut command = Command::new(BINARY);
    command.env_clear().envs(unit.lines().filter_map(|line| line.strip_prefix("Environment=")?.split_once('=')));
    command
}

#[test]
#[ignore = "needs systemd"]
fn systemd_finds_no_fault_in_the_units() {
    let folder = tempfile::tempdir().unwrap();
    let unit = folder.path().join("powderline-signalling@3536.service");
    let drop_in = include_str!("../../deploy/regroup.conf");
    fs::write(&unit, UNIT.replace("/opt/powderline/powderline-signalling", BINARY) + drop_in).unwrap();
    let https_unit = folder.path().join("powderline@games.example.org.service");
    let text = include_str!("../../deploy/powderline@.service");
    fs::write(&https_unit, text.replace("/usr/local/bin/powderline-signalling", BINARY)).unwrap();
    assert_eq!(succeed(Command::new("systemd-analyze").arg("verify").args([unit, https_unit])), "");
}

#[test]
#[ignore = "needs caddy"]
fn caddy_carries_a_seat_over_tls_hides_the_metrics_and_logs_no_room_code() {
    isolated(|| {
        let folder = tempfile::tempdir().unwrap();
        // For localhost, Caddy signs a certificate itself. It must not add its authority to this machine's.
        let configuration = include_str!("../../deploy/Caddyfile")
            .replace("powderline.example", "localhost")
            .replace("\n{\n", "\n{\nskip_install_trust\n");
        fs::write(folder.path().join("Caddyfile"), configuration).unwrap();
        let mut command = Command::new("caddy");
        command
            .arg("run")
            .current_dir(&folder)
            .envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, folder.path())));
        let caddy = ChildProcess::listening(&mut command, "127.0.0.1:443".parse().unwrap());
        eventually("it had a certificate", || caddy.log().contains("certificate obtained"));
        let mut server = ServerProcess::from_command(unit_command(3536).args(["--idle-timeout", "1"]));

        let authority = folder.path().join("caddy/pki/authorities/local/root.crt");
        let curl = format!("curl -si --http1.1 --noproxy * --cacert {}", authority.display());
        assert!(run(&format!("{curl} https://localhost/metrics")).starts_with("HTTP/1.1 404"));
        // curl answers no pings, so the server ends this after a second.
        let upgrade = format!(
            "{curl} -H Connection:Upgrade -H Upgrade:websocket -H Sec-WebSocket-Version:13 \
             -H Sec-WebSocket-Key:MDEyMzQ1Njc4OWFiY2RlZg== https://localhost/room/private?token=0123456789abcdef"
        );
        let heard = Command::new("curl").args(upgrade.split(' ').skip(1)).output().unwrap().stdout;
        let heard = String::from_utf8_lossy(&heard);
        assert!(heard.contains(r#"{"Seated":"#) && heard.contains("stun:localhost:3536"), "{heard}");
        assert!(!server.process.log().contains("--trusted-proxy"));

        server.process.terminate();
        assert!(run(&upgrade).starts_with("HTTP/1.1 502"));
        eventually("Caddy logged the failure", || caddy.log().contains(r#""status":502"#));
        assert!(!caddy.log().contains("private"), "{}", caddy.log());
    });
}
