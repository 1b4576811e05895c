//! One opener, built again and again.

use super::{APPLAUSE, Scene, TrainingWell};
use crate::bot::Placement;
use crate::engine::{Block, Frames, Invalid, Piece, Position, Random};
use crate::live::LiveGame;
use crate::practice::{Builder, Guidance, Miss, Opener};
use crate::store::Action;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::well::Mark;

const TASK: &str = "Put each piece on its own letter. Hold one that cannot go in yet.";
const KEYS: &[(Action, &str)] = &[(Action::Hint, "show me"), (Action::Retry, "new bags")];

pub struct OpenerScreen {
    well: TrainingWell,
    builder: Builder,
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
        let mode = super::mode("Opener", context);
        let problem = "cannot be built: no order was found in which every piece reaches its place";
        let builder = Builder::new(opener, mode.rules()).ok_or(Invalid::new("opener", problem))?;
        let mut screen = Self {
            well: TrainingWell::new(mode, context),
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
        (self.start, self.wants_guidance) = (self.builder.deal(&mut self.random), false);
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

    fn draw_words(&self, canvas: &mut Canvas, mut area: Area, guidance: Guidance) {
        let (look, opener) = (canvas.look, self.builder.opener());
        canvas.paragraph(&mut area, opener.title(), look.accent);
        let (stage, stages) = (self.builder.stage() + 1, opener.stages());
        if stages > 1 {
            let step = format!("Step {} of {stages}", stage.min(stages));
            canvas.text(area.cut_top(1), &step, look.faint);
        }
        let (latest, style) = match self.latest {
            None => (String::new(), look.text),
            Some(Ok(time)) => (format!("Built in {}.", format::clock(time)), look.good),
            Some(Err(Miss::WrongPlace)) => ("That was not its place.".into(), look.bad),
            Some(Err(Miss::NoSpin)) => ("Spin the T in, once its rows are ready.".into(), look.bad),
            Some(Err(Miss::WrongOrder)) => ("That order cannot be finished.".into(), look.bad),
        };
        canvas.paragraph(&mut area.cut_top(3), &latest, style);
        let task = match guidance {
            Guidance::NextPiece | Guidance::Pieces => TASK,
            Guidance::Outline => "You are getting it, so only the shape is shown.",
            Guidance::Nothing => "Now from memory.",
        };
        canvas.paragraph(&mut area, task, look.text);
        area.cut_top(1);
        let in_play = self.well.game().piece().map(Piece::kind);
        let advice = match self.next {
            _ if guidance != Guidance::NextPiece || self.finished_at.is_some() => String::new(),
            None => "That hold leaves no way to finish.".into(),
            Some(next) if Some(next.kind()) != in_play => "Hold this piece.".into(),
            Some(next) => format!("Place the {}.", next.kind().letter()),
        };
        canvas.paragraph(&mut area, &advice, look.strong);
    }
}

impl Screen for OpenerScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match self.well.handle(input, context) {
            Ok(request) => return request,
            Err(Action::Hint) => self.wants_guidance = true,
            Err(Action::Retry) => self.deal(),
            Err(Action::Undo) => self.restart(),
            Err(_) => {}
        }
        Request::Nothing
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

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let record = context.progress.record(self.builder.opener().name());
        let guidance = if self.wants_guidance { Guidance::NextPiece } else { record.guidance() };
        let in_play = self.well.game().piece().map(Piece::kind);
        let is_guided = guidance == Guidance::NextPiece && self.finished_at.is_none();
        let scene = Scene {
            plan: &self.plan(guidance),
            target: self.next.filter(|next| is_guided && Some(next.kind()) == in_play),
            banner: self.finished_at.map(|_| "BUILT!"),
            record,
            keys: KEYS,
            ..Scene::default()
        };
        if let Some(area) = self.well.draw(canvas, &scene, context) {
            self.draw_words(canvas, area, guidance);
        }
    }
}
