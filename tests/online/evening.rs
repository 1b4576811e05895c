//! What carries on from match to match: standings, the queue, ratings, kept rooms and the host's role.

use wallkick::internal::bot::Strength;
use wallkick::internal::online::{Lobby, StandingView, Standings, ThinkingBudget, ToServer};
use wallkick::{Frames, Mode};

use crate::online::teams::team;
use crate::online::world::{World, join, scrapper};

/// People with keys, who get worse from the first to the last. Nobody is ready.
fn gather(world: &mut World, first: ToServer, names: &[&str]) -> Vec<usize> {
    let mut enter = first;
    let mut guests = Vec::new();
    for (name, slips) in names.iter().zip([0, 60, 100, 100]) {
        let guest = world.add_native(name, enter, usize::MAX, slips);
        let room = world.pass(0.3).room(guest);
        enter = join(room.code.as_ref().unwrap_or(&room.name), "versus");
        guests.push(guest);
    }
    world.ask(guests[0], ToServer::Configure { mode: "versus".parse().unwrap(), wins: 1 });
    guests
}

fn begin(world: &mut World, guests: &[usize]) {
    for &guest in guests {
        world.guests[guest].bot.plan.players = 2;
        world.ask(guest, ToServer::Ready { ready: true });
    }
    world.until("a match", |it| it.room(guests[0]).playing).pass(0.2);
    for &guest in guests {
        world.guests[guest].bot.plan.players = usize::MAX;
    }
}

fn play(world: &mut World, guests: &[usize]) {
    begin(world, guests);
    world.until("the result", |it| !it.room(guests[0]).playing).pass(0.2);
}

fn lines(standings: &Standings) -> Vec<String> {
    let line = |it: &StandingView| {
        format!("{} {} {}/{}", it.name, it.rating.unwrap(), it.wins, it.matches)
    };
    standings.table(None).iter().map(line).collect()
}

fn host(world: &World, guest: usize) -> &str {
    let room = world.room(guest);
    &room.members.iter().find(|member| member.member == room.host).unwrap().name
}

#[test]
fn a_result_has_figures_and_the_standings_go_by_key_through_a_drop() {
    let mut world = World::new(1, (0, 0));
    let guests = gather(&mut world, join("room", "versus"), &["ann", "bob", "cy"]);
    play(&mut world, &guests);
    let game = world.client(2).game.as_ref().unwrap();
    assert!(game.knockouts[0] > 0 && game.knockouts.iter().sum::<u32>() <= 2);
    assert!(game.totals[0].attack > 0 && game.totals.iter().all(|it| it.time > Frames::ZERO));

    world.quit(0);
    let back =
        world.add_person(("annie", Some("ann")), Some(join("room", "versus")), 9, scrapper(0));
    assert_eq!(world.pass(0.5).client(back).own_view().unwrap().wins, 1);
    let standings = &world.ask(1, ToServer::Records).client(1).standings;
    assert_eq!(
        (&*standings[0].name, standings[0].head_to_head, standings[0].rating),
        ("ann", Some([0, 1]), None)
    );
}

#[test]
fn only_even_public_battles_between_keys_are_rated() {
    type Twist = fn(&mut World, &mut Vec<usize>);
    let cases: [(&str, Twist, &[&str]); 6] = [
        ("plain", |_, _| {}, &["ann 1105 1/1", "bob 895 0/1"]),
        (
            "with a bot",
            |world, _| _ = world.ask(0, ToServer::AddBot { strength: Strength(1) }),
            &["ann 1105 1/1", "bob 895 0/1"],
        ),
        (
            "a race",
            |world, _| {
                _ = world
                    .ask(0, ToServer::Configure { mode: "sprint-20".parse().unwrap(), wins: 1 })
            },
            &[],
        ),
        (
            "a handicap",
            |world, _| {
                let member = world.client(1).member.unwrap();
                world.ask(0, ToServer::Handicap { member, handicap: 1.try_into().unwrap() });
            },
            &[],
        ),
        (
            "against a guest",
            |world, guests| {
                world.quit(1);
                guests[1] =
                    world.add_person(("~cy", None), Some(join("room", "versus")), 2, scrapper(90));
                world.pass(0.3);
            },
            &[],
        ),
        (
            "against oneself",
            |world, guests| {
                world.quit(1);
                guests[1] = world.add_person(
                    ("ann", Some("ann")),
                    Some(join("room", "versus")),
                    2,
                    scrapper(90),
                );
                world.pass(0.3);
            },
            &[],
        ),
    ];
    for (case, twist, due) in cases {
        let mut world = World::new(1, (0, 0));
        let mut guests = gather(&mut world, join("room", "versus"), &["ann", "bob"]);
        twist(&mut world, &mut guests);
        play(&mut world, &guests);
        assert_eq!(lines(&world.ratings), due, "{case}");
    }
}

