use super::{READ, read};
use crate::records::read_bytes;

fn dhtml(fields: &[(&str, &str)]) -> String {
    fields.iter().map(|(name, value)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]<br>\n")).collect()
}

#[test]
fn dhtmlxq_is_read_bare_and_in_a_page() {
    let fields = dhtml(&[
        ("movelist", "7747 7062<br>\n7967"),
        ("move_0_2_1", "7242"),
        ("comment1", "[好棋]"),
        ("redname", "张三"),
        ("red", "北京 张三"),
        ("black", "李四&nbsp;"),
        ("blackname", ""),
        ("result", "红胜"),
    ]);
    assert_eq!(read(fields.repeat(2)), [READ, READ]);
    let filler = "<p>text</p>".repeat(30_000);
    let second = dhtml(&[("move_0_1_0", "2625"), ("title", "x")]);
    let page = format!("<html>{filler}[DhtmlXQHTML]{fields}[/DhtmlXQHTML]{filler}[DhtmlXQ]{second}[/DhtmlXQ]</html>");
    assert_eq!(read(page), [READ, "||*|c3c4"]);
}

#[test]
fn dhtmlxq_takes_the_first_mover_from_the_first_move() {
    let side = |king| format!("{}{king}{}", "99".repeat(4), "99".repeat(11));
    assert_eq!(read(dhtml(&[("binit", &(side("39") + &side("40"))), ("movelist", "40413938")])), ["||*|e9e8 d0d1"]);
}

#[test]
fn damaged_dhtmlxq_is_rejected() {
    assert_eq!(read(dhtml(&[("movelist", "774770")])), ["ply 2: the move list is cut short"]);
    assert_eq!(read(dhtml(&[("movelist", "9747")])), ["ply 1: the move is not on the board"]);
    assert!(read(dhtml(&[("movelist", "7747ab")]))[0].contains("old tree encoding"));
    assert!(read(dhtml(&[("binit", "1234")]))[0].contains("64 digits"));
    assert_eq!(read("[DhtmlXQ][DhtmlXQ_movelist]7747"), ["the field movelist is never closed"]);
}

const CBF: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<ChineseChessRecord Version="1.0">
 <Head><Name>A &amp; B</Name><URL/><Contest><![CDATA[<联赛>]]></Contest><Red>张三</Red><Black>李四</Black>
  <FEN>rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1</FEN><RecordResult>1</RecordResult></Head>
 <MoveList><Move value="00-00"/><Move value="77-47">中炮</Move><Move value="70-62"/><Move value="79-67" end="1"/>
  <Move value="26-25" end="1"/></MoveList>
</ChineseChessRecord>"#;

#[test]
fn cbf_is_read() {
    assert_eq!(read(CBF), [READ]);
    let record = read_bytes(CBF.as_bytes(), None).unwrap().remove(0).unwrap();
    assert_eq!([record.title, record.event], ["A & B", "<联赛>"]);
}

#[test]
fn damaged_cbf_is_rejected() {
    assert_eq!(read(&CBF[..CBF.find("<Move value=\"70").unwrap()]), ["the record is cut short"]);
    assert_eq!(read(CBF.replace("70-62", "70")), ["ply 2: the move has no value such as 77-47"]);
    assert!(read(CBF.replace("</Red>", "</Rot>"))[0].starts_with("the XML is malformed"));
}
