//! Accidents on either side, at every phase of a match and of a race. What each side has asked to
//! have written goes to real folders, which are then opened as after a restart.

use std::collections::BTreeMap;

use tempfile::TempDir;
use wallkick::internal::analysis::ReplayState;
use wallkick::internal::bot::Skill;
use wallkick::internal::online::{Effect, Saving, ToClient, ToServer};
use wallkick::internal::store::{Listing, Origin, Store};
use wallkick::{Event, Frames, Outcome, Replay, Status};

use crate::online::archive::Running;
use crate::online::world::{World, join, scrapper};

const NAMES: [&str; 3] = ["quick", "middle", "slow"];
/// The most that a crash may lose: half a second, and the frame in hand.
const JOURNAL_GAP: usize = 31;
/// On the server, the way there and the wait for a tick come on top.
const SERVERS_GAP: usize = JOURNAL_GAP + 20;
/// By then a run that has ended has reached the server.
const RUN_ARRIVES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Accident {
    /// The first player's line carries nothing for 20 seconds, and is then given up.
    LineCut,
    /// It carries nothing for seven seconds, and then all that it has held back.
    LineStalls,
    ClientStalls,
    ClientKilled,
    ServerStalls,
    ServerStops,
    ServerKilled,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Countdown,
    Play,
    /// The first player is just about to finish, or to top out.
    LastPieces,
    /// Their well has ended, and the others play on.
    OneHasEnded,
    BetweenRounds,
    SecondRound,
    BeforeResult,
}

/// What a player has seen of their own well after some step.
#[derive(Clone, Default)]
struct Seen {
    /// By round.
    outcomes: Vec<Outcome>,
    /// The runs of a race that they have played to their end.
    runs: Vec<Outcome>,
}

impl Seen {
    fn pieces(&self) -> u32 {
        self.outcomes.iter().map(|outcome| outcome.pieces).sum()
    }
}

struct Evening {
    world: World,
    /// By player, and then by step.
    seen: [Vec<Seen>; 3],
}

impl Evening {
    /// The first player's well is the first to end, in the race and in the battle.
    fn begin(seed: u64, mode: &str, wins: u8) -> Self {
        let mut world = World::new(seed, (10, 100));
        for (index, name) in NAMES.into_iter().enumerate() {
            let skill = if mode == "versus" {
                Skill { pace: Frames([4, 12, 14][index]), ..scrapper([100, 70, 50][index]) }
            } else {
                Skill { pace: Frames([6, 9, 11][index]), ..scrapper(0) }
            };
            world.add_person((name, Some(name)), Some(join("room", mode)), usize::MAX, skill);
            world.pass(0.5);
        }
        world.ask(0, ToServer::Configure { mode: mode.parse().unwrap(), wins });
        for guest in &mut world.guests {
            guest.bot.plan.players = NAMES.len();
            guest.bot.client.send(ToServer::Ready { ready: true });
        }
        let mut evening = Self { world, seen: Default::default() };
        evening.until(|world| (0..3).all(|guest| world.streams(guest).is_some()));
        for guest in &mut evening.world.guests {
            guest.bot.plan.players = usize::MAX;
        }
        evening
    }

    fn step(&mut self) {
        self.world.step();
        for (seat, history) in self.seen.iter_mut().enumerate() {
            let mut seen = history.last().cloned().unwrap_or_default();
            if let Some(streams) = self.world.streams(seat) {
                seen.outcomes.resize(streams.round().number() + 1, Outcome::default());
                seen.outcomes[streams.round().number()] = streams.game(seat).outcome();
            }
            // A run that ends after the line has is saved at once, and leaves no game to look at.
            let won = seen.outcomes.last().filter(|it| it.status == Status::Won && it.lines >= 20);
            seen.runs.extend(won.filter(|won| !seen.runs.contains(won)));
            history.push(seen);
        }
    }

    fn pass(&mut self, seconds: usize) {
        for _ in 0..60 * seconds {
            self.step();
        }
    }