#[test]
fn to_leave_or_to_abort_is_to_lose_even_if_the_other_leaves_too() {
    for (own, others) in
        [(ToServer::Leave, None), (ToServer::Leave, Some(ToServer::Leave)), (ToServer::Abort, None)]
    {
        let mut world = World::new(1, (0, 0));
        let guests = gather(&mut world, join("room", "versus"), &["ann", "bob"]);
        world.ask(0, ToServer::Configure { mode: "versus".parse().unwrap(), wins: 3 });
        begin(&mut world, &guests);
        world.until_frame(0, 100).guests[0].bot.client.send(own.clone());
        world.step();
        if let Some(message) = others {
            world.guests[1].bot.client.send(message);
        }
        let table = world.pass(5.0).ratings.table(None);
        assert_eq!(
            table.iter().map(|it| (&*it.name, it.rating.unwrap())).collect::<Vec<_>>(),
            [("bob", 1105), ("ann", 895)],
            "{own:?}"
        );
        assert!(world.client(1).match_in_play().is_none() && world.kept.len() == 1);
    }
}

#[test]
fn a_team_is_rated_together_and_the_lobby_shows_it() {
    let mut world = World::new(1, (0, 0));
    let guests = gather(&mut world, join("room", "versus"), &["ann", "bob", "cy", "dee"]);
    for (guest, name) in ["x", "y", "y", "x"].into_iter().enumerate() {
        world.ask(guest, team(name));
    }
    play(&mut world, &guests);
    let onlooker = world.add("eve", None, 2, scrapper(0));
    let ratings = &world.pass(0.5).client(onlooker).lobby.ratings;
    let above = ratings.iter().filter(|it| it.rating > Some(1000)).map(|it| (&*it.name, it.wins));
    assert_eq!((above.collect::<Vec<_>>(), ratings.len()), (vec![("ann", 1), ("dee", 1)], 4));
}

#[test]
fn the_winner_stays_and_the_loser_goes_to_the_back() {
    let mut world = World::new(1, (0, 0));
    gather(&mut world, join("room", "versus"), &["ann", "bob", "cy", "dee"]);
    world.ask(0, ToServer::WinnerStays { on: true });
    for challenger in [1, 2, 3, 1] {
        let seated = (0..4).filter(|&guest| world.client(guest).own_view().unwrap().seated);
        assert_eq!(seated.collect::<Vec<_>>(), [0, challenger]);
        play(&mut world, &[0, challenger]);
    }
    assert_eq!(world.client(0).own_view().unwrap().wins, 4);
}

#[test]
fn suggested_handicaps_favour_whoever_keeps_losing() {
    let mut world = World::new(1, (0, 0));
    let guests = gather(&mut world, join("room", "versus"), &["ann", "bob"]);
    let suggested = |world: &mut World| {
        let members = world.ask(0, ToServer::SuggestHandicaps).room(1).members.iter();
        members.map(|member| i8::from(member.footing.handicap)).collect::<Vec<_>>()
    };
    assert_eq!(suggested(&mut world), [0, 0]);
    play(&mut world, &guests);
    play(&mut world, &guests);
    assert_eq!(suggested(&mut world), [-2, 2]);
    assert!(world.ask(1, ToServer::SuggestHandicaps).guests[1].told[0].contains("host"));
}

