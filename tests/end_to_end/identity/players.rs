//! Which spellings are one player.

use super::archive::*;

const SIDES: &[&str] = &["red", "black"];

#[test]
fn spellings_of_one_person_are_shown_as_the_most_usual() {
    let spellings =
        ["呂欽", "呂欽", "吕  钦", "廣東呂欽", "广东 吕钦", "中國呂欽", "廣東王老吉 呂欽", "呂欽（特級大師）"];
    let sandbox = imported(&meetings(&spellings.map(|name| (name, "Lại Lý Huynh", &[][..]))));
    assert_games(&sandbox, SIDES, &["呂欽|Lại Lý Huynh"; 8]);
    assert_games(&sandbox, &["red_raw"], &spellings);
    assert_eq!(parse(&sandbox.ok(&["players", "--spellings"]).stdout).len(), 8);
}

#[test]
fn case_and_width_join_but_accents_and_resemblance_do_not() {
    let sandbox = imported(&meetings(&[
        ("Night Owl", "Lê Hùng", &[]),
        ("Night Owl", "Lê Hưng", &[]),
        ("ＮＩＧＨＴ　ＯＷＬ", "Le\u{302} Hu\u{300}ng", &[]),
        ("卜凤波", "小吕钦(8弦)", &[]),
        ("卜风波", "吕钦", &[]),
    ]));
    assert_games(
        &sandbox,
        SIDES,
        &["Night Owl|Lê Hùng", "Night Owl|Lê Hưng", "Night Owl|Lê Hùng", "卜凤波|小吕钦", "卜风波|吕钦"],
    );
    assert!(sandbox.ok(&["players", "--doubts"]).stdout.contains("卜凤波,卜风波,,maybe the same"));
}

#[test]
fn pairs_and_placeholders_are_unidentified() {
    let sandbox = imported(&meetings(&[
        ("吕钦", "郭莉萍", &[]),
        ("吕钦+郭莉萍", "?", &[]),
        ("郭莉萍吕钦", "黑方", &[]),
        ("未知", "吕钦", &[]),
        ("吕钦", "吕钦", &[]),
    ]));
    let expected = ["吕钦|郭莉萍|ok", "||unidentified", "||unidentified", "|吕钦|unidentified", "||unidentified"];
    assert_games(&sandbox, &["red", "black", "status"], &expected);
}

#[test]
fn the_title_gives_missing_names_unless_its_result_is_another() {
    let sandbox = imported(&meetings(&[
        ("", "", &["Event=20080417张三先胜李四"]),
        ("", "", &["Event=江苏张三（红先负）上海李四", "Result=*"]),
        ("", "", &["Event=张三负李四"]),
        ("徐天红", "李四", &[]),
        ("", "", &["Event=徐天红先胜张三"]),
        ("", "", &["Event=李四红先胜张三"]),
    ]));
    let expected = ["张三|李四|1-0", "张三|李四|0-1", "||1-0", "徐天红|李四|1-0", "徐天红|张三|1-0", "李四|张三|1-0"];
    assert_games(&sandbox, &["red", "black", "result"], &expected);
}

#[test]
fn copies_complete_cut_off_names_and_join_mistyped_ones() {
    let mut records =
        meetings(&[("上海金外滩 孙勇", "卜风波", &[]), ("孙勇", "卜凤波", &[]), ("孙勇征", "卜凤波", &[])]);
    records.extend([
        record("上海金外滩 孙勇", "卜风波", &line(1, 60), &[]),
        record("孙勇征", "卜凤波", &line(1, 60), &[]),
    ]);
    assert_games(&imported(&records), SIDES, &["孙勇征|卜凤波", "孙勇征|卜凤波", "孙勇征|卜凤波", "孙勇|卜凤波"]);
}

#[test]
fn one_mislabelled_copy_does_not_join_two_busy_players() {
    let mut records = meetings(&[[("徐天红", "Bot A", &[][..]); 5], [("徐天利", "Bot A", &[][..]); 5]].concat());
    records.extend(["徐天红", "徐天红", "徐天利"].map(|name| record(name, "Bot A", &line(1, 60), &[])));
    assert_games(&imported(&records), &["red"], &[&["徐天红"; 6][..], &["徐天利"; 5]].concat());
}

