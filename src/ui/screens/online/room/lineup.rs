//! The box in which teams and handicaps are chosen.

use crossterm::event::KeyCode::{Char, Enter, Esc, Left, Right};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Size};
use ratatui::text::Line;
use ratatui::widgets::Row;

use crate::engine::Handicap;
use crate::online::{Client, MAX_TEAM_NAME_CHARS, MemberId, MemberView, ToServer};
use crate::text::{Label, is_same_name};
use crate::ui::connection::Order;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::request::Request;
use crate::ui::screens::online::keyed_cursor::KeyedCursor;
use crate::ui::widgets::{Dialog, Picker, Prose, next_choice};

const WIDTH: u16 = 46;
const TEAMS: [&str; 4] = ["Red", "Blue", "Green", "Gold"];

/// The players of the room, with a cursor among them.
#[derive(Default)]
pub struct LineupBox {
    cursor: KeyedCursor<MemberId>,
}

/// What a key asks of it.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    NextTeam,
    Handicap(i8),
    Suggest,
    Close,
}

fn keys(client: &Client) -> KeyMap<Command> {
    KeyMap::new()
        .rows("choose", Command::Move)
        .key(Enter, "team", Command::NextTeam)
        .unlisted(Char(' '), Command::NextTeam)
        .keys([(Left, Command::Handicap(-1)), (Right, Command::Handicap(1))], "handicap")
        .only_if(client.is_host())
        .key(Char('s'), "suggest", Command::Suggest)
        .described("Set the handicaps from the standings")
        .only_if(client.is_host())
        .key(Esc, "done", Command::Close)
}

impl LineupBox {
    /// It opens on the player's own row.
    pub fn new(client: &Client) -> Self {
        let ids = ids(client);
        let own = ids.iter().position(|&id| Some(id) == client.member);
        let mut lineup = Self::default();
        lineup.cursor.apply(Move::To(own.unwrap_or(0)), &ids);
        lineup
    }

    pub fn follow(&mut self, client: &Client) {
        self.cursor.follow(&ids(client));
    }

    pub fn hints(client: &Client) -> Vec<Hint> {
        keys(client).hints()
    }

    /// `None` closes it.
    pub fn handle(&mut self, input: &UserInput, client: &Client) -> Option<Request> {
        let message = match (keys(client).command(input), self.chosen(client)) {
            (Some(Command::Close), _) => return None,
            (Some(Command::Move(step)), _) => {
                self.cursor.apply(step, &ids(client));
                return Some(Request::Nothing);
            }
            (Some(Command::Suggest), _) => ToServer::SuggestHandicaps,
            (Some(Command::NextTeam), Some(player)) => {
                let team = next_choice(&teams(client), &player.footing.team, 1);
                ToServer::Team { team, member: Some(player.member) }
            }
            (Some(Command::Handicap(steps)), Some(player)) => {
                let handicap = player.footing.handicap.plus(steps);
                ToServer::Handicap { member: player.member, handicap }
            }
            _ => return Some(Request::Nothing),
        };
        Some(Order::Send(message).into())
    }

    pub fn draw(&self, frame: &mut Frame, client: &Client, context: &Context) {
        let look = &context.look;
        let players: Vec<_> = players(client).collect();
        let about = match self.chosen(client).map(|player| player.footing.handicap) {
            None | Some(Handicap::NONE) => {
                "A team wins together. A handicap above 0 helps its player.".into()
            }
            Some(handicap) => format::handicap(handicap),
        };
        let within = frame.area().inner(Margin::new(0, 2));
        let size = Size::new(WIDTH, (players.len() as u16 + 4).min(within.height));
        let inside = Dialog::new("Teams and handicaps", size, context).draw(frame, within);
        let [list, words] = inside.layout(&Layout::vertical([Fill(1), Length(2)]).spacing(1));
        let handicap = |text: String| Line::from(text).right_aligned();
        let picker = Picker::new(self.cursor.cursor(), players.len(), context)
            .widths([Fill(1), Length(MAX_TEAM_NAME_CHARS as u16), Length(8)])
            .header(Row::new(["Player".into(), "Team".into(), handicap("Handicap".into())]));
        picker.draw(frame, list, |index| {
            let MemberView { name, footing, .. } = players[index];
            let team = footing.team.as_deref().unwrap_or("none");
            Row::new([Line::raw(&**name), Line::raw(team), handicap(footing.handicap.to_string())])
        });
        frame.render_widget(&Prose::new().paragraph(about, look.faint), words);
    }

    fn chosen<'a>(&self, client: &'a Client) -> Option<&'a MemberView> {
        players(client).find(|player| Some(&player.member) == self.cursor.chosen())
    }
}

fn players(client: &Client) -> impl Iterator<Item = &MemberView> {
    client.room.iter().flat_map(|room| &room.members).filter(|it| it.seated || it.queued)
}

fn ids(client: &Client) -> Vec<MemberId> {
    players(client).map(|player| player.member).collect()
}

/// None, the usual ones, and those that players have named with `join --team`.
fn teams(client: &Client) -> Vec<Option<Label>> {
    let mut teams = TEAMS.map(Label::lossy).to_vec();
    for team in players(client).filter_map(|player| player.footing.team.clone()) {
        match teams.iter_mut().find(|known| is_same_name(known, &team)) {
            Some(known) => *known = team,
            None => teams.push(team),
        }
    }
    [None].into_iter().chain(teams.into_iter().map(Some)).collect()
}