    fn until(&mut self, is_so: impl Fn(&World) -> bool) {
        while !is_so(&self.world) {
            assert!(self.seen[0].len() < 10 * 60 * 60, "the phase never came");
            self.step();
        }
    }

    fn go_to(&mut self, phase: Phase) {
        self.until(|world| {
            let streams = world.streams(0).unwrap();
            let round = streams.round();
            let own = streams.game(0);
            match phase {
                Phase::Countdown => true,
                Phase::Play => own.outcome().pieces >= 8,
                Phase::LastPieces if streams.is_race() => own.outcome().lines >= 16,
                Phase::LastPieces => own.board().stack_height() >= 15,
                Phase::OneHasEnded => own.is_over(),
                Phase::BetweenRounds => round.is_over(),
                Phase::SecondRound => round.number() == 1 && own.outcome().pieces >= 8,
                Phase::BeforeResult => round.is_last_and_over(),
            }
        });
        if let Phase::OneHasEnded = phase {
            for _ in 0..RUN_ARRIVES {
                self.step();
            }
            assert!(!self.world.streams(0).unwrap().round().is_over());
        }
    }

    fn lose_line(&mut self, guest: usize) {
        let now = self.world.now;
        let guest = &mut self.world.guests[guest];
        guest.is_line_down = true;
        assert!(guest.bot.receive(&ToClient::bye("The line is lost."), now).is_err());
    }

    /// What `player` had seen `steps` before `step`, less what the referee took back after that.
    fn seen_before(&self, player: usize, step: usize, steps: usize) -> Seen {
        let recent = &self.seen[player][step.saturating_sub(steps + 1)..step];
        let least = recent.iter().min_by_key(|seen| seen.pieces()).unwrap();
        least.clone()
    }
}

/// Does with a player's files what their client has asked, and then crashes and starts again.
fn players_files(savings: Vec<Saving>) -> (TempDir, Store) {
    let home = TempDir::new().unwrap();
    let store = Store::at(home.path());
    let mut problems = Vec::new();
    let mut journal = None;
    for saving in savings {
        let is_last = matches!(saving, Saving::Last(_));
        match saving {
            Saving::BeginJournal(played) => journal = Some(store.begin_match_journal(&played)),
            Saving::Journal(entries) => journal.as_mut().unwrap().append(entries).unwrap(),
            Saving::SoFar(played) | Saving::Last(played) => {
                for game in played.games() {
                    store.save_game(&game, &mut problems).unwrap();
                }
            }
        }
        if is_last {
            journal.take().unwrap().discard();
        }
    }
    journal.map(|journal| journal.keep());
    assert!(store.interrupted_game(&mut problems).is_none() && problems.is_empty(), "{problems:?}");
    (home, store)
}

/// The same for the server.
fn servers_files(written: Vec<Effect>) -> (TempDir, Store) {
    let home = TempDir::new().unwrap();
    Running::open(home.path()).carry_out(written).stop();
    Running::open(home.path()).stop();
    let store = Store::at(home.path());
    (home, store)
}

fn replays(store: &Store) -> Vec<(Listing, Replay)> {
    let with_replay = |listing: Listing| {
        let replay = store.replay(&listing.entry.replay).unwrap().replay;
        assert_eq!(replay.verify(), Ok(()));
        (listing, replay)
    };
    store.list_replays(&mut Vec::new()).into_iter().map(with_replay).collect()
}

/// The most pieces that any of the replays in `store` has of each player.
fn pieces_kept(store: &Store) -> BTreeMap<String, u32> {
    let mut most = BTreeMap::new();
    for (listing, replay) in replays(store) {
        let mut state = ReplayState::start(&replay);
        let mut pieces = [0; 3];
        while state.step() {
            for (count, events) in pieces.iter_mut().zip(state.events()) {
                *count += events.iter().filter(|it| matches!(it, Event::Lock(_))).count() as u32;
            }
        }
        for (name, count) in listing.entry.details.names().zip(pieces) {
            let most = most.entry(name.to_string()).or_insert(0);
            *most = count.max(*most);
        }
    }
    most
}

