//! Listing and rebuilding with progress, and saving when the disk or the lock fails.

use std::fs::{self, File};
use std::ops::ControlFlow::{Break, Continue};

use wallkick::internal::store::Origin;

use crate::files::games::{claiming, marathon, played, replay_file, save};
use crate::files::home::Home;
use crate::files::{assert_mentions, quietly};

fn with_replays(count: usize) -> Home {
    let home = Home::new();
    let text = marathon("a", 1).replay.to_string();
    for number in 0..count {
        home.write(&format!("replays/{number}.ron"), &text);
    }
    home
}

#[test]
fn a_cancelled_listing_keeps_what_it_has_read() {
    let home = with_replays(10);
    let mut steps = Vec::new();
    let mut list = |stop_at| {
        let progress = &mut |done, total| {
            steps.push((done, total));
            if done == stop_at { Break(()) } else { Continue(()) }
        };
        quietly(|problems| home.store().list_replays_with_progress(problems, progress))
            .map(|all| all.len())
    };
    assert_eq!([list(4), list(4), list(4), list(4)], [None, None, Some(10), Some(10)]);
    let expected =
        [(1, 10), (2, 10), (3, 10), (4, 10), (1, 6), (2, 6), (3, 6), (4, 6), (1, 2), (2, 2)];
    assert_eq!(steps, expected);
}

#[test]
fn a_rebuild_leaves_the_lock_free_and_changes_nothing_if_it_is_cancelled() {
    let home = with_replays(3);
    home.write("scores.ron", "damaged").write(".lock", "");
    // Three replays are listed, and then played.
    for stop_at in [5, 1] {
        let progress = &mut |done, _| {
            File::open(home.path(".lock")).unwrap().try_lock().unwrap();
            if done == stop_at { Break(()) } else { Continue(()) }
        };
        assert_eq!(quietly(|problems| home.store().scores_with_progress(problems, progress)), None);
        assert_eq!(home.read("scores.ron"), "damaged");
    }
}

#[test]
fn a_game_that_another_window_saves_during_a_rebuild_ranks() {
    let home = with_replays(2);
    let mut game = Some(marathon("b", 2));
    let progress = &mut |_, _| {
        game.take().map(|game| save(&home, &game));
        Continue(())
    };
    let scores = quietly(|problems| home.store().scores_with_progress(problems, progress));
    assert_eq!(scores.unwrap().tables()[0].entries.len(), 3);
}

#[test]
fn forged_replays_do_not_push_real_ones_out_of_a_rebuilt_table() {
    let home = with_replays(2);
    let forged = claiming("marathon", "lost", [60, 999_999, 1], "None");
    let forged = played(forged, "forged", Origin::Player, 3).replay.to_string();
    for number in 0..101 {
        home.write(&format!("replays/f{number}.ron"), &forged);
    }
    let scores = quietly(|problems| home.store().scores(problems));
    let names: Vec<_> =
        scores.tables()[0].entries.iter().map(|entry| &*entry.details.name).collect();
    assert_eq!(names, ["a", "a"]);
}

#[test]
fn a_lock_that_cannot_be_written_is_blamed() {
    let home = Home::new();
    fs::create_dir(home.path(".lock")).unwrap();
    let error =
        quietly(|problems| home.store().save_game(&marathon("a", 1), problems)).unwrap_err();
    assert_mentions(&error, &[".lock:"]);
    assert_mentions(home.store().check_writable().unwrap_err(), &[".lock:"]);
}

/// The test runs itself again under `ulimit -f 0`, where no file can grow.
#[cfg(unix)]
#[test]
fn a_ranked_replay_can_be_deleted_on_a_full_disk() {
    use wallkick::internal::store::Store;

    if let (Ok(home), Ok(name)) = (std::env::var("FULL_HOME"), std::env::var("REPLAY")) {
        let names = [name.parse().unwrap()];
        return quietly(|problems| Store::at(home).delete_replays(&names, problems)).unwrap();
    }
    let home = Home::new();
    let games = [marathon("a", 1), marathon("b", 2)];
    for game in games.iter() {
        save(&home, game);
    }
    let before = home.read("scores.ron");
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" on_a_full_disk"]);
    command.arg(std::env::current_exe().unwrap());
    let output =
        command.env("FULL_HOME", home.path("")).env("REPLAY", &*games[0].name).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    assert!(!home.path(&replay_file(&games[0])).exists() && home.read("scores.ron") == before);
    assert_eq!(quietly(|problems| home.store().scores(problems)).place_of(&games[0].name), None);
    assert_eq!(save(&home, &marathon("c", 3)).tables()[0].entries.len(), 2);
    assert!(!home.read("scores.ron").contains(&*games[0].name));
    assert!(home.names("").iter().all(|name| !name.ends_with(".deleted")));
}
