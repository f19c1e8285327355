use encoding_rs::{BIG5, GBK};
use xiangqi::Side;

use super::{GAME, READ, read};
use crate::records::read_bytes;

const TAGS: &str = "[Red \"张三\"]\n[Black \"李四\"]\n";

#[test]
fn move_text_is_read_as_people_write_it() {
    for moves in [
        "1.炮二平五马8进72.马二进三1-0",
        "1、炮二平五，马八进七；2、马二进三。红胜",
        "１．Ｃ２＝５　Ｈ８＋７　２．Ｈ２＋３　１－０",
        "1.C2.5 55% h8+7 2.N2+3 1:0",
        "1. H2-E2 H9-G7 2. H0-G2 1-0",
        "1) h3e3 h10g8 2) h1g3 1-0",
        "1. Che2 Hg7 2. Hg2+ 1-0",
        "1. 炮二平五!? $3 {或 炮八平五\n[Event \"x\"] (} 1... 马８进７ (1... 炮８平５ {)} (1... 卒７进１) 0-1) 2. 马二进三 1-0",
        "1. 炮二平五 ; 也可 炮八平五\n% note\n马８进７ [%clk 0:10:00]\n2. 马二进三 1-0 {红胜}",
        "炮二平五; 马８进７; 马二进三 (红胜)",
        "1. 炮二平五* 马８进７\n第 2 页\n2. 马二进三 黑方超时 1-0",
        "1. 炮二平五 马８进７ 2. 马二进三 1-0\n======\n炮二平五是最常见的开局 :(\nhttp://example.org/h2e2",
    ] {
        assert_eq!(read(format!("{TAGS}{moves}")), [READ], "{moves}");
    }
}

#[test]
fn tags_are_read_as_people_write_them() {
    for tags in [
        "[red \"张三\"][BLACK \"李四\"]",
        "[White \"张三\"]\n[Black \"李四\"]\n[Variant \"xiangqi\"]",
        "\u{feff}  [ Red  \" 张三 \" ]\r\r[Black\t\"李四\"]\r",
        "[Red “张三”]\n[Black '李四']\n",
        "[Game \"Chinese Chess\"]\n[Red 张三]\n[Black \"李四\n",
        "［红方 \"张三\"］\n[黑方: \"李四\"]",
        "1. 联赛 (第一天\ne4 组\n\n[Red \"张三\"]\n\n[Black \"李四\"]\n\n",
    ] {
        assert_eq!(read(format!("{tags}1. 炮二平五 马８进７ 2. 马二进三 1-0")), [READ], "{tags}");
    }
}

