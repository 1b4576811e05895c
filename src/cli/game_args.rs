//! The arguments that say which game is played, by a person or by the bot.

use anyhow::{Result, anyhow, bail};

use super::find_mode::find_mode;
use crate::bot;
use crate::engine::{Invalid, Setup};
use crate::replay::{Difficulty, Speed, Strength, fresh_seed};
use crate::ui::Opponent;

/// The options that `play` and `bot play` share.
#[derive(clap::Args)]
pub struct GameArgs {
    /// The rotation system: srs, srs-plus, tgm, tgm3 or nes
    #[arg(long, value_name = "SYSTEM")]
    pub rotation: Option<String>,
    /// The number that the pieces are drawn from [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The level to start from [default: the mode's lowest]
    #[arg(long, value_name = "N")]
    pub level: Option<u32>,
    /// Who plays the other well, of a match or a race: a strength of the bot from 1 up or, in `play`, human
    #[arg(long, value_name = "N", value_parser = opponent)]
    pub opponent: Option<Opponent>,
    /// The pieces a second that the opponent places, from 0.25 to 5 [default: its strength's own]
    #[arg(long, value_name = "PPS")]
    pub opponent_speed: Option<Speed>,
    /// The rounds that win a match, 1 to 99 [default: the mode's own]
    #[arg(long, value_name = "N")]
    pub wins: Option<u8>,
}

impl GameArgs {
    /// The bot that was asked for, or else `usual`. It fails if a person was asked for.
    pub fn bot(&self, usual: Strength) -> Result<Difficulty> {
        match &self.opponent {
            Some(Opponent::Bot(bot)) => Ok(bot::at_speed(bot.strength, self.opponent_speed)),
            None => Ok(bot::at_speed(usual, self.opponent_speed)),
            Some(_) if self.opponent_speed.is_some() => bail!("a person has no --opponent-speed"),
            Some(_) => bail!("--opponent human works only with `wallkick play`"),
        }
    }

    pub fn setup(&self, mode: &str) -> Result<Setup> {
        let blame_flag = |invalid: Invalid| anyhow!("--{} {}", invalid.field(), invalid.problem());
        let mut mode = find_mode(mode)?;
        if let Some(rotation) = &self.rotation {
            mode = mode.with_rotation(rotation).map_err(blame_flag)?;
        }
        let setup = Setup::new(mode, self.seed.unwrap_or_else(fresh_seed));
        let mut setup =
            self.wins.into_iter().try_fold(setup, Setup::with_wins).map_err(blame_flag)?;
        if self.opponent.is_some() || self.opponent_speed.is_some() {
            setup = setup.with_opponent().map_err(blame_flag)?;
        }
        let level = self.level.unwrap_or(setup.level());
        setup.with_level(level).map_err(blame_flag)
    }
}

fn opponent(text: &str) -> Result<Opponent, String> {
    if text.eq_ignore_ascii_case("human") {
        return Ok(Opponent::Human);
    }
    let strength = strength(text).map_err(|problem| problem + "; or write human")?;
    Ok(Opponent::Bot(strength.into()))
}

pub fn strength(text: &str) -> Result<Strength, String> {
    let mut known = bot::opponents().iter().map(|opponent| opponent.strength);
    let found = known.find(|strength| text.parse() == Ok(strength.0));
    found.ok_or(format!("a strength is from 1 to {}", bot::strongest().0))
}
