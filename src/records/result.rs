//! How a game ended.

use std::fmt;

use serde::{Deserialize, Serialize};
use xiangqi::Side;
use xiangqi::notation::fold;

/// How a game ended. It prints as in PGN.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum GameResult {
    RedWin,
    BlackWin,
    Draw,
    #[default]
    Unknown,
}

impl GameResult {
    /// Reads a result in any usual spelling: `1-0`, `2:0`, `½-½`, `红胜`, `先負`, `和棋`, `Black wins`. Words that name
    /// no side (`胜`, `W`, `loss`) are from Red's side. `None` is text that is not a result.
    pub fn parse(text: &str) -> Option<Self> {
        let symbols = text.chars().map(fold).filter(|&symbol| !symbol.is_whitespace() && !"()方。!".contains(symbol));
        let plain: String = symbols.map(simplify).collect();
        Some(match plain.as_str() {
            "1-0" | "2-0" | "3-0" => Self::RedWin,
            "0-1" | "0-2" | "0-3" => Self::BlackWin,
            "1/2-1/2" | "½-½" | "0.5-0.5" | "0,5-0,5" | "1-1" | "1=1" | "1/2" | "½" | "=" => Self::Draw,
            "和" | "和棋" | "和局" | "平" | "平局" | "议和" | "双和" | "d" | "draw" | "drawn" | "tie" | "hòa" => {
                Self::Draw
            }
            "" | "*" | "?" | "-" | "未知" | "不详" | "未完" | "unknown" => Self::Unknown,
            words => return Self::in_words(words),
        })
    }

    fn in_words(words: &str) -> Option<Self> {
        const RED: [&str; 6] = ["红先", "红", "先手", "先", "red", "white"];
        const BLACK: [&str; 6] = ["黑后", "黑先", "黑", "后手", "后", "black"];
        let after = |side, names: &[&str]| names.iter().find_map(|name| Some((side, words.strip_prefix(name)?)));
        let (side, verb) = after(Side::Red, &RED).or_else(|| after(Side::Black, &BLACK)).unwrap_or((Side::Red, words));
        match verb {
            "胜" | "获胜" | "赢" | "w" | "win" | "wins" | "won" => Some(Self::won_by(side)),
            "负" | "败" | "输" | "认输" | "l" | "loss" | "loses" | "lost" | "resigns" => Some(Self::won_by(!side)),
            "和" => Some(Self::Draw),
            _ => None,
        }
    }

    /// A win for `side`.
    pub fn won_by(side: Side) -> Self {
        match side {
            Side::Red => Self::RedWin,
            Side::Black => Self::BlackWin,
        }
    }

    /// The side that won, if one did.
    pub fn winner(self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self == Self::won_by(side))
    }

    /// 1, ½ or 0 for `side`, if the result is known.
    pub fn points(self, side: Side) -> Option<f64> {
        match self {
            Self::Unknown => None,
            Self::Draw => Some(0.5),
            _ => Some(if self == Self::won_by(side) { 1.0 } else { 0.0 }),
        }
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::RedWin => "1-0",
            Self::BlackWin => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

fn simplify(symbol: char) -> char {
    match symbol {
        '紅' => '红',
        '勝' => '胜',
        '負' => '负',
        '後' => '后',
        '獲' => '获',
        '贏' => '赢',
        '敗' => '败',
        '認' => '认',
        '輸' => '输',
        '議' => '议',
        '雙' => '双',
        '詳' => '详',
        ':' | '比' => '-',
        _ => symbol.to_ascii_lowercase(),
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::GameResult::{self, *};

    #[test]
    fn usual_spellings_are_read() {
        let cases = [
            (Some(RedWin), "1-0|１－０|2:0|1 – 0|红胜|紅先勝|红方胜|先胜|黑负|黑方认输|W|Red wins"),
            (Some(BlackWin), "0-1|0：2|黑胜|先負|红先负|后手胜|L|black won"),
            (Some(Draw), "1/2-1/2|½-½|0.5:0.5|1:1|和棋|红先和|D|Draw"),
            (Some(Unknown), "*||?|未知"),
            (None, "2-1|0-0|1|红|胜利杯|red"),
        ];
        for (expected, spellings) in cases {
            spellings.split('|').for_each(|text| assert_eq!(GameResult::parse(text), expected, "{text}"));
        }
    }
}