#[test]
fn a_kept_room_outlasts_its_evening_and_a_restart_and_rates_only_within_itself() {
    let mut world = World::new(1, (0, 0));
    let guests = gather(&mut world, ToServer::Open { private: true }, &["ann", "bob"]);
    play(world.ask(0, ToServer::Keep { on: true }), &guests);
    let code = world.room(0).code.clone().unwrap();
    assert_eq!(lines(&world.ratings), [""; 0]);

    let rooms = std::mem::take(&mut world.rooms).into_values().collect();
    let mut world = World::new(2, (0, 0));
    let modes = [Mode::built_in("versus").unwrap()];
    world.lobby = Lobby::new(&modes, ThinkingBudget::new(1), 2, world.now)
        .remembering(Standings::default(), rooms);
    let stranger = world.add("eve", None, 2, scrapper(0));
    let [bob, ann] = ["bob", "ann"]
        .map(|name| world.add_native(name, join(&code.to_lowercase(), "versus"), 9, 0));
    let room = world.pass(0.5).room(bob);
    assert_eq!(
        (room.wins, room.kept, room.members[1].wins, host(&world, bob)),
        (1, true, 0, "ann")
    );
    let best = &world.ask(bob, ToServer::Records).client(bob).standings[0];
    assert_eq!((&*best.name, best.rating, best.head_to_head), ("ann", Some(1105), Some([0, 1])));
    let seen = world.ask(stranger, ToServer::Records).client(stranger);
    assert!(
        seen.standings.is_empty() && seen.lobby.rooms.is_empty() && seen.lobby.ratings.is_empty()
    );

    let member = world.client(bob).member.unwrap();
    world.ask(ann, ToServer::HandOver { member }).ask(bob, ToServer::Keep { on: false });
    assert!(world.guests[bob].told[0].contains("Only the player who has kept"));
    world
        .ask(bob, ToServer::Leave)
        .ask(ann, ToServer::Keep { on: false })
        .ask(ann, ToServer::Leave);
    assert!(
        world.ask(bob, join(&code, "versus")).guests[bob].told[1].contains("No room has that code")
    );
}

#[test]
fn a_key_keeps_three_rooms_and_no_public_one() {
    let mut world = World::new(1, (0, 0));
    let ann = world.add_native("ann", join("room", "versus"), 9, 0);
    world.pass(0.3).ask(ann, ToServer::Keep { on: true });
    for _ in 0..4 {
        world.ask(ann, ToServer::Leave).pass(1.0).ask(ann, ToServer::Open { private: true });
        world.ask(ann, ToServer::Keep { on: true });
    }
    assert_eq!(
        world.guests[ann].told,
        ["Only a private room can be kept.", "A player keeps at most 3 rooms."]
    );
    assert_eq!(world.rooms.len(), 3);
}

#[test]
fn an_idle_host_loses_the_role_and_holds_nobody_up() {
    let mut world = World::new(1, (0, 0));
    gather(&mut world, join("room", "versus"), &["ann", "bob", "cy"]);
    assert_eq!(host(world.pass(130.0), 0), "ann", "nobody is waiting");
    world.ask(0, ToServer::Chat { text: "back soon".parse().unwrap() });
    for guest in [1, 2] {
        world.guests[guest].bot.plan.players = 2;
        world.ask(guest, ToServer::Ready { ready: true });
    }
    assert_eq!(host(world.pass(110.0), 0), "ann");
    assert_eq!(host(world.pass(12.0), 0), "bob");
    assert!(world.room(0).playing && !world.client(0).own_view().unwrap().seated);
}

#[test]
fn whoever_is_removed_from_a_kept_room_stays_out_after_it_has_closed() {
    let mut world = World::new(1, (0, 0));
    gather(&mut world, ToServer::Open { private: true }, &["ann", "bob"]);
    let code = world.ask(0, ToServer::Keep { on: true }).room(0).code.clone().unwrap();
    let member = world.client(1).member.unwrap();
    world.ask(0, ToServer::Remove { member }).ask(0, ToServer::Leave).pass(1.0);
    assert!(world.ask(1, join(&code, "versus")).client(1).room.is_none());
    assert!(world.guests[1].told.last().unwrap().contains("removed you from that room"));
}

#[test]
fn an_abort_rewards_nobody_who_has_left() {
    let mut world = World::new(1, (0, 0));
    let guests = gather(&mut world, join("room", "versus"), &["ann", "bob", "cy"]);
    begin(&mut world, &guests);
    world.until_frame(0, 10).ask(2, ToServer::Leave).ask(0, ToServer::Abort);
    let table = world.pass(5.0).ratings.table(None);
    let above = table.iter().filter(|it| it.rating > Some(1000)).map(|it| &*it.name);
    assert_eq!(above.collect::<Vec<_>>(), ["bob"]);
}

#[test]
fn a_match_in_which_every_line_fails_is_not_rated() {
    let mut world = World::new(1, (0, 0));
    let guests = gather(&mut world, join("room", "versus"), &["ann", "bob"]);
    world.ask(0, ToServer::Configure { mode: "versus".parse().unwrap(), wins: 3 });
    begin(&mut world, &guests);
    for guest in &mut world.until_frame(0, 10).guests {
        guest.is_line_down = true;
    }
    assert_eq!(lines(&world.pass(90.0).ratings), [""; 0]);
}
