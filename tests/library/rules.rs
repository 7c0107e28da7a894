//! These tests cover the notations of rules, and how the edges of boards join.

use petri::{Point, Preset, Rule};

#[test]
fn every_usual_spelling_prints_as_golly_does() {
    let life_map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let cases = [
        (
            "b3s23|S23/B3|23/3|Life|conway's life|B3_S23| B3 / S32 |23/3/2|B3/S23:T0,0",
            "B3/S23",
        ),
        ("B2/S|/2|B2|Seeds", "B2/S"),
        ("Day & Night|dayandnight", "B3678/S34678"),
        ("B2cekin/S12|b2-a/s12", "B2-a/S12"),
        ("B2nic/S4-qjrtwz", "B2cin/S4aceikny"),
        ("B2aceikn3/S", "B23/S"),
        ("b2/s34h|34/2H|B2omp/S34H", "B2/S34H"),
        ("b2os2m34h|2m34/2oH|B2-mp/S2m34H", "B2o/S2m34H"),
        ("B2om/S2mp3opH", "B2-p/S2-o3-mH"),
        ("B2o/S2m34/C3H|g3b2os2m34h", "2m34/2o/3H"),
        ("b2o/s2m34hhistory:t9", "B2o/S2m34HHistory:T9,9"),
        ("B2/S/C3|/2/3|g3b2s|Brian's Brain", "/2/3"),
        ("2/2/3v|B2/S2V/C3", "2/2/3V"),
        ("lifehistory|B3/S23History|23/3HISTORY", "LifeHistory"),
        ("b36/s23super:t9|HighLifeSuper:T9,9", "B36/S23Super:T9,9"),
        ("b2/s34hinvestigator", "B2/S34HInvestigator"),
        ("jvn29|JvN-29", "JvN29"),
        ("nobili32|JvN-32", "Nobili32"),
        ("HUTTON32|modJvN-32", "Hutton32"),
        ("w22", "W22"),
        ("WireWorld:p9|wireworld:P9,9", "WireWorld:P9,9"),
        ("r5,c2,s40-57,33-39,b34-45,nm", "R5,C0,S33-57,B34-45"),
        ("R2,C3,S,B5,2,3,N+", "R2,C3,S,B2-3,5,N+"),
        (
            "5,34,45,34,58|r5,c1,m1,s34..58,b34..45,nm",
            "R5,C0,M1,S34..58,B34..45,NM",
        ),
        ("R5,C0,S1,B2:T0,0|R5,C0,S1,B2:t7", "R5,C0,S1,B2:T10,10"),
        ("R5,C0,S1,B2,NL:P0,30", "R5,C0,S1,B2,NL:P20,30"),
        ("life:t12", "B3/S23:T12,12"),
        ("B3/S23:T10-13,8", "B3/S23:T10-3,8"),
        ("B3/S23:K10,8|B3/S23:K10,8*", "B3/S23:K10,8*"),
        ("B3/S23:K10*+3,8", "B3/S23:K10*+1,8"),
        ("B3/S23:K11*+1,8", "B3/S23:K11*,8"),
        ("B3/S23:s9", "B3/S23:S9"),
        (&format!("{life_map}=="), life_map),
    ];
    for (spellings, printed) in cases {
        spellings.split('|').for_each(|text| {
            assert_eq!(
                text.parse::<Rule>().map(|rule| rule.to_string()).as_deref(),
                Ok(printed),
                "{text}"
            )
        });
    }
    assert!(life_map.parse::<Rule>().unwrap().is_life());
}

#[test]
fn a_mistake_is_explained() {
    let cases = [
        ("B39/S23", "9 is not a neighbour count"),
        ("B7/S2H", "a cell has 6 neighbours"),
        ("B1a/S", "1a is not an arrangement"),
        ("B2a/S2V", "only with six or eight"),
        ("B2a/S2mH", "2a is not an arrangement"),
        ("b1os2h", "1o is not an arrangement"),
        ("B2o/S2m", "2o is not an arrangement"),
        ("3/2/S4", "expected birth and survival"),
        ("B3/23/B4History", "expected birth and survival"),
        ("B3/S23|B36/S125", "alternating"),
        ("R2,C0,S2,B3|R2,C0,S3,B4", "alternating"),
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", "partitioned"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("B45/S34L", "triangular"),
        ("34/45/3L:T20,20", "triangular"),
        ("b4xs3yLV", "triangular"),
        ("B1/S12HT", "tripod"),
        ("3DLife", "no rule of that name"),
        ("Banks-I", "no rule of that name"),
        ("R5,C0,S1,B2,NZ", "neighbourhood is N and then"),
        ("R5,C0,S1", "Larger than Life is written as"),
        ("R501,C0,S1,B2", "from 1 to 500"),
        ("R51,C0,S1,B2,NG", "at most 50"),
        ("R2,C0,S5-3,B2", "runs backward"),
        ("R2,C0,S25,B2", "above the size"),
        ("R2,C0,M1,S0..3,B2..3,NM", "cannot start at 0"),
        ("R2,C3,S2,B0", "only with two states"),
        ("R2,C0,S2,B0,NG", "with M1 or with weights"),
        ("R1,C0,S2,B9,NW111111111,11", "empty space"),
        ("R1,C3,S2,B3,NW111111111,01", "for each state"),
        ("R2,C0,S2,B3,N@12345", "r(r + 1) hex digits"),
        ("R2,C0,S2,B3:K20,20", "dead edges or a torus"),
        ("W31", "even numbers"),
        ("W30History", "follow a two-state rule"),
        ("B03/S23History", "B0 only beside S8"),
        ("345/2/4Super", "follow a two-state rule"),
        ("23/3/257", "from 2 to 256"),
        ("2/02/3", "only with two states"),
        ("23", "expected birth and survival"),
        ("MAPAAAA", "base64"),
        ("B3/S23:S8,9", "as wide as it is high"),
        ("B3/S23:K0,9", "endless"),
        ("B3/S23:T9+1,9+1", "only one side"),
        ("B3/S23:P3000000000", "at most"),
    ];
    for (text, cause) in cases {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn presets_are_found_by_name_and_by_rule() {
    for preset in Preset::all() {
        assert_eq!(Preset::of(&preset.name().parse().unwrap()), Some(preset));
    }
}

/// In each picture the letters are the board's own cells, in reading order, and the ring around
/// them shows what lies beyond the edges.
#[test]
fn edges_join_as_in_golly() {
    let cases = [
        ("P4,3", "...... .ABCD. .EFGH. .IJKL. ......"),
        ("T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"),
        ("T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"),
        ("K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"),
        ("K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"),
        ("C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"),
        ("S3", "AADGC AABCG BDEFH CGHII GCFII"),
    ];
    for (suffix, expected) in cases {
        let board = format!("B3/S23:{suffix}")
            .parse::<Rule>()
            .unwrap()
            .board()
            .unwrap();
        let (corner, width) = (board.rect().top_left().clone(), board.width() as i64);
        let letter = |x, y| {
            let source = board
                .resolve(&(&corner + &Point::new(x, y)))
                .map(|cell| &cell - &corner);
            source.map_or('.', |cell| {
                char::from(b'A' + u8::try_from(cell.y * width + cell.x).unwrap())
            })
        };
        let rows: Vec<String> = (-1..=3)
            .map(|y| (-1..=width).map(|x| letter(x, y)).collect())
            .collect();
        assert_eq!(rows.join(" "), expected, "{suffix}");
    }
}
