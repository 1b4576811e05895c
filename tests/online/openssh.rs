//! With OpenSSH's own client. These need it installed, so they run with `--ignored`, as `.ci/run` does.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::online::running::{Serving, printed};

/// A client that knows nothing of the user's own keys and settings.
fn ssh(server: &Serving, folder: &TempDir, key_type: Option<&str>) -> Command {
    let mut ssh = Command::new("ssh");
    ssh.args(["-F", "none", "-l", "ann", "-p", &server.address.port.to_string()]);
    let known = format!("UserKnownHostsFile={}", folder.path().join("known").display());
    for option in
        ["StrictHostKeyChecking=accept-new", "IdentityAgent=none", "IdentitiesOnly=yes", &known]
    {
        ssh.args(["-o", option]);
    }
    match key_type {
        Some(kind) => {
            let key = folder.path().join(kind);
            assert!(
                key.exists()
                    || Command::new("ssh-keygen")
                        .args(["-q", "-N", "", "-t", kind, "-f"])
                        .arg(&key)
                        .status()
                        .unwrap()
                        .success()
            );
            ssh.arg("-i").arg(key)
        }
        None => ssh.args(["-o", "PubkeyAuthentication=no"]),
    };
    ssh.env("TERM", "xterm-256color")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    ssh
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn any_kind_of_key_or_none_gets_into_a_game_in_two_keys() {
    let (server, folder) = (Serving::start(&[]), TempDir::new().unwrap());
    for (key_type, name) in
        [(None, "~ann"), (Some("ed25519"), "ann"), (Some("ecdsa"), "ann2"), (Some("rsa"), "ann3")]
    {
        let mut client =
            ssh(&server, &folder, key_type).args(["-tt", "127.0.0.1"]).spawn().unwrap();
        let (mut input, mut output) = (client.stdin.take().unwrap(), client.stdout.take().unwrap());
        let (mut terminal, mut bytes) =
            (vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0), [0; 4096]);
        for (words, key) in
            [("Marathon", "\x1b[13u\x1b[13;1:3u"), ("Quick play", "\x1b[13u"), ("HOLD", "\x03")]
        {
            while !terminal.screen().contents().contains(words) {
                let length = output.read(&mut bytes).unwrap();
                assert!(length > 0, "no {words:?} in\n{}", terminal.screen().contents());
                terminal.process(&bytes[..length]);
            }
            input.write_all(key.as_bytes()).unwrap();
        }
        let mut rest = Vec::new();
        output.read_to_end(&mut rest).unwrap();
        terminal.process(&rest);
        assert!(client.wait().unwrap().success() && !terminal.screen().alternate_screen());
        assert_eq!(terminal.screen().contents().contains("as a guest"), key_type.is_none());
        server.logs(&format!(" {name} left"));
    }
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn nothing_but_the_game_is_offered() {
    let (server, folder) = (Serving::start(&[]), TempDir::new().unwrap());
    let itself = server.address.to_string();
    for (args, told) in [
        (&["127.0.0.1", "id"][..], "offers Wallkick and nothing else"),
        (&["-T", "127.0.0.1"], "needs a terminal"),
        (&["-s", "127.0.0.1", "sftp"], "subsystem request failed"),
        (&["-W", &itself, "127.0.0.1"], "forwarding failed"),
        (
            &[
                "-N",
                "-o",
                "ExitOnForwardFailure=yes",
                "-R",
                &format!("127.0.0.1:0:{itself}"),
                "127.0.0.1",
            ],
            "forwarding failed",
        ),
    ] {
        let output = ssh(&server, &folder, Some("ed25519")).args(args).output().unwrap();
        assert!(
            !output.status.success() && printed(&output).contains(told),
            "{}",
            printed(&output)
        );
    }
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_refusal_is_printed_with_its_cause() {
    let folder = TempDir::new().unwrap();
    let list = folder.path().join("keys");
    std::fs::write(
        &list,
        wallkick::internal::online::ssh::fresh_key().public_key().to_openssh().unwrap(),
    )
    .unwrap();
    for (flags, told) in [
        (["--max-connections", "0"], "This server is full"),
        (["--allow", list.to_str().unwrap()], "admits only listed keys"),
    ] {
        let server = Serving::start(&flags);
        for key_type in [None, Some("ed25519")] {
            let output =
                ssh(&server, &folder, key_type).args(["-tt", "127.0.0.1"]).output().unwrap();
            assert!(
                !output.status.success() && printed(&output).contains(told),
                "{}",
                printed(&output)
            );
        }
    }
}
