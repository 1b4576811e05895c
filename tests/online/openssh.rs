//! With OpenSSH's own client. These need it installed, so they run with `--ignored`, as `.ci/run` does.

use std::fs::Permissions;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::Value;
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
    let server = Serving::start(&[]);
    let folder = TempDir::new().unwrap();
    for (key_type, name) in
        [(None, "~ann"), (Some("ed25519"), "ann"), (Some("ecdsa"), "ann2"), (Some("rsa"), "ann3")]
    {
        let mut client =
            ssh(&server, &folder, key_type).args(["-tt", "127.0.0.1"]).spawn().unwrap();
        let mut input = client.stdin.take().unwrap();
        let mut output = client.stdout.take().unwrap();
        let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let mut bytes = [0; 4096];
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
    let server = Serving::start(&[]);
    let folder = TempDir::new().unwrap();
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

/// Logs in with `client`, and returns the name that the server gives it.
fn name_given(mut client: Command) -> String {
    let mut client = client.args(["-s", "127.0.0.1", "wallkick"]).spawn().unwrap();
    let mut input = client.stdin.take().unwrap();
    input.write_all(b"{\"type\":\"hello\",\"protocol\":1}\n").unwrap();
    let mut welcome = String::new();
    BufReader::new(client.stdout.as_mut().unwrap()).read_line(&mut welcome).unwrap();
    drop(input);
    let output = client.wait_with_output().unwrap();
    let welcome: Value =
        serde_json::from_str(&welcome).unwrap_or_else(|_| panic!("{}", printed(&output)));
    welcome["name"].as_str().unwrap().to_owned()
}

fn keygen(folder: &TempDir, args: &[&str]) {
    let status = Command::new("ssh-keygen").arg("-q").args(args).current_dir(folder).status();
    assert!(status.unwrap().success());
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_visitor_may_take_their_time_over_a_passphrase() {
    let server = Serving::start(&[]);
    let folder = TempDir::new().unwrap();
    keygen(&folder, &["-t", "ed25519", "-N", "open sesame", "-f", "ed25519"]);
    // Longer than the server waits for an answer once a client is in, and than 0.2.0 allowed in all.
    let typist = folder.path().join("typist");
    std::fs::write(&typist, "#!/bin/sh\nsleep 32\necho open sesame\n").unwrap();
    std::fs::set_permissions(&typist, Permissions::from_mode(0o700)).unwrap();
    let mut client = ssh(&server, &folder, Some("ed25519"));
    client.env("SSH_ASKPASS", &typist).env("SSH_ASKPASS_REQUIRE", "force");
    assert_eq!(name_given(client), "ann");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_client_that_has_only_one_of_the_usual_algorithms_gets_in() {
    let server = Serving::start(&[]);
    for options in [
        &["Ciphers=aes256-ctr,aes192-ctr,aes128-ctr"][..],
        &["Ciphers=aes128-ctr", "MACs=hmac-sha1"],
        &["Ciphers=aes192-ctr", "MACs=hmac-sha2-256"],
        &["Ciphers=aes128-gcm@openssh.com"],
        &["KexAlgorithms=ecdh-sha2-nistp256"],
        &["KexAlgorithms=ecdh-sha2-nistp521"],
        &["KexAlgorithms=diffie-hellman-group14-sha256"],
        &["KexAlgorithms=diffie-hellman-group-exchange-sha256"],
        &["HostKeyAlgorithms=ecdsa-sha2-nistp256"],
        &["Compression=yes"],
    ] {
        let folder = TempDir::new().unwrap();
        let mut client = ssh(&server, &folder, None);
        client.args(options.iter().flat_map(|option| ["-o", option]));
        assert!(name_given(client).starts_with("~ann"), "{options:?}");
    }
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_key_that_is_proved_through_its_certificate_is_that_key() {
    let server = Serving::start(&[]);
    let folder = TempDir::new().unwrap();
    assert_eq!(name_given(ssh(&server, &folder, Some("ed25519"))), "ann");
    server.logs("ann left");
    keygen(&folder, &["-t", "ed25519", "-N", "", "-f", "authority"]);
    keygen(&folder, &["-s", "authority", "-I", "ann", "-n", "someone", "ed25519.pub"]);
    let mut client = ssh(&server, &folder, Some("ed25519"));
    client.args(["-o", "PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com"]);
    assert_eq!(name_given(client), "ann");
}