#[test]
fn quotes_and_backslashes_in_tags_survive() {
    for (written, meant) in
        [(r#"a \"b\"] \\"#, r#"a "b"] \"#), (r#""某某杯"联赛"#, r#""某某杯"联赛"#), (r"C:\games\", r"C:\games\")]
    {
        let records = read_bytes(format!("[Event \"{written}\"]\n*").as_bytes(), None).unwrap();
        assert_eq!(records[0].as_ref().unwrap().event, meant);
    }
}

#[test]
fn games_are_told_apart_with_or_without_results() {
    let file = format!("{TAGS}\n{TAGS}1-0\n{TAGS}h2e2\n[Annotator \"x\"]\n{GAME}\n1. 兵七进一 0-1\n[Annotator \"x\"]");
    assert_eq!(read(file), ["张三|李四|*|", "张三|李四|1-0|", "张三|李四|*|h2e2", READ, "||0-1|c3c4"]);
}

#[test]
fn a_bad_game_says_where_and_why_and_the_next_is_read() {
    for (moves, reason) in [
        ("1. 炮二平五 马８进８", "ply 2: 马８进８ cannot be played: black has no piece that can make this move"),
        ("1. h2e2 h2h4", "ply 2: h2h4 cannot be played: there is no piece on h2"),
        ("1. 炮二平五 xyzzy 1-0", "ply 2: \"xyzzy\" is not a move"),
        ("1. 炮二平五\n马８进", "ply 2: \"马８进\" is not a move"),
        ("1. 炮 二 平 五", "ply 1: \"炮\" is not a move"),
        ("炮二平X\n马８进７", "ply 1: \"炮二平X\" is not a move"),
        ("1. 炮二平五\n然后 马８进７ 马二进三\n车９平８", "ply 2: \"马８进７\" is not a move"),
        ("1. 炮二平五 { 马８进７", "ply 2: a comment is never closed"),
        ("1. 炮二平五 ( 马８进７", "ply 2: a variation is never closed"),
        ("1. 炮二平五 1-0 马８进７", "ply 2: the moves go on after the result"),
        ("[FEN \"9/9 w\"]", "the FEN is invalid: the board has 2 ranks instead of 10"),
        ("[Variant \"janggi\"]", "the Variant tag names another game"),
    ] {
        assert_eq!(read(format!("{TAGS}{moves}\n\n{GAME}{{}}")), [reason, READ], "{moves}");
    }
}

#[test]
fn a_result_that_contradicts_itself_is_unknown() {
    assert_eq!(read(format!("{TAGS}[Result \"1-0\"]\nh2e2 0-1")), ["张三|李四|*|h2e2"]);
    assert_eq!(read(format!("{TAGS}[Result \"1-0\"]\nh2e2 *")), ["张三|李四|1-0|h2e2"]);
}

#[test]
fn black_can_start_from_a_set_position() {
    let fen = "c3k4/9/9/9/9/9/9/9/9/3K4R b";
    for file in
        [format!("[FEN \"{fen}\"]\n1. 炮１平２ 2. 车一进九"), format!("position fen {fen} - - 0 1 moves a9b9 i0i9")]
    {
        assert_eq!(read(file), ["||*|a9b9 i0i9"]);
    }
}

#[test]
fn bare_lists_and_wxf_files_are_read() {
    assert_eq!(read("炮二平五\n马８进７\n黑胜\n兵七进一\n和棋"), ["||0-1|h2e2 h9g7", "||1/2-1/2|c3c4"]);
    assert_eq!(read("友谊赛\n1. h2e2 h9g7\n2. h0g2\n\n1. c3c4"), ["||*|h2e2 h9g7 h0g2", "||*|c3c4"]);
    assert_eq!(read("红方: 张三\n黑方：李四\n1. 炮二平五 马８进７\n2. 马二进三\n结果: 红方胜\n"), [READ]);
    let wxf = "FORMAT  WXF\nRED  张三 ; 1500 ;;\nBLACK  李四\nRESULT  1-0\nSTART{\n 1. C2.5 h8+7   2. H2+3 }END\n";
    assert_eq!(read(wxf.repeat(2)), [READ, READ]);
}

#[test]
fn a_line_that_states_the_players_is_the_title_of_a_bare_list() {
    let file = "张三先胜李四\n炮二平五 马８进７\n红胜\n\n2008年 王五 负 赵六\n兵七进一 卒７进１\n黑胜\n";
    let titles: Vec<_> = read_bytes(file.as_bytes(), None).unwrap().into_iter().map(|it| it.unwrap().title).collect();
    assert_eq!(titles, ["张三先胜李四", "2008年 王五 负 赵六"]);
}

#[test]
fn other_files_hold_no_games() {
    for file in [
        "",
        "# Games\n\nOpen with 炮二平五, or\nh2e2\nin ICCS.\n[Game rules](rules.md)\n",
        "An example:\n```\n[Red \"张三\"]\n1. h2e2\n```\n",
        "[remote \"origin\"]\nurl = x\n",
        "red,black,result\n张三,李四,1-0\n",
        "game,ply,move,best\n1,1,h2e2,c3c4\n1,2,h9g7,h9g7\n",
        "Date: today\nEvent: lunch\n",
        "XQ\nnotes",
        "<html><body>h2e2</body></html>",
    ] {
        assert_eq!(read(file), [""; 0], "{file}");
    }
    assert_eq!(read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe"), [""; 0]);
}

/// 許 and 包 have a second byte in Big5 that is PGN syntax.
fn traditional_game() -> String {
    let moves: String =
        (1..30).step_by(2).map(|n| format!("{n}. 包二平五 馬８進７\n{}. 包五平二 馬７退８\n", n + 1)).collect();
    format!("[Red \"許三\"]\n[Black \"李四\"]\n{moves}")
}

#[test]
fn every_encoding_gives_the_same_game() {
    let text = traditional_game();
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert!(read(&text)[0].starts_with("許三|李四|*|h2e2 h9g7 e2h2"));
    for bytes in [&*BIG5.encode(&text).0, &GBK.encode(&text).0, &utf16] {
        assert_eq!(read(bytes), read(&text));
    }
}

#[test]
fn a_bad_byte_in_a_tag_does_not_cost_the_game() {
    let text = traditional_game();
    for bytes in [text.as_bytes(), &BIG5.encode(&text).0, &GBK.encode(&text).0] {
        assert_eq!(read([b"[Event \"\xe4\"]\n", bytes].concat()), read(&text));
    }
}

#[test]
fn the_encoding_is_found_however_late_it_shows() {
    let plain = "[Red \"A\"]\n1. h2e2 *\n".repeat(40_000);
    let games = read([plain.as_bytes(), &BIG5.encode(&traditional_game()).0].concat());
    assert_eq!((games.len(), games.last()), (40_001, read(traditional_game()).first()));
}

#[test]
fn a_given_encoding_is_used() {
    let records = read_bytes(&GBK.encode("[Red \"党三\"]\nh2e2").0, Some(GBK)).unwrap();
    assert_eq!(records[0].as_ref().unwrap().players[Side::Red], "党三");
}

#[test]
fn two_names_are_enough_to_tell_a_legacy_encoding() {
    use encoding_rs::{BIG5, GBK, WINDOWS_1252};
    let pairs = [
        (GBK, "吕钦", "洪智"),
        (GBK, "王斌", "张强"),
        (GBK, "胡荣华", "柳大华"),
        (BIG5, "呂欽", "洪智"),
        (WINDOWS_1252, "Bot André", "Bot José"),
    ];
    for (encoding, red, black) in pairs {
        let text = format!("[Red \"{red}\"]\n[Black \"{black}\"]\n\nh2e2 1-0\n");
        assert_eq!(read(encoding.encode(&text).0), [format!("{red}|{black}|1-0|h2e2")]);
    }
}
