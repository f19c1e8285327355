use super::*;

/// What `spelling` means in an archive that also has some plain spellings.
fn read(spelling: &str) -> (Who, String) {
    let archive = ["呂欽", "郭莉萍", "上海 胡榮華", "廣東王老吉 許銀川", "胡明", spelling].map(|name| (name, ""));
    let Parts { who, team } = Vocabulary::learn(&archive).read(spelling);
    (who, team)
}

#[test]
fn teams_and_titles_come_off() {
    for (spelling, name, team) in [
        ("呂  欽", "呂欽", ""),
        ("廣東呂欽", "呂欽", "廣東"),
        ("广东　吕钦", "吕钦", "广东"),
        ("廣東呂  欽", "呂欽", "廣東"),
        ("河  北 申  鵬", "申鵬", "河北"),
        ("黑龙江 张 金明", "张金明", "黑龙江"),
        ("中國-火車頭 於幼華", "於幼華", "中國-火車頭"),
        ("廣東王老吉許銀川", "許銀川", "廣東王老吉"),
        ("上海八建胡榮華", "胡榮華", "上海八建"),
        ("河南中峰集团队李林", "李林", "河南中峰集团队"),
        ("东城 张三", "张三", "东城"),
        ("上海欧阳琦琳", "欧阳琦琳", "上海"),
        ("欧阳 琦琳", "欧阳琦琳", ""),
        ("呂欽（特級大師）", "呂欽", ""),
        ("吕钦 特级大师", "吕钦", ""),
        ("特级大师吕钦", "吕钦", ""),
        ("广东吕钦九段", "吕钦", "广东"),
        ("(香港)趙汝權", "趙汝權", "香港"),
        ("王斌（湖北）", "王斌", "湖北"),
        ("吕钦 广东", "吕钦", "广东"),
        ("沈浩美國", "沈浩", "美國"),
        ("李錦歡（中國澳", "李錦歡", ""),
        ("日本 山田宏秀", "山田宏秀", "日本"),
        ("德國 HENKE Simon", "HENKE Simon", "德國"),
        ("越南Lại Lý Huynh", "Lại Lý Huynh", "越南"),
        ("Vietnam Lại Lý Huynh", "Lại Lý Huynh", "Vietnam"),
        ("GM Wang Tianyi (CHN)", "Wang Tianyi", "CHN"),
        ("night_owl (1850)", "night_owl", ""),
    ] {
        assert_eq!(read(spelling), (Who::Person(name.into()), team.into()), "{spelling}");
    }
}

#[test]
fn names_and_handles_stay_whole() {
    let chinese = [
        "小呂欽",
        "我爱吕钦",
        "吕钦的粉丝",
        "广东小吕钦",
        "广东棋王",
        "象棋大师",
        "金华明",
        "宁波",
        "山田宏秀",
        "吕钦2",
    ];
    let others =
        ["Nguyễn Thành Bảo", "SIN Kuen Man", "Smith, John", "SCHMIDT-BRAUNS Joachim", "C++fan", "Alex (2)", "Bot 5d"];
    for name in chinese.into_iter().chain(others) {
        assert_eq!(read(name), (Who::Person(name.into()), String::new()));
    }
}

#[test]
fn pairs_are_nobody_in_particular() {
    for pair in [
        "呂欽+郭莉萍",
        "呂欽＋郭莉萍",
        "郭莉萍呂欽",
        "郭莉萍、呂欽",
        "郭莉萍/呂欽",
        "呂欽 郭莉萍",
        "呂欽+",
        "黑龍江郭莉萍廣東呂欽",
        "廣東 呂欽 (胡明)",
        "Lu Qin & Guo Liping",
    ] {
        assert_eq!(read(pair).0, Who::Group, "{pair}");
    }
}

#[test]
fn placeholders_and_teams_are_nobody() {
    for text in [
        "",
        "?",
        "？？",
        "-",
        "紅方",
        "黑方棋手",
        "未知 未知",
        "Unknown",
        "N/A",
        "江蘇",
        "廣東王老吉",
        "群众联队",
        "黑龍江哈藥總廠",
    ] {
        assert_eq!(read(text).0, Who::Nobody, "{text}");
    }
}

#[test]
fn a_full_field_may_have_lost_its_end() {
    assert_eq!(read("上海金外灘 孫勇").0, Who::MaybeCut("孫勇".into()));
    assert_eq!(read("河北金環鋼構 閻").0, Who::MaybeCut("閻".into()));
    assert_eq!(read("吉林天興棋牌 胡\u{fffd}廣").0, Who::MaybeCut("胡".into()));
    assert_eq!(read("上海 孫勇").0, Who::Person("孫勇".into()));
}
