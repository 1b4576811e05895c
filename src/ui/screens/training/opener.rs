//! One opener, built again and again.

use ratatui::Frame;

use super::record;
use super::well::{self, APPLAUSE, Command, Scene, TrainingWell};
use crate::bot::{Fall, Placement};
use crate::engine::{Block, Frames, Invalid, Piece, Position, Random};
use crate::live::LiveGame;
use crate::practice::{Builder, Guidance, Miss, Opener};
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::look::Look;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::Prose;
use crate::ui::widgets::well::Mark;

const TASK: &str = "Put each piece on its own letter. Hold one that cannot go in yet.";

fn keys(context: &Context) -> KeyMap<Command> {
    let bindings = &context.settings.keys;
    KeyMap::new()
        .action(bindings, Action::Hint, "show me", Command::Hint)
        .described("Show where the pieces go")
        .action(bindings, Action::Retry, "new bags", Command::Deal)
        .described("Deal new pieces")
        .action(bindings, Action::Undo, "start again", Command::Undo)
        .then(well::keys(context))
}

/// The trainer for one opener.
pub struct OpenerScreen {
    well: TrainingWell,
    builder: Builder,
    /// The pieces of the opener that cannot be built, and are not asked for.
    left_out: usize,
    random: Random,
    /// The start of this try. A miss brings the same bags again.
    start: Position,
    /// A placement that leads on to the finish, unless hold has spoiled that.
    next: Option<Piece>,
    wants_guidance: bool,
    /// The time of the latest try, or what ended it.
    latest: Option<Result<Frames, Miss>>,
    finished_at: Option<Frames>,
}

impl OpenerScreen {
    pub fn new(opener: Opener, context: &Context) -> Result<Self, Invalid> {
        let mode = well::mode("Opener", context);
        let pieces = opener.pieces();
        let builder = Builder::new(opener, mode.rules(), Fall::by_hand(context.settings.handling));
        let problem = "cannot be built: none of its pieces can reach its place";
        let builder = builder.ok_or(Invalid::new("opener", problem))?;
        let mut screen = Self {
            well: TrainingWell::new(mode, context),
            left_out: pieces - builder.opener().pieces(),
            builder,
            random: Random::new(rand::random()),
            start: Position::default(),
            next: None,
            wants_guidance: false,
            latest: None,
            finished_at: None,
        };
        screen.deal();
        Ok(screen)
    }

    fn deal(&mut self) {
        self.start = self.builder.deal(&mut self.random);
        self.wants_guidance = false;
        self.restart();
    }

    fn restart(&mut self) {
        self.builder.restart();
        self.well.begin_try(self.start.clone());
        self.finished_at = None;
        self.look_ahead();
    }

    fn look_ahead(&mut self) {
        let game = self.well.game();
        self.next = self.builder.next(game).map(|next| next.piece(game.rules().system()));
    }

    fn end_try(&mut self, result: Result<Frames, Miss>) -> StoreRequest {
        self.latest = Some(result);
        match result {
            Ok(_) => self.finished_at = Some(self.well.live.elapsed()),
            Err(_) => self.restart(),
        }
        StoreRequest::TrainingTry(self.builder.opener().name().into(), result.ok())
    }

    fn plan(&self, guidance: Guidance) -> Vec<Mark> {
        let places = self.builder.places().into_iter().filter(|_| guidance != Guidance::Nothing);
        let marks = places.flat_map(|place| {
            let (block, label) = match guidance {
                Guidance::Outline => (Block::Garbage, '+'),
                _ => (Block::Piece(place.kind), place.kind.letter()),
            };
            place.cells.map(|at| Mark { at, block, label })
        });
        marks.collect()
    }

    fn words(&self, guidance: Guidance, look: &Look) -> Prose<'_> {
        let opener = self.builder.opener();
        let mut words = Prose::new().paragraph(opener.title(), look.accent);
        let stages = opener.stages();
        if stages > 1 {
            let stage = stages.min(self.builder.stage() + 1);
            words = words.paragraph(format!("Step {stage} of {stages}"), look.faint);
        }
        if self.left_out > 0 {
            let pieces = format::counted(self.left_out as u64, "piece");
            words = words.paragraph(format!("Without {pieces} that cannot go in."), look.faint);
        }
        let (latest, style) = match self.latest {
            None => (String::new(), look.text),
            Some(Ok(time)) => (format!("Built in {}.", format::clock(time)), look.good),
            Some(Err(Miss::WrongPlace)) => ("That was not its place.".into(), look.bad),
            Some(Err(Miss::NoSpin)) => ("Spin the T in, once its rows are ready.".into(), look.bad),
            Some(Err(Miss::WrongOrder)) => ("That order cannot be finished.".into(), look.bad),
        };
        let task = match guidance {
            Guidance::NextPiece | Guidance::Pieces => TASK,
            Guidance::Outline => "You are getting it, so only the shape is shown.",
            Guidance::Nothing => "Now from memory.",
        };
        let in_play = self.well.game().piece().map(Piece::kind);
        let advice = match self.next {
            _ if guidance != Guidance::NextPiece || self.finished_at.is_some() => String::new(),
            None => "That hold leaves no way to finish.".into(),
            Some(next) if Some(next.kind()) != in_play => "Hold this piece.".into(),
            Some(next) => format!("Place the {}.", next.kind().letter()),
        };
        words
            .paragraph(task, look.text)
            .gap()
            .paragraph(advice, look.strong)
            .gap()
            .paragraph(latest, style)
    }
}

impl Screen for OpenerScreen {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match keys(context).command(input) {
            Some(Command::Hint) => self.wants_guidance = true,
            Some(Command::Deal) => self.deal(),
            Some(Command::Undo) => self.restart(),
            Some(Command::Help) => return self.well.help(self.hints(context)),
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs::PLAY
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.well.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.well.live)
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        if let Some(finished_at) = self.finished_at {
            if self.well.live.elapsed() >= finished_at + APPLAUSE {
                self.deal();
            }
            return None;
        }
        let (locks, has_held) = self.well.follow_frame();
        for lock in &locks {
            if let Err(miss) = self.builder.place(Placement::new(lock.piece, lock.clear.spin)) {
                return Some(self.end_try(Err(miss)));
            } else if self.builder.is_finished() {
                return Some(self.end_try(Ok(self.well.time())));
            }
        }
        if has_held || !locks.is_empty() {
            self.look_ahead();
        }
        (self.next.is_none() && !locks.is_empty()).then(|| self.end_try(Err(Miss::WrongOrder)))
    }

    fn tick(&mut self, context: &Context) -> Request {
        self.well.tick(context)
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let record = context.progress.record(self.builder.opener().name());
        let guidance = if self.wants_guidance { Guidance::NextPiece } else { record.guidance() };
        let in_play = self.well.game().piece().map(Piece::kind);
        let is_guided = guidance == Guidance::NextPiece && self.finished_at.is_none();
        let scene = Scene {
            plan: &self.plan(guidance),
            target: self.next.filter(|next| is_guided && Some(next.kind()) == in_play),
            banner: self.finished_at.map(|_| "BUILT!"),
            figures: record::figures(&record),
            words: self.words(guidance, &context.look),
            previews: None,
        };
        self.well.draw(frame, scene, self.hints(context), context);
    }
}