fn ranked(store: &Store, name: &str) -> Vec<Outcome> {
    let scores = store.scores(&mut Vec::new());
    let entries = scores.tables().iter().flat_map(|table| &table.entries);
    entries.filter(|entry| &*entry.details.name == name).map(|entry| entry.result).collect()
}

fn survives(seed: u64, mode: &str, wins: u8, phase: Phase, accident: Accident) {
    let case = format!("{mode} to {wins}, {phase:?}, {accident:?}");
    let mut evening = Evening::begin(seed, mode, wins);
    evening.go_to(phase);
    evening.step();
    let struck_at = evening.seen[0].len();
    // For how long the first player plays on, with no server to hear of it.
    let mut alone_until = struck_at;
    match accident {
        Accident::LineCut | Accident::LineStalls => {
            evening.world.guests[0].is_line_down = true;
            evening.pass(if accident == Accident::LineCut { 20 } else { 16 });
            alone_until = evening.seen[0].len();
            evening.world.guests[0].is_line_down = false;
            if accident == Accident::LineCut {
                evening.lose_line(0);
                evening.world.lobby.depart(evening.world.guests[0].id, evening.world.now);
            }
        }
        Accident::ClientStalls => {
            evening.world.guests[0].is_frozen = true;
            evening.pass(7);
            evening.world.guests[0].is_frozen = false;
        }
        Accident::ClientKilled => evening.world.drop_guest(0),
        Accident::ServerStalls => {
            evening.world.is_frozen = true;
            evening.pass(7);
            evening.world.is_frozen = false;
        }
        Accident::ServerStops => evening.world.lobby.close("The server is shutting down."),
        Accident::ServerKilled => {
            evening.world.is_frozen = true;
            for guest in 0..3 {
                evening.lose_line(guest);
            }
        }
    }
    evening.pass(3);
    let end = evening.seen[0].len();

    // At the end everything is killed that is still running.
    for (player, name) in NAMES.into_iter().enumerate() {
        let last = if player == 0 && accident == Accident::ClientKilled { struck_at } else { end };
        let (_home, store) =
            players_files(std::mem::take(&mut evening.world.guests[player].savings));
        let mut due = evening.seen_before(player, last, JOURNAL_GAP).pieces();
        if player == 0 && alone_until > struck_at {
            due = due.max(evening.seen_before(0, alone_until, JOURNAL_GAP).pieces());
        }
        let kept = pieces_kept(&store).get(name).copied().unwrap_or(0);
        assert!(kept >= due, "{case}: {name} has {kept} of {due} pieces");
        let mut own_table = ranked(&store, name);
        for run in &evening.seen[player][last - 1].runs {
            let found = own_table.extract_if(.., |kept| kept == run).count();
            assert_eq!(found, 1, "{case}: {name}'s scores and the run {run:?}");
        }
    }

    let (_home, server) = servers_files(std::mem::take(&mut evening.world.written));
    let kept = pieces_kept(&server.folder("matches").unwrap());
    for (player, name) in NAMES.into_iter().enumerate() {
        let due = evening.seen_before(player, struck_at, SERVERS_GAP).pieces();
        let kept = kept.get(name).copied().unwrap_or(0);
        assert!(kept >= due, "{case}: the server has {kept} of {name}'s {due} pieces");
        let arrived = &evening.seen[player][struck_at.saturating_sub(RUN_ARRIVES + 1)].runs;
        if let Some(best) = arrived.iter().map(|run| run.frames).min() {
            let table = ranked(&server.folder("records").unwrap(), name);
            assert!(
                matches!(table[..], [kept] if kept.frames <= best),
                "{case}: {name}: {table:?}"
            );
        }
    }
}

fn survives_every_accident(mode: &str, wins: u8, phases: &[Phase]) {
    use Accident::*;
    let accidents =
        [LineCut, LineStalls, ClientStalls, ClientKilled, ServerStalls, ServerStops, ServerKilled];
    for (seed, &phase) in (1..).zip(phases) {
        for accident in accidents {
            survives(seed, mode, wins, phase, accident);
        }
    }
}

