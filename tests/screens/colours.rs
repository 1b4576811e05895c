//! Everyone can tell the pieces apart: in each theme, at each depth, and with colour blindness.

use anstyle::Ansi256Color;
use oklab::{LinearRgb, Rgb, linear_srgb_to_oklab};
use ratatui::buffer::Cell;
use ratatui::style::Color;
use wallkick::internal::Hue::{self, Blue, Cyan, Green, Grey, Orange, Purple, Red, Yellow};
use wallkick::internal::store::{Settings, Theme};
use wallkick::internal::ui::{Capabilities, Depth, Destination, Look};

use crate::screens::player::{Player, home_with, seeded};

const PIECES: [Hue; 7] = [Cyan, Yellow, Purple, Green, Red, Blue, Orange];
const BLACK: Color = Color::Rgb(0, 0, 0);
const WHITE: Color = Color::Rgb(255, 255, 255);

/// Distances in Oklab, where 0.02 is just noticeable and black is 1 from white.
const DISTINCT: f32 = 0.08;
const NOTICEABLE: f32 = 0.04;

/// What an eye makes of linear red, green and blue.
type Vision = [[f32; 3]; 3];

const NORMAL: Vision = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// These two are Machado, Oliveira and Fernandes's, at full severity.
const PROTANOPIA: Vision = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
const DEUTERANOPIA: Vision =
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];

/// The first sixteen colours are taken to be those of a VGA console.
fn linear(colour: Color) -> [f32; 3] {
    let (red, green, blue) = match colour {
        Color::Rgb(red, green, blue) => (red, green, blue),
        Color::Indexed(index) => {
            let rgb = anstyle_lossy::xterm_to_rgb(Ansi256Color(index), anstyle_lossy::palette::VGA);
            (rgb.0, rgb.1, rgb.2)
        }
        _ => panic!("{colour:?} is the terminal's to choose"),
    };
    let LinearRgb { r, g, b } =
        oklab::oklab_to_linear_srgb(oklab::srgb_to_oklab(Rgb::new(red, green, blue)));
    [r, g, b]
}

fn distance(vision: Vision, first: Color, second: Color) -> f32 {
    let [first, second] = [first, second].map(|colour| {
        let [red, green, blue] = linear(colour);
        let [r, g, b] = vision.map(|[x, y, z]| (x * red + y * green + z * blue).clamp(0.0, 1.0));
        linear_srgb_to_oklab(LinearRgb { r, g, b })
    });
    (first.l - second.l).hypot(first.a - second.a).hypot(first.b - second.b)
}