#[test]
fn transfers_cities_and_national_sides_make_no_new_player() {
    let sandbox = imported(&meetings(&[
        ("吉林洪智", "Bot A", &["Date=2001.03.01", "Event=League"]),
        ("重庆 洪智", "Bot A", &["Date=2001.03.25", "Event=Cup"]),
        ("湖北洪智", "Bot A", &["Date=2008.05.01", "Event=League"]),
        ("武汉洪智", "Bot A", &["Date=2008.05.01", "Event=League"]),
        ("中国洪智", "Bot A", &["Date=2008.05.01", "Event=League"]),
    ]));
    assert_games(&sandbox, &["red"], &["洪智"; 5]);
    let doubts = parse(&sandbox.ok(&["players", "--doubts"]).stdout);
    assert_eq!((doubts.len(), doubts[0]["question"].as_str()), (1, "several teams"));
    assert!(
        ["吉林", "重庆", "中国", "2001", "2008"].iter().all(|fact| doubts[0]["evidence"].contains(fact)),
        "{doubts:?}"
    );
}

#[test]
fn namesakes_who_play_each_other_are_kept_apart_by_team() {
    let sandbox = imported(&meetings(&[
        ("湖北王斌", "江苏王斌", &["Date=1995.05.01"]),
        ("南京 王斌", "Bot A", &["Date=2005.05.01"]),
        ("王斌", "Bot B", &["Date=1995.06.01"]),
        ("王斌", "Bot C", &["Date=2005.06.01"]),
        ("王斌", "Bot D", &["RedTeam=湖北"]),
        ("王斌", "Bot E", &[]),
    ]));
    let expected =
        ["王斌（湖北）|王斌（江苏）", "王斌（江苏）|Bot A", "|Bot B", "|Bot C", "王斌（湖北）|Bot D", "|Bot E"];
    assert_games(&sandbox, SIDES, &expected);
}

#[test]
fn a_bare_name_goes_to_the_only_namesake_who_was_playing() {
    let games = [
        &[("湖北王斌", "江苏王斌", &["Date=1995.05.01"][..]), ("王斌", "Bot B", &["Date=2006.06.01"])][..],
        &[("江苏王斌", "Bot A", &["Date=2005.05.01"][..]); 10],
    ];
    assert!(columns(&imported(&meetings(&games.concat())), SIDES).contains(&"王斌（江苏）|Bot B".to_owned()));
}

#[test]
fn one_event_or_the_same_months_also_show_two_people() {
    let sandbox = imported(&meetings(&[
        ("湖北张三", "Bot A", &["Event=Cup"]),
        ("江苏张三", "Bot A", &["Event=Cup"]),
        ("东城棋社 李四", "Bot A", &["Date=2020.01.05"]),
        ("西城棋社 李四", "Bot A", &["Date=2020.01.15"]),
        ("东城棋社 李四", "Bot A", &["Date=2020.02.05"]),
        ("西城棋社 李四", "Bot A", &["Date=2020.02.15"]),
    ]));
    let expected = [
        "张三（湖北）",
        "张三（江苏）",
        "李四（东城棋社）",
        "李四（东城棋社）",
        "李四（西城棋社）",
        "李四（西城棋社）",
    ];
    assert_games(&sandbox, &["red"], &expected);
}

#[test]
fn one_wrong_team_does_not_split_a_long_career() {
    let tags = &["Event=Cup", "Date=2020.01.05"][..];
    let games =
        [&[("广东吕钦", "Bot A", tags); 10][..], &[("山东吕钦", "Bot A", tags), ("吕钦", "Bot A", tags)]].concat();
    assert_games(&imported(&meetings(&games)), &["red"], &["吕钦"; 12]);
}

#[test]
fn names_cannot_steer_the_terminal() {
    let sandbox = imported(&meetings(&[("湖北 Bot\u{1b}[2J", "Bot B", &[]), ("江苏 Bot\u{1b}[2J", "Bot B", &[])]));
    let listing = sandbox.ok(&["players"]).stdout;
    assert!(listing.contains("Bot B") && !listing.contains('\u{1b}'), "{listing}");
}