#[test]
fn no_accident_loses_a_race() {
    use Phase::*;
    survives_every_accident(
        "sprint-20",
        1,
        &[Countdown, Play, LastPieces, OneHasEnded, BeforeResult],
    );
}

#[test]
fn no_accident_loses_a_race_of_several_rounds() {
    survives_every_accident("sprint-20", 2, &[Phase::BetweenRounds, Phase::SecondRound]);
}

#[test]
fn no_accident_loses_a_battle() {
    use Phase::*;
    let phases =
        [Countdown, Play, LastPieces, OneHasEnded, BetweenRounds, SecondRound, BeforeResult];
    survives_every_accident("versus", 2, &phases);
}

#[test]
fn a_well_that_has_ended_keeps_its_own_result_when_the_match_is_broken_off() {
    for (mode, status, origin) in
        [("sprint-20", Status::Won, Origin::Race), ("versus", Status::Lost, Origin::Online)]
    {
        let mut evening = Evening::begin(1, mode, 1);
        evening.go_to(Phase::OneHasEnded);
        let own = evening.world.streams(0).unwrap().game(0).outcome();
        evening.pass(1);
        evening.world.lobby.close("The server is shutting down.");
        evening.pass(1);
        let (_home, store) = players_files(std::mem::take(&mut evening.world.guests[0].savings));
        let [(listing, replay)] = &replays(&store)[..] else { panic!("{mode}: not one replay") };
        assert_eq!((listing.entry.result, listing.entry.details.origin), (own, origin));
        assert_eq!(own.status, status);
        // Its speed is reckoned from its own time, and not from that of the others.
        assert!(listing.length == own.frames && replay.length() > own.frames);
    }
}

#[test]
fn a_run_goes_on_after_the_line_has_ended_and_then_ranks() {
    let mut evening = Evening::begin(1, "sprint-20", 1);
    evening.go_to(Phase::Play);
    evening.lose_line(0);
    evening.until(|world| world.streams(0).is_none());
    let (_home, store) = players_files(std::mem::take(&mut evening.world.guests[0].savings));
    assert!(matches!(ranked(&store, NAMES[0])[..], [run] if run.status == Status::Won));
    // The tables can be made again from the replays alone.
    let table = ranked(&store, NAMES[0]);
    std::fs::remove_file(store.root().unwrap().join("scores.ron")).unwrap();
    assert_eq!(ranked(&store, NAMES[0]), table);
}

#[test]
fn a_journal_cut_at_any_line_gives_a_replay_and_a_damaged_one_is_kept() {
    let mut evening = Evening::begin(1, "versus", 1);
    evening.go_to(Phase::Play);
    evening.pass(1);
    let home = TempDir::new().unwrap();
    let store = Store::at(home.path());
    let mut savings = std::mem::take(&mut evening.world.guests[1].savings).into_iter();
    let Some(Saving::BeginJournal(played)) = savings.next() else { panic!("no journal begins") };
    let mut journal = store.begin_match_journal(&played);
    for saving in savings {
        if let Saving::Journal(entries) = saving {
            journal.append(entries).unwrap();
        }
    }
    assert!(journal.keep());
    let path = home.path().join(format!("journals/{}.match", played.name));
    let whole = std::fs::read_to_string(&path).unwrap();
    for (lines, (end, _)) in (1..).zip(whole.match_indices('\n')) {
        // The start of the next line is there too.
        std::fs::write(&path, &whole[..whole.len().min(end + 9)]).unwrap();
        let mut problems = Vec::new();
        store.interrupted_game(&mut problems);
        assert!(problems.is_empty() && !path.exists(), "{lines}: {problems:?}");
        assert!(replays(&store).len() <= 1);
    }
    assert!(pieces_kept(&store)[NAMES[1]] > 0);

    std::fs::write(&path, whole.replacen("from: 0", "from: 7", 1)).unwrap();
    let mut problems = Vec::new();
    store.interrupted_game(&mut problems);
    assert!(problems[0].to_string().contains("line 3: this entry does not follow on"));
    assert!(path.with_extension("damaged").exists());
}
