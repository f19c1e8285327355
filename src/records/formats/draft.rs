//! A record as its file has it, before the moves are tried on a board.

use std::fmt::Write;

use xiangqi::notation::{self, Ranks, WrittenMove};
use xiangqi::{Game, Move, Piece, Position, Role, Side, Square};

use crate::records::{GameResult, Record, Reject, limits};

/// A well-formed record whose moves may still be illegal.
#[derive(Debug, Default, Clone)]
pub struct Draft {
    /// Everything but the moves: its game holds only the start position.
    pub header: Record,
    moves: Vec<WrittenMove>,
    spelled: String,
    pub(super) ranks: Option<Ranks>,
}

/// A part of a record that formats state as text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Title,
    Event,
    Round,
    Site,
    Date,
    Player(Side),
    Team(Side),
    Result,
    Fen,
}

impl Field {
    /// The field that a PGN tag, an XML element or a label in a text file names, in lower case.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "title" | "标题" | "標題" => Self::Title,
            "event" | "contest" | "赛事" | "賽事" | "比赛" | "比賽" | "比赛名称" | "比賽名稱" => {
                Self::Event
            }
            "round" | "轮次" | "輪次" => Self::Round,
            "site" | "place" | "地点" | "地點" | "比赛地点" | "比賽地點" => Self::Site,
            "date" | "日期" | "比赛日期" | "比賽日期" => Self::Date,
            "red" | "white" | "redname" | "红方" | "紅方" => Self::Player(Side::Red),
            "black" | "blackname" | "黑方" => Self::Player(Side::Black),
            "redteam" | "whiteteam" | "红队" | "紅隊" => Self::Team(Side::Red),
            "blackteam" | "黑队" | "黑隊" => Self::Team(Side::Black),
            "result" | "结果" | "結果" | "比赛结果" | "比賽結果" => Self::Result,
            "fen" => Self::Fen,
            _ => return None,
        })
    }
}

impl Draft {
    /// The main line as the file spells it, with a space between moves. Binary moves are spelled in ICCS.
    pub fn spelled_moves(&self) -> &str {
        self.spelled.trim_end()
    }

    /// The record, if its moves make exactly one legal game.
    pub fn replay(self) -> Result<Record, Reject> {
        match notation::replay(self.header.game.start(), &self.moves, self.ranks) {
            Ok(game) => Ok(Record { game, ..self.header }),
            Err(error) => {
                let spelled = self.spelled.split(' ').nth(error.ply - 1).unwrap_or_default();
                Err(Reject::at(error.ply, format_args!("{spelled} cannot be played: {}", error.cause)))
            }
        }
    }

    /// The ply of the next move, from 1.
    pub(super) fn next_ply(&self) -> usize {
        self.moves.len() + 1
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// An empty value leaves the field as it is.
    pub(super) fn set(&mut self, field: Field, value: &str) -> Result<(), Reject> {
        let value = value.trim();
        if value.len() > limits::FIELD_BYTES {
            return Err(Reject::new(format_args!("a field is longer than {} bytes", limits::FIELD_BYTES)));
        }
        let header = &mut self.header;
        let text = match field {
            _ if value.is_empty() => return Ok(()),
            Field::Title => &mut header.title,
            Field::Event => &mut header.event,
            Field::Round => &mut header.round,
            Field::Site => &mut header.site,
            Field::Date => &mut header.date,
            Field::Player(side) => &mut header.players[side],
            Field::Team(side) => &mut header.teams[side],
            Field::Result => {
                header.result = GameResult::parse(value).unwrap_or_default();
                return Ok(());
            }
            Field::Fen => return self.set_fen(value),
        };
        *text = value.replace(['\n', '\r'], " ");
        Ok(())
    }

    fn set_fen(&mut self, fen: &str) -> Result<(), Reject> {
        if !matches!(fen, Position::START_FEN | "?" | "-" | "startpos") {
            let folded: String = fen.chars().map(notation::fold).collect();
            self.start_from(folded.parse().map_err(|error| Reject::new(format_args!("the FEN is invalid: {error}")))?);
        }
        Ok(())
    }

    fn start_from(&mut self, start: Position) {
        self.header.game = if start.is_standard_start() { Game::default() } else { Game::new(start) };
    }

    /// The result codes of XQF and CCBridge.
    pub(super) fn set_result_code(&mut self, code: u8) {
        self.header.result = match code {
            1 => GameResult::RedWin,
            2 => GameResult::BlackWin,
            3 => GameResult::Draw,
            _ => GameResult::Unknown,
        };
    }

    pub(super) fn push(&mut self, mv: WrittenMove, spelled: &str) -> Result<(), Reject> {
        check_length(self.next_ply())?;
        self.moves.push(mv);
        self.spelled.push_str(spelled);
        self.spelled.push(' ');
        Ok(())
    }

    /// Takes the position and moves of a format that has points for both.
    ///
    /// The colour of the first piece moved says who starts, because files often have `stated_turn` wrong.
    pub(super) fn set_line(&mut self, pieces: &[(Square, Piece)], stated_turn: Side, line: Line) -> Result<(), Reject> {
        // Libraries hold blank records, with neither pieces nor moves.
        if pieces.is_empty() && line.0.is_empty() {
            return Ok(());
        }
        let first_moved = line.0.first().and_then(|mv| pieces.iter().find(|(square, _)| *square == mv.from));
        let turn = first_moved.map_or(stated_turn, |(_, piece)| piece.side);
        let start = Position::from_pieces(pieces.iter().copied(), turn);
        self.start_from(start.map_err(|error| Reject::new(format_args!("the start position is invalid: {error}")))?);
        self.ranks = Some(Ranks::FromZero);
        for mv in line.0 {
            self.moves.push(mv.into());
            write!(self.spelled, "{mv} ").expect("a string takes any text");
        }
        Ok(())
    }
}

/// A main line given as points.
#[derive(Default)]
pub struct Line(Vec<Move>);

impl Line {
    pub fn next_ply(&self) -> usize {
        self.0.len() + 1
    }

    pub fn push(&mut self, from: Option<Square>, to: Option<Square>) -> Result<(), Reject> {
        check_length(self.next_ply())?;
        let (from, to) = from.zip(to).ok_or_else(|| Reject::at(self.next_ply(), "the move is not on the board"))?;
        self.0.push(Move { from, to });
        Ok(())
    }
}

fn check_length(ply: usize) -> Result<(), Reject> {
    if ply > limits::PLIES {
        return Err(Reject::at(ply, format_args!("the game is longer than {} plies", limits::PLIES)));
    }
    Ok(())
}

/// The piece in one of the 32 slots in which XQF and DhtmlXQ store a position.
pub fn slot_piece(slot: usize) -> Piece {
    let role = Role::from_letter(char::from(b"RNBAKABNRCCPPPPP"[slot % 16])).expect("these are piece letters");
    Piece { side: Side::ALL[slot / 16 % 2], role }
}

/// The point with this file and this row from the top.
pub fn point_from_top(file: u8, row: u8) -> Option<Square> {
    Square::new(file, 9_u8.checked_sub(row)?)
}

/// The point that two decimal digits give in DhtmlXQ and CBF.
pub fn digit_point(file: u8, row: u8) -> Option<Square> {
    point_from_top(file.wrapping_sub(b'0'), row.wrapping_sub(b'0'))
}
