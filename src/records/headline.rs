//! The players and the result that a title states: `广东吕钦先胜上海胡荣华`, `吕钦 (和) 胡荣华`.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use xiangqi::{BySide, Side};

use super::GameResult;

/// What a title says about its game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Headline {
    /// As written, perhaps with a team in front.
    pub players: BySide<String>,
    /// Red's name without its last character, where that is a 红 which may instead belong to the verb: `徐天红先胜` has
    /// a name that ends in it, and `杜宁红先胜` has not. Only knowing the players can tell.
    pub shorter_red: Option<String>,
    /// The stated result.
    pub result: GameResult,
}

/// Characters of events, openings and remarks that names and teams do not have.
const NOT_IN_NAMES: &str = "杯盃赛賽局届屆轮輪炮砲卒对對转轉例类類";
const NOT_NAMES: &str = "快棋 慢棋 运动会 運動會 屏风 屏風 提马 提馬 横车 橫車 直车 直車 飞相 飛相 指路 宫马 宮馬";
/// Endgame studies are titled like games: `单车和士象全`.
const MATERIAL: &str = "车車马馬兵士仕象相将將帅帥单單双雙全缺高低底巧必难難可不红紅黑先方棋一二三四五";

struct Patterns {
    verb: Regex,
    /// The last thing before the first player that cannot be part of a name or team.
    before: Regex,
    /// The first such thing after the second player.
    after: Regex,
}

const VERB: &str = r"(?x)
    (?<open> [(（] \s* )?
    (?<red> [红紅] )?
    (?<turn> [先后後黑] )?
    (?<verb> [胜勝负負和] | [WLD] [)）] )
    (?<close> \s* [)）] )?";

// In both patterns, `name` takes in digits and brackets that belong to a handle, so that they break nothing.
const BEFORE: &str = r"(?x)
    (?<name> [(（] [^()（）第]{1,20} [)）] | [A-Za-z][A-Za-z0-9_.]* )
    | 第 [一二三四五六七八九十百\d]+ [台臺场場关關盘盤站天]  # a table or a game
    | \d+ [年月日台臺场場号號]?  # a date or a number
    | ^ \s* [一二三四五六七八九十]+ \s  # a place in a list
    | [轮輪局届屆组組赛賽杯盃] [)）”]? | [快慢]棋  # the end of an event
    | [(（、，,：:；;.。—]";

const AFTER: &str = r"(?x)
    [(（] [^()（）]{0,12} (?: [评評注註缺超快慢赛賽胜勝负負] | [红紅黑]方 )  # a remark
    | (?<name> [(（] \d? [^()（）第\d]{1,20} [)）] | [A-Za-z][A-Za-z0-9_]* )
    | 第 [一二三四五六七八九十百\d] | [快慢加]? \d  # a round, a game or a date
    | -- | [()（）、，,：:；;。—]";

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let [verb, before, after] = [VERB, BEFORE, AFTER].map(|pattern| Regex::new(pattern).expect("the pattern is valid"));
    Patterns { verb, before, after }
});

impl Headline {
    /// The one plain reading of a title. The first player is Red unless the verb is 后胜, 后负 or 后和.
    pub fn parse(title: &str) -> Option<Self> {
        Self::parse_knowing(title, GameResult::Unknown)
    }

    /// Names hold 胜 and 和 too, so a title can have several readings. The `known` result may single one out.
    pub(super) fn parse_knowing(title: &str, known: GameResult) -> Option<Self> {
        /// A text with more is prose.
        const MAX_VERBS: usize = 8;
        // The last name on each side of a pair game would pass for the only one.
        if ["混双", "混雙", "双人", "雙人", "联棋", "聯棋"].iter().any(|pairs| title.contains(pairs)) {
            return None;
        }
        let verbs: Vec<_> = PATTERNS.verb.captures_iter(title).take(MAX_VERBS + 1).collect();
        let clearest = verbs.iter().map(|verb| clarity(title, verb)).max().filter(|_| verbs.len() <= MAX_VERBS)?;
        if clearest == BARE && [" VS ", " vs ", " 对 ", " 對 "].iter().any(|against| title.contains(against)) {
            return None;
        }
        let clear = verbs.iter().filter(|verb| clarity(title, verb) == clearest);
        let mut readings: Vec<_> = clear.filter_map(|verb| Self::around(title, verb)).collect();
        if readings.len() > 1 {
            readings.retain(|reading| reading.result == known);
            readings.dedup();
        }
        readings.pop().filter(|_| readings.is_empty())
    }

