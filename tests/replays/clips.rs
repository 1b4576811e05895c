//! `export` of a part of a replay, and as a GIF.

use crate::replays::command::Folder;

const SPRINT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/replays/sprint.ron");
const VERSUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/replays/versus.ron");

fn export(folder: &Folder, file: &str, flags: &str) -> std::process::Output {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wallkick"));
    command.args(["export", file]).args(flags.split(' ')).env("WALLKICK_HOME", folder.path("home"));
    command.output().unwrap()
}

/// Its width, its length in hundredths of a second, how many pictures it has, and its first pixel.
fn facts(bytes: &[u8]) -> (u16, u32, usize, [u8; 3]) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(bytes).unwrap();
    let width = decoder.width();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    let length = frames.iter().map(|frame| u32::from(frame.delay)).sum();
    (width, length, frames.len(), frames[0].buffer[..3].try_into().unwrap())
}

#[test]
fn a_gif_has_every_well_for_the_seconds_that_were_asked_for() {
    let folder = Folder::new();
    for (file, flags, width, seconds) in [
        (SPRINT, "--to gif", 360, 10.0),
        (SPRINT, "--to gif --from 1 --until 3.5", 360, 2.5),
        (VERSUS, "--to gif --until 4", 720, 4.0),
        (VERSUS, "--to gif --from 20", 720, 10.0),
    ] {
        let gif = export(&folder, file, flags).stdout;
        let (own_width, length, pictures, _) = facts(&gif);
        // The last picture stays for a second more.
        assert!(length.abs_diff((100.0 * seconds) as u32 + 100) <= 3, "{flags}: {length}");
        assert!(own_width == width && pictures > 10 && gif.len() < 1_000_000, "{flags}");
    }
}

#[test]
fn a_gif_is_in_the_players_theme() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("home/themes")).unwrap();
    std::fs::write(folder.path("home/themes/own.ron"), "(background: \"#102030\")").unwrap();
    std::fs::write(folder.path("home/settings.ron"), "(theme: \"own\", colours: Ansi16)").unwrap();
    assert_eq!(facts(&export(&folder, SPRINT, "--to gif --until 1").stdout).3, [0x10, 0x20, 0x30]);
}

#[test]
fn a_cast_and_a_fumen_can_be_of_a_part_and_a_wrong_span_is_refused() {
    let folder = Folder::new();
    let text = |flags| String::from_utf8(export(&folder, SPRINT, flags).stdout).unwrap();
    assert!(text("--to cast --from 2 --until 5").lines().last().unwrap().starts_with("[5.000,"));
    let pages = |flags| wallkick::internal::fumen::decode(text(flags).trim()).unwrap().len();
    assert_eq!(pages("--to fumen --until 5") + pages("--to fumen --from 5"), pages("--to fumen"));
    for (flags, code, cause) in [
        ("--to gif --from 9999", 1, "past the end"),
        ("--to gif --from 3 --until 2", 1, "must be after"),
        ("--to gif --from soon", 2, "give seconds"),
    ] {
        let output = export(&folder, SPRINT, flags);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
