use fumen::{CellColor, Fumen, PieceType, RotationState};
use proptest::prelude::*;
use serde_json::{Value, json};
use wallkick::PieceKind;
use wallkick::internal::fumen::{FumenError, Page, PageFault, decode};

use crate::coach::wallkick;

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

fn digits(number: usize, count: usize) -> String {
    (0..count).map(|place| char::from(DIGITS[number >> (6 * place) & 63])).collect()
}

/// Pages that each show a piece, in the middle of a field that is emptied again every time.
fn spelled(pages: &[(char, Option<&str>)]) -> String {
    let page = |&(letter, comment): &(char, Option<&str>)| {
        let kind = match letter.to_ascii_uppercase() {
            'I' => Some(PieceType::I),
            'O' => Some(PieceType::O),
            'T' => Some(PieceType::T),
            'S' => Some(PieceType::S),
            _ => None,
        };
        let rotation = RotationState::North;
        fumen::Page {
            piece: kind.map(|kind| fumen::Piece { kind, rotation, x: 4, y: 0 }),
            lock: !letter.is_ascii_lowercase(),
            comment: comment.map(String::from),
            ..Default::default()
        }
    };
    Fumen { pages: pages.iter().map(page).collect(), guideline: true }.encode()
}

fn queue(page: &Page) -> String {
    page.position().queue.to_string()
}

#[test]
fn an_address_breaks_and_white_space_are_ignored() {
    let plain = decode("v115@vhAVQJ").unwrap();
    for text in [
        "https://fumen.zui.jp/?v115@vhAVQJ",
        "https://example.org/115@/#?d=v115@vhAVQJ&lng=en",
        "https://example.org/?m115%40vhAVQJ#english.js",
        " d115@vh?AV\r\n\tQ J\n",
    ] {
        assert_eq!(decode(text).as_ref(), Ok(&plain), "{text}");
    }
}

#[test]
fn the_older_version_has_a_shorter_field() {
    let t_on_the_floor = 5 + 2 * 8 + (20 * 10 + 4) * 32;
    let old = format!("v110@{}A{}", digits(8 * 220 + 219, 2), digits(t_on_the_floor, 3));
    assert_eq!(decode(&old), decode("v115@vhAVQJ"));
}

#[test]
fn each_kind_of_damage_is_named() {
    let at = |page, fault| FumenError::Page { page, fault };
    let run = |change: usize, length: usize| digits(change * 240 + length - 1, 2);
    let piece = |code: usize, state: usize, cell: usize| digits(code + state * 8 + cell * 32, 3);
    for (text, error) in [
        (String::new(), FumenError::NoHeader),
        ("vhAAgH".into(), FumenError::NoHeader),
        ("v115@?".into(), FumenError::Empty),
        ("v115@vhAAg".into(), at(1, PageFault::CutShort)),
        ("v115@vhBAgHA".into(), at(2, PageFault::CutShort)),
        ("v115@vhAAgWFAooMDE".into(), at(1, PageFault::CutShort)),
        ("v115@vhAAgé".into(), at(1, PageFault::Character('é'))),
        (format!("v115@{}{}", run(8, 200), run(9, 42)), at(1, PageFault::TooManyCells)),
        (format!("v115@{}AgH", run(7, 240)), at(1, PageFault::Colour)),
        (format!("v115@{}AgH", run(17, 16)), at(1, PageFault::Colour)),
        (format!("v115@vhA{}", piece(1, 2, 220)), at(1, PageFault::PieceOutside)),
        (format!("v115@vhA{}", piece(5, 2, 4)), at(1, PageFault::PieceOutside)),
        (format!("v115@vhA{}", piece(3, 2, 234)), at(1, PageFault::PieceOutside)),
        (format!("v115@{}", "vhAAgH".repeat(10_001)), FumenError::TooManyPages),
        ("A".repeat((8 << 20) + 1), FumenError::TooLong),
    ] {
        assert_eq!(decode(&text), Err(error), "{text:.40}");
    }
    assert_eq!(decode(&format!("v115@{}", "vhAAgH".repeat(10_000))).unwrap().len(), 10_000);
}

#[test]
fn a_page_that_does_not_lock_neither_rises_nor_mirrors() {
    let corner = format!("{}{}{}", digits(8 * 240 + 219, 2), digits(16 * 240, 2), digits(1938, 2));
    let second_field = |flags: usize| {
        let pages = decode(&format!("v115@{corner}{}vhAAAA", digits(flags * 7680, 3))).unwrap();
        pages[1].stack().lines()
    };
    assert_eq!(second_field(1 + 2), [".........X", ".........."]);
    assert_eq!(second_field(1 + 2 + 16), ["X........."]);
}

#[test]
fn a_quiz_follows_the_pieces_that_lock() {
    for (quiz, piece, next) in [
        ("#Q=[](T)IO", 'T', "#Q=[](I)O"),
        ("#Q=[S](T)IO", 'S', "#Q=[T](I)O"),
        ("#Q=[](T)IOS", 'I', "#Q=[T](O)S"),
        ("#Q=[S](T)IO", 'I', "#Q=[S](T)IO"),
        ("#Q=[](T)IO", 't', "#Q=[](T)IO"),
        ("#Q=[ ]( T ) I O", '-', "#Q=[](T)IO"),
        ("#Q=[S](T)", 'T', "#Q=[](S)"),
        ("#Q=[]()TIO", 'T', "#Q=[](I)O"),
        ("#Q=[](T)", 'T', ""),
        ("#Q=[](T)I;well done", 'T', "#Q=[](I);welldone"),
        ("#Q=[](T);done", 'T', "done"),
        ("#Q=[](T);#Q=[S](I)O", 'T', "#Q=[S](I)O"),
        ("#Q=[](X)IO", 'I', "#Q=[](X)IO"),
        ("no quiz", 'T', "no quiz"),
    ] {
        let pages = decode(&spelled(&[(piece, Some(quiz)), ('-', None)])).unwrap();
        assert_eq!([pages[0].comment(), pages[1].comment()], [quiz, next]);
    }
}