    fn around(title: &str, verb: &Captures) -> Option<Self> {
        let (whole, word) = (verb.get(0)?, &verb["verb"]);
        let (before, after) = (&title[..whole.start()], &title[whole.end()..]);
        let first_side = match verb.name("turn").map(|turn| turn.as_str()) {
            None | Some("先") => Side::Red,
            // `甲 黑胜 乙` may mean that 甲 had Black, or that 乙 won.
            Some("黑") => return None,
            Some(_) => Side::Black,
        };
        let result =
            GameResult::parse(word).filter(|_| verb.name("open").is_some() || !word.starts_with(['W', 'L', 'D']))?;
        let result =
            result.winner().filter(|_| first_side == Side::Black).map_or(result, |won| GameResult::won_by(!won));

        let (mut first, mut shorter_red) = (last_name(before), None);
        let is_joined = verb.name("open").is_none() && !before.ends_with(char::is_whitespace);
        if let Some(red) = verb.name("red").filter(|_| is_joined) {
            shorter_red = std::mem::replace(&mut first, last_name(&title[..red.end()])).map(str::to_owned);
        }
        let (first, second) = (first?, first_name(after)?);
        let players = BySide::from_fn(|side| if side == first_side { first } else { second }.to_owned());
        Some(Self { players, shorter_red: shorter_red.filter(|_| first_side == Side::Red), result })
    }
}

/// The clarity of a verb with nothing to set it off.
const BARE: u8 = 1;

/// How surely this is the verb and not part of a name.
fn clarity(title: &str, verb: &Captures) -> u8 {
    let whole = verb.get(0).expect("group 0 is the match");
    let stands_apart =
        title[..whole.start()].ends_with(char::is_whitespace) && title[whole.end()..].starts_with(char::is_whitespace);
    let is_letter = verb["verb"].starts_with(['W', 'L', 'D']);
    if verb.name("open").is_some() && (is_letter || verb.name("close").is_some()) {
        BARE + 4
    } else if is_letter {
        0
    } else {
        BARE + 2 * u8::from(verb.name("turn").is_some()) + u8::from(stands_apart)
    }
}

/// The team and name with which `text` ends.
fn last_name(text: &str) -> Option<&str> {
    let breaks = PATTERNS.before.captures_iter(text).filter(|found| found.name("name").is_none());
    let text = &text[breaks.filter_map(|found| Some(found.get(0)?.end())).last().unwrap_or(0)..];
    span(text, name_words(text.split_whitespace().rev()))
}

/// The team and name with which `text` starts.
fn first_name(text: &str) -> Option<&str> {
    let end = PATTERNS.after.captures_iter(text).find(|found| found.name("name").is_none());
    let text = &text[..end.and_then(|found| found.get(0)).map_or(text.len(), |found| found.start())];
    span(text, name_words(text.split_whitespace()))
}

/// As many `words`, counted from the verb, as can be one team and one name.
fn name_words<'a>(words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let can_be_name = |word: &&str| {
        !word.contains(|symbol| NOT_IN_NAMES.contains(symbol))
            && !NOT_NAMES.split(' ').any(|remark| word.contains(remark))
            && word.contains(char::is_alphabetic)
    };
    // Two-character names are often padded with a space, and romanised ones have several words.
    let is_full_word = |word: &str| word.chars().filter(|&symbol| symbol >= '\u{3400}').count() > 1;
    let mut full_words = 0;
    let fits = |word: &&str| {
        full_words += usize::from(is_full_word(word));
        // Beyond a Chinese name, a word like `R11` numbers a round or a table.
        full_words <= 2
            && (full_words == 0 || is_full_word(word) || !word.contains(|symbol: char| symbol.is_ascii_digit()))
    };
    words.take_while(can_be_name).take_while(fits).collect()
}

