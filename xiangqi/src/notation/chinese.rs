//! Chinese notation: `炮二平五`, `前马进７`, `二兵平四`, `前七平六`.

use super::relative::{Description, Direction, Place, Relative};
use super::{Symbols, digit};
use crate::{Role, Side};

#[derive(Clone, Copy)]
pub enum Script {
    Simplified,
    Traditional,
}

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// Reads either script and either side's characters: records do not keep to the convention.
pub fn scan(mut text: Symbols) -> Option<(Relative, Symbols)> {
    let (role, file, place) = if let Some(role) = text.take(role) {
        match text.take(number) {
            Some(file) => (role, Some(file), None),
            None => (role, None, Some(text.take(place)?)),
        }
    } else if let Some(place) = text.take(place) {
        match (text.take(role), text.take(number)) {
            (None, None) => return None,
            (role, file) => (role.unwrap_or(Role::Pawn), file, Some(place)),
        }
    } else {
        let nth = text.take(number)?;
        (text.take(role)?, None, Some(Place::Nth(nth)))
    };
    Some((Relative { role, file, place, direction: text.take(direction)?, number: text.take(number)? }, text))
}

pub fn write(mv: Description, side: Side, script: Script) -> String {
    let pick = |forms: [char; 2]| forms[script as usize];
    let by_side = |red, black| if side == Side::Red { red } else { black };
    let number = |n: u8| by_side(NUMERALS[usize::from(n - 1)], DIGITS[usize::from(n - 1)]);
    let piece = match mv.role {
        Role::King => by_side(pick(['帅', '帥']), pick(['将', '將'])),
        Role::Advisor => by_side('仕', '士'),
        Role::Elephant => by_side('相', '象'),
        Role::Horse => pick(['马', '馬']),
        Role::Chariot => pick(['车', '車']),
        Role::Cannon => '炮',
        Role::Pawn => by_side('兵', '卒'),
    };
    let [first, second] = match mv.stack.map(|stack| stack.plain_place().unwrap_or(Place::Nth(stack.ordinal()))) {
        None => [piece, number(mv.file)],
        Some(Place::Front) => ['前', piece],
        Some(Place::Middle) => ['中', piece],
        Some(Place::Rear) => [pick(['后', '後']), piece],
        Some(Place::Nth(n)) => [NUMERALS[usize::from(n - 1)], piece],
    };
    let direction = match mv.direction {
        Direction::Forward => pick(['进', '進']),
        Direction::Backward => '退',
        Direction::Sideways => '平',
    };
    String::from_iter([first, second, direction, number(mv.number)])
}

fn role(symbol: char) -> Option<Role> {
    Some(match symbol {
        '帅' | '帥' | '将' | '將' => Role::King,
        '仕' | '士' => Role::Advisor,
        '相' | '象' => Role::Elephant,
        '马' | '馬' | '傌' => Role::Horse,
        '车' | '車' | '俥' | '硨' | '伡' => Role::Chariot,
        '炮' | '砲' | '包' => Role::Cannon,
        '兵' | '卒' => Role::Pawn,
        _ => return None,
    })
}

fn place(symbol: char) -> Option<Place> {
    match symbol {
        '前' => Some(Place::Front),
        '中' => Some(Place::Middle),
        '后' | '後' => Some(Place::Rear),
        _ => None,
    }
}

fn direction(symbol: char) -> Option<Direction> {
    match symbol {
        '进' | '進' => Some(Direction::Forward),
        '退' => Some(Direction::Backward),
        '平' => Some(Direction::Sideways),
        _ => None,
    }
}

fn number(symbol: char) -> Option<u8> {
    digit(symbol).or_else(|| NUMERALS.iter().position(|&numeral| numeral == symbol).map(|index| index as u8 + 1))
}