#[test]
fn a_position_takes_its_pieces_from_the_quiz_or_else_from_the_pages() {
    let pages =
        [('S', Some("#Q=[S](T)IO")), ('I', None), ('t', Some("")), ('T', None), ('o', None)];
    let pages = decode(&spelled(&pages)).unwrap();
    assert_eq!(pages.iter().map(queue).collect::<Vec<_>>(), ["TIO", "IO", "TO", "TO", "O"]);
    let holds: Vec<_> = pages.iter().map(|page| page.position().hold).collect();
    assert_eq!(holds[..3], [Some(PieceKind::S), Some(PieceKind::T), None]);
}

#[test]
fn a_comment_cannot_reach_the_terminal() {
    let comment = "é日本😀 100%\n\u{1b}[2J\u{9b}\u{202e}";
    let text = spelled(&[('-', Some(comment))]);
    assert_eq!(decode(&text).unwrap()[0].comment(), "é日本😀 100% ?[2J??");

    let shown = String::from_utf8(wallkick(&["fumen", &text, "--json"]).stdout).unwrap();
    assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
    assert_eq!(serde_json::from_str::<Value>(&shown).unwrap()[0]["comment"], comment);
}

#[test]
fn the_command_prints_pages_or_the_cause() {
    let printed = wallkick(&["fumen", &spelled(&[('T', Some("Hi"))])]).stdout;
    assert_eq!(printed, b"Page 1 of 1\nHi\n|....t.....|\n|...ttt....|\n");

    let pages = wallkick(&["fumen", "v115@vhBVQJAAA", "--json"]).stdout;
    let piece = json!({"type": "T", "rotation": "spawn", "x": 4, "y": 0});
    assert_eq!(
        serde_json::from_slice::<Value>(&pages).unwrap(),
        json!([
            {"field": "", "piece": piece, "comment": ""},
            {"field": "____T_____/___TTT____", "piece": null, "comment": ""},
        ])
    );

    let refusal = wallkick(&["fumen", "v115@vhBVQ"]);
    assert_eq!((refusal.status.code(), &refusal.stdout[..]), (Some(1), &[][..]));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("page 1 of this fumen is cut short"));
}

fn any_page() -> impl Strategy<Value = fumen::Page> {
    use CellColor::{Empty, Grey, I, J, L, O, S, T, Z};
    let cell = prop::sample::select(vec![Empty, I, L, O, Z, T, J, S, Grey]);
    let rows = prop::collection::vec(prop::array::uniform10(cell), 1..4);
    (rows, any::<[bool; 2]>(), "[ -~é日]{0,9}").prop_map(|(rows, [rise, mirror], comment)| {
        let garbage_row = rows[0];
        let comment = Some(comment);
        let mut page = fumen::Page { garbage_row, rise, mirror, comment, ..Default::default() };
        page.field[..rows.len() - 1].copy_from_slice(&rows[1..]);
        page
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_the_crate_writes_is_read_back(pages in prop::collection::vec(any_page(), 1..5)) {
        let read = decode(&Fumen { pages: pages.clone(), guideline: true }.encode()).unwrap();
        prop_assert_eq!(read.len(), pages.len());
        for (read, page) in read.iter().zip(pages) {
            let letters = page.field.iter().rev().flatten().map(|&cell| b".ILOZTJSX"[cell as usize]);
            let field = String::from_utf8(letters.collect()).unwrap();
            prop_assert_eq!(format!("{:.>230}", read.stack().lines().concat()), field);
            prop_assert_eq!(Some(read.comment()), page.comment.as_deref());
        }
    }

    #[test]
    fn any_digits_give_pages_or_a_page_at_fault(data in "(vh[A-Z])?[A-Za-z0-9+/]{1,40}") {
        match decode(&format!("v115@{data}")) {
            Ok(pages) => prop_assert!(pages[0].position().board.is_some()),
            Err(error) => prop_assert!(matches!(error, FumenError::Page { .. }), "{error}"),
        }
    }
}

#[test]
fn a_last_run_may_be_one_cell_too_long() {
    assert_eq!(decode("v115@bhzhG8JeAgH").unwrap()[0].stack().lines(), ["IIIIXXXXXX"]);
}

#[test]
fn the_escapes_of_an_address_may_be_in_lower_case() {
    assert_eq!(decode("v115%40%2bgA8%3fveAgH").unwrap(), decode("v115@+gA8veAgH").unwrap());
    assert_eq!(decode("v115@%2fgA8ueAgH").unwrap(), decode("v115@/gA8ueAgH").unwrap());
}

#[test]
fn an_old_version_is_called_so() {
    let error = decode("http://fumen.zui.jp/?v105@7eAA4G").unwrap_err();
    assert!(error.to_string().contains("old version, v105"), "{error}");
}
