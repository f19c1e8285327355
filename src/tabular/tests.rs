use encoding_rs::{BIG5, GBK};
use rust_xlsxwriter::{ExcelDateTime, Format};

use super::*;

const COLUMNS: &[Column] = &[
    Column::required("player", headings::PLAYER),
    Column::required("rating", headings::RATING),
    Column::optional("date", headings::DATE),
];

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let rows = || -> Result<_, Error> {
        let mut table = Table::from_bytes("t", bytes.as_ref(), COLUMNS)?;
        let mut rows = Vec::new();
        while let Some(row) = table.next_row()? {
            let rating = row.number(1)?.map(|number| number.to_string()).unwrap_or_default();
            rows.push(format!("{}:{}:{rating}:{}", row.line(), row.required(0)?, row.text(2)));
        }
        Ok(rows)
    };
    rows().map_err(|error| error.to_string())
}

#[test]
fn separators_line_ends_and_titles_do_not_matter() {
    for separator in [",", ";", "\t", "|", ", "] {
        for end in ["\n", "\r\n", "\r"] {
            let text = "Name\n\nPLAYER ,note,Rating (Elo)\n\"A\",x,1\n,-,\n```\nB,,2\nTotal,,3\nPLAYER ,note,Rating (Elo)\nC,,4";
            let rows = read(text.replace(',', separator).replace('\n', end));
            assert_eq!(rows.unwrap(), ["4:A:1:", "7:B:2:", "10:C:4:"], "{separator:?} {end:?}");
        }
    }
}

#[test]
fn encodings_and_scripts_do_not_matter() {
    let simplified = "姓 名,等级分 Rating\n吕钦,2600\n";
    let utf16: Vec<u8> = format!("\u{feff}{simplified}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [simplified.as_bytes(), format!("\u{feff}{simplified}").as_bytes(), &GBK.encode(simplified).0, &utf16]
    {
        assert_eq!(read(bytes).unwrap(), ["2:吕钦:2600:"]);
    }
    assert_eq!(read(GBK.encode("player,rating\n甲,1\n").0).unwrap(), ["2:甲:1:"]);
    assert_eq!(read(BIG5.encode("棋手,等級分\n呂欽,2600\n").0).unwrap(), ["2:呂欽:2600:"]);
}

#[test]
fn chinese_far_below_ascii_is_decoded_and_lines_stay_right() {
    let text = format!("player,rating\r\n{}许银川,2\r\n", "Bot,1\r\n".repeat(40_000));
    assert_eq!(read(GBK.encode(&text).0).unwrap().last().unwrap(), "40002:许银川:2:");
}

#[test]
fn numbers_are_read_as_typed_or_refused() {
    let number = |separator: char, text: &str| read(format!("player{separator}rating\nA{separator}\"{text}\"\n"));
    for (text, value) in [
        ("2,450", "2450"),
        ("2450,5", "2450.5"),
        ("2.450,5", "2450.5"),
        ("2,450.5", "2450.5"),
        ("2\u{a0}450", "2450"),
        ("２４５０", "2450"),
        ("¥2500元", "2500"),
        ("1.2万", "12000"),
        ("n/a", ""),
    ] {
        assert_eq!(number(',', text).unwrap(), [format!("2:A:{value}:")]);
    }
    for text in ["NaN", "inf", "about 3", "#DIV/0!", "1,2,3", "1.2,3"] {
        assert_eq!(number(',', text).unwrap_err(), format!("t, row 2: rating {text:?} is not a number"));
    }
    assert!(number(';', "2,450").unwrap_err().contains("decimal comma or a thousands mark"));
}

#[test]
fn faults_name_their_place() {
    for (text, message) in [
        ("", "t: the file is empty"),
        ("a,b\n1,2\n", "t: no row of headings"),
        ("title\nplayer,points\n", "t, row 2: the headings lack rating (等级分)"),
        ("player,rating,Rating\n", "t, row 1: columns 2 and 3 are both headed rating"),
        ("player,rating\n,1\n", "t, row 2: player is empty"),
        ("player,rating\nA,2,450\n", "t, row 2: has more cells"),
        ("player,rating,note\nA,1,\nB,2,\"x\nC,3,\n", "t, row 3: a quotation mark"),
        ("player,rating,note\nA,1,\"x\nB,2,\"y\nC,3,\n", "t, row 2: a quotation mark"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(read("player,rating,note\nA,1,\"x\ny\"\nB,2,\n").unwrap(), ["2:A:1:", "4:B:2:"]);
}

#[test]
fn a_workbook_gives_every_sheet_with_the_headings_and_fills_merged_cells() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "Read me").unwrap();
    let first = book.add_worksheet();
    first.write_row(1, 1, ["日期", "姓名", "等级分"]).unwrap().write_column(2, 2, ["A", "B"]).unwrap();
    let date_format = Format::new().set_num_format("yyyy/m/d");
    first.write_column(2, 3, [2400.0, 2400.5]).unwrap().merge_range(2, 1, 3, 1, "", &date_format).unwrap();
    first.write_datetime_with_format(2, 1, ExcelDateTime::from_ymd(2026, 3, 4).unwrap(), &date_format).unwrap();
    first.write(1_000_000, 16_000, "stray").unwrap();
    book.add_worksheet().write_row_matrix(0, 0, [["rating", "player"], ["7", "C"]]).unwrap();
    book.add_worksheet().set_hidden(true).write_row_matrix(0, 0, [["rating", "player"], ["8", "D"]]).unwrap();
    let rows = read(book.save_to_buffer().unwrap()).unwrap();
    assert_eq!(rows, ["3:A:2400:2026-03-04", "4:B:2400.5:2026-03-04", "2:C:7:"]);
}
