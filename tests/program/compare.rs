//! These tests run `petri compare` on a folder of answers.

fn compare(flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("seed.txt", "3 3\n-X-\n-X-\n-X-\n"),
        ("=a.txt", "---\nXXX\n---\n"),
        ("b, late.txt", "-X-\n-X-\n-X-\n"),
        ("c.txt", "I did not finish.\n"),
        (".hidden", "XX\n"),
    ];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = super::petri("compare seed.txt");
    command.current_dir(&folder).args(flags);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn a_folder_stands_for_its_files() {
    let report: serde_json::Value = serde_json::from_str(&compare(&[".", "--json"])).unwrap();
    let summary = |answer: &serde_json::Value| {
        format!(
            "{} {} {}",
            answer["verdict"], answer["wrong_cells"], answer["mistake"]
        )
    };
    let answers: Vec<String> = report["answers"]
        .as_array()
        .unwrap()
        .iter()
        .map(summary)
        .collect();
    let expected = [
        r#""right" "0" null"#,
        r#""wrong" "4" "one generation short""#,
        r#""unreadable" null null"#,
    ];
    assert_eq!(answers, expected);
    assert!(compare(&["."]).ends_with("3 answers: 1 right, 1 wrong, 1 unreadable\n"));
}

#[test]
fn a_name_stays_one_field_of_text_in_csv() {
    let csv = compare(&["=a.txt", "b, late.txt", "--csv"]);
    let rows: Vec<&str> = csv.lines().skip(1).collect();
    assert_eq!(
        rows,
        [
            "'=a.txt,right,0,0,0,,",
            "\"b, late.txt\",wrong,4,2,2,one generation short,"
        ]
    );
}
