//! Clients that lie. Each loses the round, and nobody else is touched.

use serde_json::{Value, json};

use crate::online::matches::{finish, table};
use crate::online::world::World;

type Cheat = Box<dyn FnMut(&mut Value)>;
type Flood = fn(String) -> Vec<String>;

/// A match in which the second player's stretches are changed by `change`, from the fiftieth on.
fn with_cheat(mut change: impl FnMut(&mut Value) + 'static) -> World {
    let mut world = table(1, (30, 120), "versus", &[0, 10]);
    let mut count = 0;
    world.guests[1].tamper = Box::new(move |line| {
        let mut message: Value = serde_json::from_str(&line).unwrap();
        count += usize::from(message["type"] == "play");
        if message["type"] == "play" && count >= 50 {
            change(&mut message);
        }
        vec![format!("{message}\n")]
    });
    world
}

fn with_inputs(inputs: String) -> impl FnMut(&mut Value) {
    move |message| {
        (message["stretch"]["inputs"], message["stretch"]["handling"], message["check"]) =
            (json!(inputs), json!([]), json!(null))
    }
}

#[test]
fn a_stream_that_lies_forfeits_with_the_cause() {
    let without_garbage = |message: &mut Value| {
        let inputs = message["stretch"]["inputs"].as_str().unwrap_or_default().to_owned();
        let mut parts = inputs.split('+');
        // A key that is up already takes the place of each attack.
        let first = parts.next().unwrap().to_owned();
        message["stretch"]["inputs"] = json!(parts.fold(first, |all, part| all + "a" + &part[2..]));
        message["check"] = json!(null);
    };
    let smaller_garbage = |message: &mut Value| {
        let inputs = message["stretch"]["inputs"].as_str().unwrap_or_default();
        message["stretch"]["inputs"] = json!(
            (1..10).fold(inputs.to_owned(), |it, rows| it.replace(&format!("+0{rows}"), "+00"))
        );
    };
    let cheats: [(&str, Cheat); 8] = [
        ("no player can make", Box::new(with_inputs("=W".into()))),
        ("no player can make", Box::new(with_inputs("+00".into()))),
        ("no player can make", Box::new(with_inputs("<".into()))),
        ("no player can make", Box::new(with_inputs("Ll".repeat(60)))),
        ("no player can make", Box::new(smaller_garbage)),
        ("did not take the garbage", Box::new(without_garbage)),
        ("ran ahead of the clock", Box::new(|it| it["stretch"]["frames"] = json!(100_000))),
        ("differs from the referee's", Box::new(|it| it["check"] = json!(1))),
    ];
    for (cause, cheat) in cheats {
        let mut world = with_cheat(cheat);
        world.until(cause, |it| it.chat(0).contains("forfeits") || !it.kept.is_empty()).pass(0.5);
        let chat = world.chat(0);
        assert!(chat.contains("p1 forfeits") && chat.contains(cause), "{cause}: {chat}");
        world.ask(1, wallkick::internal::online::ToServer::Leave);
        finish(&mut world, &[0]);
        assert_eq!(
            (world.guests[0].results[0].1, world.guests[0].results[0].0.verify()),
            (1, Ok(()))
        );
    }
}

#[test]
fn claims_of_attacks_and_results_count_for_nothing() {
    let honest = finish(&mut table(1, (50, 50), "versus", &[0, 40]), &[0, 1]);
    let mut world = table(1, (50, 50), "versus", &[0, 40]);
    let mut count = 0;
    world.guests[1].tamper = Box::new(move |line| {
        count += 1;
        let claims =
            [r#"{"type":"garbage","rows":20,"since":0}"#, r#"{"type":"result","places":[2,1]}"#];
        let claims =
            claims.into_iter().filter(|_| count % 30 == 0).map(|claim| format!("{claim}\n"));
        claims
            .chain([line.replace(r#""type":"play","#, r#""type":"play","attack":20,"won":true,"#)])
            .collect()
    });
    assert!(finish(&mut world, &[0, 1]) == honest);
}

#[test]
fn a_flood_or_a_broken_message_ends_only_its_senders_line() {
    let floods: [(&str, Flood); 3] = [
        ("too many messages", |_| vec!["{\"type\":\"pong\",\"number\":1}\n".into(); 2000]),
        ("cannot be read", |_| {
            vec![
                "{\"type\":\"play\",\"round\":0,\"stretch\":{\"frames\":1,\"inputs\":\"9H\"}}\n"
                    .into(),
            ]
        }),
        ("control character", |_| vec!["{\"type\":\"chat\",\"text\":\"\\u001b[2J\"}\n".into()]),
    ];
    for (cause, flood) in floods {
        let mut world = table(1, (20, 20), "versus", &[0, 0]);
        world.until_frame(0, 60).guests[1].tamper = Box::new(flood);
        world.until(cause, |it| !it.guests[1].told.is_empty()).drop_guest(1);
        assert!(world.guests[1].told[0].contains(cause), "{:?}", world.guests[1].told);
        finish(&mut world, &[0]);
        assert_eq!(world.guests[0].results[0].1, 1);
    }
}

#[test]
fn only_an_online_replay_may_hold_rulings() {
    let mut recorder = wallkick::Recorder::new(wallkick::Setup::new(
        wallkick::Mode::built_in("sprint").unwrap(),
        1,
    ));
    recorder.step(&[wallkick::Input::Press(wallkick::Button::Hard)], |_| {});
    let forged = recorder.replay().to_string().replace("\"H\"", "\"=W\"");
    let error = forged.parse::<wallkick::Replay>().unwrap_err().to_string();
    assert!(error.contains("only a refereed match"), "{error}");
}
