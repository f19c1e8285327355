//! WXF notation: `C2=5`, `+C=5` or `C+.5`, and for crowded pawns `13=4` or `Pa.4`.

use super::relative::{Description, Direction, Place, Relative};
use super::{Symbols, digit};
use crate::Role;

pub fn scan(mut text: Symbols) -> Option<(Relative, Symbols)> {
    let (role, file, place) = if let Some(role) = text.take(Role::from_letter) {
        match text.take(digit) {
            Some(file) => (role, Some(file), None),
            None => (role, None, Some(text.take(place).or_else(|| text.take(ordinal).filter(|_| role == Role::Pawn))?)),
        }
    } else if let Some(place) = text.take(place) {
        match text.take(Role::from_letter) {
            Some(role) => (role, None, Some(place)),
            // `.12.3` is more likely the end of a number.
            None if place == Place::Middle => return None,
            None => (Role::Pawn, Some(text.take(digit)?), Some(place)),
        }
    } else {
        let (nth, file) = (text.take(digit).filter(|&nth| nth <= 5)?, text.take(digit)?);
        // `12.` is a move number.
        if text.starts_with(|&symbol| symbol == '.') {
            return None;
        }
        (Role::Pawn, Some(file), Some(Place::Nth(nth)))
    };
    let mv = Relative { role, file, place, direction: text.take(direction)?, number: text.take(digit)? };
    (!text.starts_with(char::is_ascii_digit)).then_some((mv, text))
}

/// Writes the form of the 2018 World Xiangqi Rules.
pub fn write(mv: Description) -> String {
    let number = |n: u8| char::from(b'0' + n);
    let piece = match mv.role {
        Role::Elephant => 'E',
        Role::Horse => 'H',
        role => role.letter(),
    };
    let [first, second] = match mv.stack {
        None => [piece, number(mv.file)],
        Some(stack) if stack.plain_place().is_some() && stack.ahead + stack.behind == 1 => {
            [if stack.ahead == 0 { '+' } else { '-' }, piece]
        }
        Some(stack) => [number(stack.ahead + 1), number(mv.file)],
    };
    let direction = match mv.direction {
        Direction::Forward => '+',
        Direction::Backward => '-',
        Direction::Sideways => '=',
    };
    String::from_iter([first, second, direction, number(mv.number)])
}

fn direction(symbol: char) -> Option<Direction> {
    match symbol {
        '+' => Some(Direction::Forward),
        '-' => Some(Direction::Backward),
        '.' | '=' => Some(Direction::Sideways),
        _ => None,
    }
}

fn place(symbol: char) -> Option<Place> {
    direction(symbol).map(|sign| match sign {
        Direction::Forward => Place::Front,
        Direction::Backward => Place::Rear,
        Direction::Sideways => Place::Middle,
    })
}

fn ordinal(symbol: char) -> Option<Place> {
    let letter = symbol.to_ascii_lowercase();
    matches!(letter, 'a'..='e').then(|| Place::Nth(letter as u8 - b'a' + 1))
}