/// The contrast ratio of the Web Content Accessibility Guidelines.
fn contrast(first: Color, second: Color) -> f32 {
    let [first, second] = [first, second].map(|colour| {
        let [red, green, blue] = linear(colour);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    first.max(second) / first.min(second)
}

fn look(theme: &str, depth: Depth) -> Look {
    let settings = Settings::parse(&format!("(theme: \"{theme}\")")).unwrap();
    Look::new(&settings, &Theme::built_in(), Capabilities { depth, has_unicode: true })
}

/// Every theme that has colours, at each of `depths`.
fn looks(depths: &[Depth]) -> Vec<Look> {
    let themes = Theme::built_in().into_iter().filter(|theme| !theme.monochrome);
    themes.flat_map(|theme| depths.iter().map(move |&depth| look(&theme.name, depth))).collect()
}

/// What is behind the cells of a well.
fn background(look: &Look) -> Color {
    look.backdrop().or(look.text.bg).filter(|&colour| colour != Color::Reset).unwrap_or(BLACK)
}

/// Collects what is too close, so that one run names it all.
#[derive(Default)]
struct Clashes(Vec<String>);

impl Clashes {
    fn check(&mut self, look: &Look, vision: Vision, least: f32, colours: &[(String, Color)]) {
        for (index, (name, colour)) in colours.iter().enumerate() {
            for (other_name, other) in &colours[..index] {
                let apart = distance(vision, *colour, *other);
                if apart < least {
                    let place = format!("{} at {:?}", look.theme.name, look.depth);
                    self.0.push(format!("{place}: {name} is {apart:.3} from {other_name}"));
                }
            }
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}

fn stack_colours(look: &Look) -> Vec<(String, Color)> {
    let hues = PIECES.into_iter().chain([Grey]);
    let blocks = hues.map(|hue| (format!("{hue:?}"), look.palette.of(hue).plain));
    blocks.chain([("the background".into(), background(look))]).collect()
}

#[test]
fn the_pieces_the_garbage_and_the_background_stay_apart() {
    let mut clashes = Clashes::default();
    for look in looks(&[Depth::True, Depth::Ansi256, Depth::Ansi16]) {
        clashes.check(&look, NORMAL, DISTINCT, &stack_colours(&look));
    }
    clashes.assert_none();
}

#[test]
fn the_colour_blind_theme_stays_apart_without_red_or_green_cones() {
    let mut clashes = Clashes::default();
    for depth in [Depth::True, Depth::Ansi256, Depth::Ansi16] {
        let look = look("colour-blind", depth);
        for vision in [PROTANOPIA, DEUTERANOPIA] {
            clashes.check(&look, vision, DISTINCT, &stack_colours(&look));
        }
    }
    clashes.assert_none();

    // The default theme does not pass, so the simulation does something.
    let look = look("wallkick", Depth::True);
    let [purple, blue] = [Purple, Blue].map(|hue| look.palette.of(hue).plain);
    assert!(distance(PROTANOPIA, purple, blue) < DISTINCT);
}

#[test]
fn a_ghost_is_neither_a_block_nor_the_background() {
    let mut clashes = Clashes::default();
    for look in looks(&[Depth::True, Depth::Ansi256, Depth::Ansi16]) {
        assert!(![look.theme.locked, look.theme.active].contains(&look.theme.ghost));
        for hue in PIECES {
            let swatch = look.palette.of(hue);
            let edge = if look.has_shades() { swatch.rim } else { swatch.glow };
            let edge = (format!("the edge of the {hue:?} ghost"), edge);
            let behind = ("the background".into(), background(&look));
            clashes.check(&look, NORMAL, DISTINCT, &[edge, behind]);
            if look.has_shades() {
                let inside = (format!("the inside of the {hue:?} ghost"), swatch.tint);
                for block in [swatch.plain, swatch.shadow] {
                    let block = ("its block".into(), block);
                    clashes.check(&look, NORMAL, DISTINCT, &[inside.clone(), block]);
                }
            }
        }
    }
    clashes.assert_none();
}

#[test]
fn the_dimmed_stack_of_a_review_keeps_its_colours() {
    let mut clashes = Clashes::default();
    for look in looks(&[Depth::True, Depth::Ansi256]) {
        let dimmed = PIECES.map(|hue| (format!("{hue:?}"), look.palette.of(hue).dimmed().plain));
        let behind = ("the background".into(), background(&look));
        clashes.check(&look, NORMAL, NOTICEABLE, &[&dimmed[..], &[behind]].concat());
    }
    clashes.assert_none();
}

#[test]
fn headings_can_be_read_whether_the_terminal_is_dark_or_light() {
    for depth in [Depth::True, Depth::Ansi256] {
        let look = look("wallkick", depth);
        let roles = [look.accent, look.good, look.bad, look.faint];
        for style in roles.into_iter().chain(PIECES.map(|hue| look.hued(hue))) {
            for behind in [BLACK, WHITE] {
                let ratio = contrast(style.fg.unwrap(), behind);
                assert!(ratio >= 2.75, "{style:?} on {behind:?}: {ratio}");
            }
        }
    }
}

fn player(settings: &str, depth: Depth, first: Destination) -> Player {
    let home = home_with(&[("settings.ron", settings)]);
    Player::in_home(home, Capabilities { depth, has_unicode: true }, first)
}

fn cells_with(player: &Player, symbol: &str) -> Vec<Cell> {
    player.picture().content.into_iter().filter(|cell| cell.symbol() == symbol).collect()
}

#[test]
fn a_target_has_its_pieces_colour_and_keeps_it_under_the_ghost() {
    for depth in [Depth::True, Depth::Ansi256] {
        let mut player = player("()", depth, Destination::Lesson(0));
        let grounds = |player: &Player| -> Vec<Color> {
            cells_with(player, "╸").iter().map(|cell| cell.bg).collect()
        };
        let alone = grounds(player.sees("╺╸"));
        let palette = look("wallkick", depth).palette;
        assert_eq!(alone, [palette.of(Yellow).faded; 4]);
        assert_eq!(grounds(player.keys("Left Left Left Left").does_not_see("╺╸")), alone);
    }
}

#[test]
fn letters_mark_each_cell_of_the_piece_and_the_stack() {
    let sizes = [(80, 24), (120, 36), (200, 55), (240, 75)];
    for (theme, depth) in
        [("wallkick", Depth::True), ("wallkick", Depth::Ansi16), ("ascii", Depth::NoColour)]
    {
        for (width, height) in sizes {
            // No word beside the well has a J, and one bag deals one J. The next may begin with another.
            let count = |letters: bool| {
                let settings = format!("(theme: \"{theme}\", previews: 0, letters: {letters})");
                let mut player = player(&settings, depth, seeded("zen"));
                player.send(crossterm::event::Event::Resize(width, height)).wait(1600);
                player.keys("Space Space Space Space Space Space Space").wait(1000);
                player.text().matches('J').count()
            };
            assert_eq!(count(false), 0);
            assert!([4, 8].contains(&count(true)), "{theme} at {depth:?}, {width} wide");
        }
    }
}
