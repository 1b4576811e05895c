//! Seeking in a replay: key frames to start from, and where its pieces and clears are.

use super::Stats;
use crate::engine::{Clear, Event, Frames};
use crate::replay::{Playback, Replay};

/// The frames between key frames, for each two wells. A key frame takes about 4 kB for each well.
const KEY_FRAME_EVERY: u32 = 1200;

/// A replay at one moment, with each player's figures up to there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayState {
    playback: Playback,
    stats: Vec<Stats>,
    /// What happened to each player on the frame just played.
    events: Vec<Vec<Event>>,
}

impl ReplayState {
    pub fn start(replay: &Replay) -> Self {
        let playback = replay.playback();
        Self {
            stats: playback.round().games().iter().map(Stats::new).collect(),
            playback,
            events: vec![Vec::new(); replay.setup().players()],
        }
    }

    /// Plays a frame. Returns false at the end of the replay.
    pub fn step(&mut self) -> bool {
        for events in &mut self.events {
            events.clear();
        }
        let has_stepped =
            self.playback.step_players(|player, event| self.events[player].push(event));
        if has_stepped {
            for (player, game) in self.playback.round().games().iter().enumerate() {
                self.stats[player].observe(
                    &self.playback.inputs()[player],
                    &self.events[player],
                    game,
                );
            }
        }
        has_stepped
    }

    /// Plays the next frame on which anything may happen, or else the last before the time `end`.
    fn step_towards(&mut self, end: Frames) -> bool {
        self.playback.pass_quiet_frames(end);
        self.step()
    }

    /// Plays on until `time`, or to the end.
    pub fn advanced_to(mut self, time: Frames) -> Self {
        while self.playback.elapsed() < time && self.step_towards(time) {}
        self
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn stats(&self) -> &[Stats] {
        &self.stats
    }

    pub fn events(&self) -> &[Vec<Event>] {
        &self.events
    }
}

/// Times here are `Playback::elapsed` just after the thing has happened.
#[derive(Debug)]
pub struct Timeline {
    key_frames: Vec<ReplayState>,
    frames_apart: u32,
    length: Frames,
    /// When the first player got each new piece.
    spawns: Vec<Frames>,
    clears: Vec<(Frames, Clear)>,
    faults: Vec<Frames>,
}

impl Timeline {
    pub fn of(replay: &Replay) -> Self {
        let mut state = ReplayState::start(replay);
        let frames_apart = KEY_FRAME_EVERY * replay.setup().players().div_ceil(2) as u32;
        let mut key_frames = Vec::with_capacity((replay.length().0 / frames_apart + 1) as usize);
        key_frames.push(state.clone());
        let mut timeline = Self {
            key_frames,
            frames_apart,
            length: Frames::ZERO,
            spawns: Vec::new(),
            clears: Vec::new(),
            faults: Vec::new(),
        };
        // A piece that hold swaps for the one in play is no new piece.
        let mut is_in_play = state.playback.game().piece().is_some();
        while state.step_towards(Frames(timeline.key_frames.len() as u32 * frames_apart)) {
            let now = state.playback.elapsed();
            for event in &state.events[0] {
                match event {
                    Event::Spawn(_) if std::mem::replace(&mut is_in_play, true) => {}
                    Event::Spawn(_) if timeline.spawns.last() != Some(&now) => {
                        timeline.spawns.push(now)
                    }
                    Event::PositionSet | Event::End(_) => is_in_play = false,
                    Event::Lock(lock) => {
                        is_in_play = false;
                        timeline.clears.extend((lock.clear.lines > 0).then_some((now, lock.clear)));
                    }
                    _ => {}
                }
            }
            timeline.faults.resize(state.stats[0].faults as usize, now);
            if now.0.is_multiple_of(frames_apart) {
                timeline.key_frames.push(state.clone());
            }
            timeline.length = now;
        }
        timeline
    }

    pub fn length(&self) -> Frames {
        self.length
    }

    pub fn seek(&self, time: Frames) -> ReplayState {
        self.key_frames[(time.min(self.length).0 / self.frames_apart) as usize]
            .clone()
            .advanced_to(time)
    }

    pub fn next_piece(&self, now: Frames) -> Frames {
        self.spawns
            .get(self.spawns.partition_point(|&spawn| spawn <= now))
            .copied()
            .unwrap_or(self.length)
    }

    pub fn previous_piece(&self, now: Frames) -> Frames {
        self.spawns[..self.spawns.partition_point(|&spawn| spawn < now)]
            .last()
            .copied()
            .unwrap_or_default()
    }

    /// The first finesse fault from `start` on.
    pub fn next_fault(&self, start: Frames) -> Option<Frames> {
        self.faults.get(self.faults.partition_point(|&fault| fault < start)).copied()
    }

    /// The clears from `start` up to, but not including, `end`.
    pub fn clears(&self, start: Frames, end: Frames) -> impl Iterator<Item = Clear> {
        let index = |time: Frames| self.clears.partition_point(|clear| clear.0 < time);
        self.clears[index(start)..index(end.max(start))].iter().map(|clear| clear.1)
    }
}
