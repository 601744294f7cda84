//! Scenes as people type them: their comments stay, and their slips get a message that leads to the fix.

use super::*;

const COMMENTED: &str = r##"#![enable(implicit_some)]
// The title screen.
Scene(
    version: 1, // Never edit this.
    nodes: [
        // Ask art first.
        (
            id: "a",
            name: "// not a comment",
            /* Lined up /* by eye */
               with the door. */
            position: (1.0, 2.0, 3.0), // 문 옆
        ), // End of a.
        (
            id: "b",
            // On top of the fog.
            layer: 2,
        ),
        // (id: "old"),
    ],
)
"##;

fn refusal(text: &str) -> String {
    format::from_text(text, Path::new("")).map(|scene| scene.len()).unwrap_err().to_string()
}

#[test]
fn an_edit_changes_one_line_and_no_comment() {
    let folder = Folder::new();
    let file = folder.write("scene.ron", COMMENTED);
    let mut editor = opened(&file);
    set_layer(&mut editor, "b", 7);
    editor.save_as(&file).unwrap();
    assert_eq!(read(&file), COMMENTED.replace("layer: 2", "layer: 7"));
}

#[test]
fn comments_go_with_their_node_and_outlive_their_field() {
    let mut editor = Editor::default();
    editor.start(format::from_text(COMMENTED, Path::new("")).unwrap(), "");
    set_layer(&mut editor, "b", 0);
    let a = key(editor.scene(), "a");
    editor.perform("Reorder", |editing| editing.transaction.relocate(&[a], <_>::default()));
    let text = text_of(editor.scene());
    let places = ["id: \"b\"", "On top of the fog", "Ask art first", "id: \"a\"", "End of a", "(id: \"old\")"];
    assert!(places.map(|part| text.find(part).expect(part)).is_sorted(), "{text}");
}

#[test]
fn a_comment_between_any_two_words_is_kept() {
    let words = r##"#![enable(implicit_some)] Scene ( version : 1 , camera : Perspective ( eye : ( 1 , 2 , 3 ) ) , nodes : [
        ( id : "a" , opacity : 1 , content : Sprite ( image : r#"a"b.png"# , grid : ( rows : 2 ) ) ) ,
        Node ( id : "b" , parent : Some ( "a" ) ) ] , canvas : ( 8 , 8 ) )"##;
    let words: Vec<_> = words.split_whitespace().collect();
    for (gap, comment) in
        (0..=words.len()).flat_map(|gap| ["// a (\"note\"\n", "\n/* a [note */"].map(|text| (gap, text)))
    {
        let typed = format!("{} {comment} {}", words[..gap].join(" "), words[gap..].join(" "));
        let saved = text_of(&format::from_text(&typed, Path::new("")).expect(&typed));
        assert_eq!(saved.matches(comment.trim()).count(), 1, "{typed}\n{saved}");
        assert_eq!(text_of(&format::from_text(&saved, Path::new("")).unwrap()), saved, "{typed}");
    }
}

#[test]
fn a_misspelt_word_names_the_nearest_right_one() {
    for (fields, right) in [
        ("postion: (1, 2, 3)", "position"),
        ("Opacity: 1", "opacity"),
        ("blend: Aditive", "Additive"),
        ("blend: Custom(colour: ())", "color"),
        ("blend: Custom(color: (dst: InvSrcAlfa))", "InvSrcAlpha"),
        ("blend: Custom(color: (dst: DstColor))", "DestColor"),
        ("blend: Custom(color: (dst: INV_SRC_ALPHA))", "InvSrcAlpha"),
        ("blend: Custom(color: (dst: OneMinusSrcAlpha))", "InvSrcAlpha"),
        ("blend: Custom(color: (dst: ONE_MINUS_DST_COLOR))", "InvDestColor"),
        ("blend: Custom(color: (op: ReverseSubtract))", "RevSubtract"),
        ("content: sprite()", "Sprite"),
        ("content: Cube(wirefame: true)", "wireframe"),
    ] {
        let message = refusal(&format!("Scene(version: 1, nodes: [\n(id: \"a\", {fields})])"));
        assert!(message.starts_with("2:") && message.ends_with(&format!("did you mean `{right}`?")), "{message}");
    }
}

