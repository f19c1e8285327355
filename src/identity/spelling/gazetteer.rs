//! What is known beforehand about places, teams, surnames and titles. Every function takes folded text.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::identity::fold::is_han;

/// What kind of team something is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// One of the provinces, with its cities.
    Province,
    /// A team that the gazetteer does not know.
    Club,
    /// A trade's association, which borrows players from the provinces for an event.
    Trade,
    /// A national or regional side, for which people play besides their own team.
    Representative,
}

/// A team that the gazetteer knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Body {
    pub name: &'static str,
    pub level: Level,
}

static BODIES: LazyLock<FxHashMap<&'static str, Body>> = LazyLock::new(|| {
    let mut bodies = FxHashMap::default();
    for line in include_str!("teams.txt").lines().filter(|line| !line.starts_with('#')) {
        let words = line.trim_start_matches(['*', '+']).split_whitespace();
        let level = match line.chars().next() {
            Some('*') => Level::Representative,
            Some('+') => Level::Trade,
            _ => Level::Province,
        };
        let body = Body { name: words.clone().next().unwrap_or_default(), level };
        bodies.extend(words.map(|word| (word, body)));
    }
    bodies
});

const LONGEST_PLACE: usize = 7;

/// Words that end the name of a team.
const TEAM_ENDINGS: &[&str] = &[
    "队",
    "棋院",
    "体协",
    "棋协",
    "象协",
    "协会",
    "棋会",
    "俱乐部",
    "棋社",
    "棋校",
    "集团",
    "公司",
    "股份",
    "大学",
    "学院",
    "中学",
    "小学",
    "中心",
    "代表团",
    "测试团",
    "培训班",
];
/// These end a team's name too, but also many a handle.
const DIVISIONS: &[&str] = &["省", "市", "区", "县", "镇", "局", "象棋"];

/// The surnames of about four people in five.
const COMMON_SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖贾柳陶";
const OTHER_SURNAMES: &str = "\
    高宋石金韦夏付傅方邹熊白孟秦邱丘侯候江尹薛闫阎段雷龙黎史贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪辛柯庄倪温颜齐伍殷安\
    樊葛邢聂章鲁岳翟詹申耿关兰蓝焦俞左甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆路游靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤\
    阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩\
    明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰\
    支卿狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉亢嵇公哈湛宾戎勾茅利居\
    揭干但尉斯元束檀衣信展阴昝智幸奉植衡富尧闭由萧欧言才宇励濮郦纳蔚";
const COMPOUND_SURNAMES: &[&str] = &[
    "欧阳", "司马", "司徒", "上官", "诸葛", "皇甫", "令狐", "慕容", "尉迟", "夏侯", "东方", "公孙", "端木", "宇文",
    "长孙", "申屠",
];

static SURNAMES: LazyLock<FxHashSet<char>> =
    LazyLock::new(|| COMMON_SURNAMES.chars().chain(OTHER_SURNAMES.chars()).collect());

/// Titles that stand before or after a name, the longest first.
pub const TITLES: &[&str] = &[
    "象棋特级大师",
    "国际特级大师",
    "特级国际大师",
    "特级大师",
    "国际大师",
    "象棋大师",
    "国家大师",
    "棋协大师",
    "全国冠军",
    "大师",
    "特大",
    "特级",
    "grandmaster",
    "igm",
    "gm",
];

/// What else stands in brackets after a name and says nothing about who it is.
const REMARKS: &[&str] = &[
    "im", "fm", "master", "棋王", "冠军", "至尊", "月将", "日帅", "风魔", "电神", "天罡", "地煞", "人王", "快棋",
    "慢棋", "盲棋", "人机", "缺", "评", "红", "黑", "先", "后", "红方", "黑方", "红先", "先手", "后手", "男", "女", "",
];

const PLACEHOLDERS: &[&str] = &[
    "红方",
    "黑方",
    "红",
    "黑",
    "红棋",
    "黑棋",
    "红方棋手",
    "黑方棋手",
    "红方选手",
    "黑方选手",
    "红方姓名",
    "黑方姓名",
    "先手",
    "后手",
    "棋手",
    "选手",
    "无",
    "无名",
    "无名氏",
    "佚名",
    "匿名",
    "不详",
    "不明",
    "某人",
    "某某",
    "游客",
    "玩家",
    "对手",
    "网友",
    "棋友",
    "网络棋手",
    "网路棋手",
    "电脑",
    "计算机",
    "red",
    "black",
    "white",
    "redplayer",
    "blackplayer",
    "player",
    "unknown",
    "anonymous",
    "anon",
    "guest",
    "computer",
    "nn",
    "n.n.",
    "n/a",
    "none",
    "null",
    "noname",
    "đỏ",
    "đen",
    "bênđỏ",
    "bênđen",
    "khuyếtdanh",
    "vôdanh",
    "ẩndanh",
    "khôngrõ",
];