/// The part of `text` that its `words` cover, if it can be a name.
fn span<'a>(text: &'a str, words: Vec<&'a str>) -> Option<&'a str> {
    const NAME_LENGTH: std::ops::RangeInclusive<usize> = 2..=48;
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let start = words.iter().map(|word| offset(word)).min()?;
    let end = words.iter().map(|word| offset(word) + word.len()).max()?;
    let name = text[start..end].trim_matches(['-', '_', '－']);
    (NAME_LENGTH.contains(&name.chars().count()) && !name.chars().all(|symbol| MATERIAL.contains(symbol)))
        .then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(title: &str, known: GameResult) -> Option<String> {
        let Headline { players: BySide([red, black]), result, .. } = Headline::parse_knowing(title, known)?;
        Some(format!("{red}|{black}|{result}"))
    }

    #[test]
    fn the_usual_forms_are_read() {
        let cases = [
            ("张三先胜李四", "张三|李四|1-0"),
            ("20080417張三和李四", "張三|李四|1/2-1/2"),
            ("江苏张三（红先负）上海李四", "江苏张三|上海李四|0-1"),
            ("十三、北京队 张三  红先胜  河北队 李四(第一轮)", "北京队 张三|河北队 李四|1-0"),
            ("2007年联赛第7轮 20070704 某某杯 7-17 北京张  三 负 广东李  四25--新加坡", "北京张  三|广东李  四|0-1"),
            ("九 广东 张三 先和 河北 李四 省际赛", "广东 张三|河北 李四|1/2-1/2"),
            ("第二轮第四台张三先负李四 中炮对屏风马", "张三|李四|0-1"),
            ("张三后胜李四", "李四|张三|0-1"),
            ("王全胜先负李永和", "王全胜|李永和|0-1"),
            ("小张三(8段)先胜小李四(9段)", "小张三(8段)|小李四(9段)|1-0"),
            ("ZHANG San (L) LI Si", "ZHANG San|LI Si|0-1"),
            ("起马局（ZHANG San 胜 李四）", "ZHANG San|李四|1-0"),
            ("R11 张三(先负)李四（黑方超时）", "张三|李四|0-1"),
            ("bot1 先胜 bot2", "bot1|bot2|1-0"),
        ];
        for (title, expected) in cases {
            assert_eq!(read(title, GameResult::Unknown).as_deref(), Some(expected), "{title}");
        }
    }

    #[test]
    fn other_titles_name_nobody() {
        for title in [
            "协和医院杯象棋赛",
            "中华人民共和国运动会",
            "单车和士象全",
            "红先胜",
            "第10局 并驾齐驱(红胜)",
            "张三 黑胜 李四",
            "混双赛 张三 王五 胜 李四 赵六",
            "王小和平 VS 李四",
            "(WORLD) Cup",
        ] {
            assert_eq!(read(title, GameResult::RedWin), None, "{title}");
        }
    }

    #[test]
    fn the_known_result_chooses_between_readings() {
        assert_eq!(read("王全胜和李四", GameResult::Unknown), None);
        assert_eq!(read("王全胜和李四", GameResult::Draw).unwrap(), "王全胜|李四|1/2-1/2");
    }

    #[test]
    fn a_red_that_may_end_the_name_is_given_both_ways() {
        let headline = Headline::parse("王小红先胜李四").unwrap();
        assert_eq!((headline.players[Side::Red].as_str(), headline.shorter_red.as_deref()), ("王小红", Some("王小")));
        assert_eq!(Headline::parse("王小红 红先胜 李四").unwrap().shorter_red, None);
    }
}