#[test]
fn a_slip_is_found_on_its_line_however_long_the_file() {
    let slips = ["postion: 1", "layer: 1 layer", "position: (1, 2", "name: 7", "layer: 1)", "layer: [", "opacity: 2"];
    for (slip, node) in slips.into_iter().flat_map(|slip| [0, 511, 512, 1100].map(|node| (slip, node))) {
        let text = many_nodes(1200, |index| if index == node { slip.into() } else { String::new() });
        let position = format::from_text(&text, Path::new("")).map(|_| ()).unwrap_err().position.unwrap();
        // A bracket that is left open is missed on the next line.
        let late = usize::from(slip == "position: (1, 2");
        assert!((node + 2..=node + 2 + late).contains(&position.0), "{slip} in node {node}: {position:?}");
    }
    let one_line = many_nodes(1200, |_| "name: \"한\"".into()).replace('\n', "").replace("])", "], cnavas: 1)");
    let column = one_line[..one_line.find("cnavas").unwrap()].chars().count() + 1;
    assert!(refusal(&one_line).starts_with(&format!("1:{column}: unknown field")), "{}", refusal(&one_line));
}

#[test]
fn impossible_scenes_are_refused_with_their_cause() {
    for (text, cause) in [
        (" \n", "the file is empty"),
        ("Scene()", "needs the field `version: 1`"),
        ("Scene(version: 2, new: [()], nodes: [(new: 1)])", "update Multiplane"),
        (r#"Scene(version: 1, nodes: [(id: "a"), (id: "a")])"#, "the same id"),
        (r#"Scene(version: 1, nodes: [(id: "a", parent: "z")])"#, "\"z\" is not in the scene"),
        (r#"Scene(version: 1, nodes: [(id: "a", parent: "b"), (id: "b", parent: "a")])"#, "cycle"),
        (r#"Scene(version: 1, nodes: [(id: "a", scale: (NaN, 1, 1))])"#, "`scale` must be a finite number"),
        (r#"Scene(version: 1, nodes: [(name: "a")])"#, "needs an `id`"),
        (r#"Scene(version: 1, nodes: [(id: "a")], nodes: [(id: "b")])"#, "duplicate"),
        ("Scene(version: 1, camera: Perspective(near: 0))", "`near` must be above 0"),
        ("Scene(version: 1)\n>>>>>>> theirs", "2:1: merge conflict markers"),
        ("<<<<<<< ours\nScene(version: 1)", "1:1: merge conflict markers"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    assert!(refusal(&format!("Scene({}: 1)", "x".repeat(100_000))).len() < 500);
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let parse = |text: &str| format::from_text(&text.replace('\n', "\r"), Path::new(""));
    assert_eq!(text_of(&parse(COMMENTED).unwrap()), text_of(&format::from_text(COMMENTED, Path::new("")).unwrap()));
    assert_eq!(parse("Scene(\nversion: 1,\n canvs: 1)").err().unwrap().position, Some((3, 2)));
}

#[test]
fn a_value_of_the_wrong_shape_is_told_the_right_one() {
    for (field, advice) in [
        ("layer: 1.0", "a whole number"),
        ("content: Rect", "write `Rect()`"),
        ("scale: 2", "three numbers"),
        ("content: Rect(size: 2)", "two numbers"),
        (r#"name: "caf\u00e9""#, r"`\u{e9}`"),
    ] {
        let text = format!("Scene(version: 1,\nnodes: [(id: \"문\", {field})])");
        let error = format::from_text(&text, Path::new("")).err().unwrap();
        assert!(error.cause.contains(advice) && error.position.unwrap().0 == 2, "{error}");
    }
}

#[test]
fn no_culling_is_saved_as_it_is_typed() {
    let content = r#"content: Mesh(file: "\"cull: r#None.x", cull: None, image: "r#None.png")"#;
    let text = format!(r#"Scene(version: 1, nodes: [(id: "r#None", {content})])"#);
    let saved = format::to_text(&format::from_text(&text, Path::new("/art")).unwrap(), Path::new("/art")).unwrap();
    assert!(saved.contains(content) && saved.contains("\"r#None\""), "{saved}");
}