/// The body that this word names, or to which this place belongs.
pub fn body(word: &str) -> Option<Body> {
    BODIES.get(word).copied()
}

/// The longest place at the start of `text`, and what follows it.
pub fn leading_place(text: &str) -> Option<(Body, &str)> {
    let ends = text.char_indices().take(LONGEST_PLACE).take_while(|&(_, c)| is_han(c)).map(|(at, c)| at + c.len_utf8());
    ends.filter_map(|end| Some((body(&text[..end])?, &text[end..]))).last()
}

/// What follows all the places at the start of `text`, with their 省, 市 or 队.
pub fn after_places(mut text: &str) -> &str {
    while let Some((_, rest)) = leading_place(text) {
        text = rest;
        while let Some(rest) = TEAM_ENDINGS.iter().chain(DIVISIONS).find_map(|word| text.strip_prefix(word)) {
            text = rest;
        }
    }
    text
}

/// Whether the last word says that this is a team.
pub fn ends_like_team(text: &str) -> bool {
    TEAM_ENDINGS.iter().any(|ending| text.ends_with(ending))
}

/// Whether text that stands before a name ends as a team, a district or a place does.
pub fn ends_like_place(text: &str) -> bool {
    let is_district = text.chars().count() > 2 && DIVISIONS.iter().any(|ending| text.ends_with(ending));
    is_district || ends_like_team(text) || text.char_indices().any(|(at, c)| is_han(c) && body(&text[at..]).is_some())
}

/// What a team's name is compared by. A city counts as its province and sponsors are ignored, since records name one
/// team in all these ways.
pub fn affiliation(team: &str) -> (&str, Level) {
    let places = || team.char_indices().filter_map(|(at, _)| Some(leading_place(&team[at..])?.0));
    let own = || places().find(|body| body.level != Level::Representative);
    let known = body(team).or_else(own).or_else(|| places().next_back());
    known.map_or((team.strip_suffix('队').unwrap_or(team), Level::Club), |body| (body.name, body.level))
}

pub fn is_surname(c: char) -> bool {
    SURNAMES.contains(&c)
}

pub fn has_compound_surname(text: &str) -> bool {
    COMPOUND_SURNAMES.iter().any(|surname| text.starts_with(surname))
}

pub fn has_common_surname(text: &str) -> bool {
    has_compound_surname(text) || text.chars().next().is_some_and(|c| COMMON_SURNAMES.contains(c))
}

/// Whether this is a surname and a given name of one or two characters.
pub fn is_shaped_like_name(text: &str) -> bool {
    text.chars().all(is_han)
        && match text.chars().count() {
            2 | 3 => text.chars().next().is_some_and(is_surname) || has_compound_surname(text),
            4 => has_compound_surname(text),
            _ => false,
        }
}

/// Whether this is a grade such as 九段, 8级 or 5r.
pub fn is_grade(text: &str) -> bool {
    let number =
        text.trim_start_matches("业余").strip_suffix(['段', '级', '弦', '舵', '星', '局', '台', 'r', 'd', 'k']);
    let is_numeral = |c: char| c.is_ascii_digit() || "初一二三四五六七八九十".contains(c);
    number.is_some_and(|number| (1..=2).contains(&number.chars().count()) && number.chars().all(is_numeral))
}

/// Whether text in brackets is a title, a grade, a rating or a remark on the game.
pub fn is_remark(text: &str) -> bool {
    let is_rating = (3..=4).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit());
    is_rating || text.contains("超时") || is_grade(text) || TITLES.contains(&text) || REMARKS.contains(&text)
}

/// Whether this stands where a name is not known.
pub fn is_placeholder(text: &str) -> bool {
    let text = text.trim_matches(['?', '-', '_', '*', '"']);
    !text.chars().any(char::is_alphanumeric) || text.starts_with("未知") || PLACEHOLDERS.contains(&text)
}
