//! Reads values back out of generated code.

use multiplane::handoff::Api;
use multiplane::scene::{Blend, Choice, Equation, Factor, Operation};

/// The text from the end of the first `start` to the next `end`.
pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("no {start:?} in\n{text}"));
    rest.split_once(end).unwrap_or_else(|| panic!("no {end:?} after {start:?} in\n{text}")).0
}

pub fn numbers_in(text: &str) -> Vec<f32> {
    let words = text.split(|c: char| c.is_whitespace() || ",()[]{}".contains(c));
    words.filter_map(|word| word.trim_end_matches('f').parse().ok()).collect()
}

/// The six choices that the code makes, each found by the field or argument that holds it.
pub fn blend_in(code: &str, api: Api) -> Blend {
    let fields = |names: [&str; 6], end| names.map(|name| between(code, name, end).to_owned());
    let arguments = |factors: &str, operations: &str, order: [usize; 6]| {
        let list = format!("{factors},{operations}");
        let words: Vec<_> = list.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        order.map(|place| words[place].to_owned())
    };
    let [src, dst, op, src_alpha, dst_alpha, op_alpha] = match api {
        Api::D3d11 | Api::D3d12 => fields(
            [".SrcBlend =", ".DestBlend =", ".BlendOp =", ".SrcBlendAlpha =", ".DestBlendAlpha =", ".BlendOpAlpha ="],
            ";",
        ),
        Api::D3d9 => fields(
            ["_SRCBLEND,", "_DESTBLEND,", "_BLENDOP,", "_SRCBLENDALPHA,", "_DESTBLENDALPHA,", "_BLENDOPALPHA,"],
            ")",
        ),
        Api::Vulkan => fields([".srcColor", ".dstColor", ".colorBlend", ".srcAlpha", ".dstAlpha", ".alphaBlend"], ","),
        Api::ThreeJs => fields(["Src:", "Dst:", "Equation:", "SrcAlpha:", "DstAlpha:", "EquationAlpha:"], ","),
        Api::OpenGl | Api::WebGl => {
            arguments(between(code, "FuncSeparate(", ")"), between(code, "EquationSeparate(", ")"), [0, 1, 4, 2, 3, 5])
        }
        Api::Unity => arguments(between(code, "  Blend ", "\n"), between(code, "  BlendOp ", "\n"), [0, 1, 4, 2, 3, 5]),
        Api::Wgpu => [
            ("color", "src_f"),
            ("color", "dst_f"),
            ("color", "oper"),
            ("alpha", "src_f"),
            ("alpha", "dst_f"),
            ("alpha", "oper"),
        ]
        .map(|(row, field)| between(between(code, &format!("{row}: wgpu"), "}"), field, ",").to_owned()),
    };
    let color = Equation::new(factor(&src), factor(&dst), operation(&op));
    let alpha = Equation::new(factor(&src_alpha), factor(&dst_alpha), operation(&op_alpha));
    Blend { color, alpha, ..Blend::default() }
}

fn factor(word: &str) -> Factor {
    let synonyms = [("oneminus", "inv"), ("dst", "dest"), ("saturated", "sat"), ("saturate", "sat")];
    let endings = [("constantcolor", "blend"), ("constant", "blend"), ("src", "srccolor"), ("dest", "destcolor")];
    let word = synonyms.iter().fold(letters(word), |word, (from, to)| word.replace(from, to));
    let word = word.trim_end_matches("factor");
    let renamed = endings.iter().find_map(|(from, to)| Some(word.strip_suffix(from)?.to_owned() + to));
    named_at_end(renamed.as_deref().unwrap_or(word))
}

fn operation(word: &str) -> Operation {
    let word = letters(word).replace("reverse", "rev").replace("equation", "");
    named_at_end(&if word.ends_with("sub") { word + "tract" } else { word })
}

fn letters(word: &str) -> String {
    word.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")
}

/// The choice with the longest name that `word` ends in.
fn named_at_end<T: Choice>(word: &str) -> T {
    let fitting = T::ALL.iter().filter(|choice| word.ends_with(letters(choice.name()).trim_end_matches("factor")));
    *fitting.max_by_key(|choice| choice.name().len()).unwrap_or_else(|| panic!("{word} names no choice"))
}
