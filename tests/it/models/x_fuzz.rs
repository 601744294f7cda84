//! Fuzzes the `.x` reader by whole tokens. Changed bytes mostly end at the first check that they meet, the more so
//! in a compressed file; a changed token gets through to the counts, indices and references behind it.

use std::collections::HashSet;

use super::{mszip, try_load};
use crate::support::{read_json, reference};

/// Every object that the reader knows. Commas and semicolons mean nothing to it, so they are left out.
const SEED: &str = r#"
    template Odd { DWORD count }
    Material Glass { 1.0 0.0 0.0 0.5 8.0 0.0 0.0 0.0 0.0 0.0 0.0 TextureFilename { "a.png" } }
    Mesh Sail {
        5 0.0 0.0 0.0 0.0 2.0 0.0 1.0 1.0 0.0 2.0 2.0 0.0 2.0 0.0 0.5 2 5 0 1 2 3 4 3 0 4 2
        MeshNormals { 2 0.0 0.0 -1.0 0.0 1.0 0.0 2 5 0 0 0 0 0 3 1 1 0 }
        MeshTextureCoords { 5 0.0 0.0 0.0 1.0 0.5 0.5 1.0 1.0 1.0 0.0 }
        MeshVertexColors { 2 0 1.0 0.0 0.0 1.0 3 0.0 1.0 0.0 0.5 }
        MeshMaterialList { 2 2 0 1 { Glass } Material { 0.0 1.0 0.0 1.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 } }
    }
    Frame Mast {
        FrameTransformMatrix { -1.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0 3.0 0.0 1.0 }
        { Sail }
        Frame Flag { Mesh { 3 0.0 0.0 0.0 0.0 1.0 0.0 1.0 0.0 0.0 1 3 0 1 2 DeclData { 1 4 0 10 0 3 1 2 3 } } }
    }
    Frame { { Mast } { Flag } Odd { 1 } }"#;

const NUMBERS: [&str; 12] = ["0", "1", "2", "3", "5", "65536", "4294967295", "0.0", "-1.0", "1e-40", "3e38", "nan"];

fn text(tokens: &[&str]) -> Vec<u8> {
    format!("xof 0303txt 0032\n{}\n", tokens.join(" ")).into()
}

fn binary(tokens: &[&str]) -> Vec<u8> {
    let mut bytes = b"xof 0303bin 0032".to_vec();
    for &token in tokens {
        let counted =
            |kind: u8, count: usize, data: &[u8]| [&[kind, 0], &(count as u32).to_le_bytes()[..], data].concat();
        bytes.extend(match (token, token.parse::<u32>(), token.parse::<f32>()) {
            ("{", ..) => vec![10, 0],
            ("}", ..) => vec![11, 0],
            ("template", ..) => vec![31, 0],
            (_, Ok(integer), _) => counted(6, 1, &integer.to_le_bytes()),
            (_, _, Ok(float)) => counted(7, 1, &float.to_le_bytes()),
            _ if token.starts_with('"') => {
                [counted(2, token.len() - 2, token.trim_matches('"').as_bytes()), vec![20, 0]].concat()
            }
            _ => counted(1, token.len(), token.as_bytes()),
        });
    }
    bytes
}

fn mutate(random: &mut fastrand::Rng, tokens: &mut Vec<&str>) {
    let (place, other) = (random.usize(..tokens.len()), random.usize(..tokens.len()));
    let run = |start: usize, length: usize| start..tokens.len().min(start + length);
    match random.u8(..8) {
        0 => drop(tokens.drain(run(place, random.usize(1..4)))),
        1 => {
            let copy = tokens[run(other, random.usize(1..30))].to_vec();
            tokens.splice(place..place, copy);
        }
        2 => tokens.swap(place, other),
        3 => tokens[place] = tokens[other],
        _ => tokens[place] = NUMBERS[random.usize(..NUMBERS.len())],
    }
}

/// Returns how many files loaded, and the kinds of complaint about the rest. `try_load` checks each model's soundness.
fn fuzz(rounds: u32) -> (u32, HashSet<String>) {
    let (mut random, mut loaded, mut complaints) = (fastrand::Rng::with_seed(3), 0, HashSet::new());
    for _ in 0..rounds {
        let mut tokens: Vec<&str> = SEED.split_whitespace().collect();
        (0..random.u8(1..4)).for_each(|_| mutate(&mut random, &mut tokens));
        let plain = if random.bool() { text(&tokens) } else { binary(&tokens) };
        let [outcome, packed] =
            [&plain, &mszip(&plain, 200)].map(|bytes| try_load("fuzzed.x", bytes).map(|model| model.indices));
        assert_eq!(outcome.as_ref().ok(), packed.as_ref().ok(), "{}", tokens.join(" "));
        match outcome {
            Ok(_) => loaded += 1,
            Err(error) => {
                let message = error.to_string();
                let without_particulars = message.split('"').next().unwrap().replace(|c: char| c.is_ascii_digit(), "");
                complaints.insert(without_particulars);
            }
        }
    }
    (loaded, complaints)
}

#[test]
fn changed_tokens_give_a_sound_model_or_an_error_in_every_encoding() {
    let seed: Vec<&str> = SEED.split_whitespace().collect();
    for file in [text(&seed), binary(&seed)] {
        assert_eq!(try_load("seed.x", file).unwrap().indices.len() / 3, 6);
    }
    // If hardly any loaded, or all failed alike, the fuzzing would not be reaching far.
    let (loaded, complaints) = fuzz(1500);
    assert!(loaded > 150 && complaints.len() > 15, "{loaded} loaded; {complaints:#?}");
}

#[test]
#[ignore = "takes half a minute"]
fn many_more_changed_tokens() {
    assert!(fuzz(20_000).0 > 2000);
}

#[test]
#[ignore = "reads the reference files"]
fn real_files_with_changed_bytes_load_soundly_or_are_refused() {
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(3), [0; 2]);
    for name in read_json(&reference("meshes/x/expected.json")).as_object().unwrap().keys() {
        let original = std::fs::read(reference("meshes/x").join(name)).unwrap();
        for _ in 0..(3_000_000 / original.len()).clamp(2, 200) {
            let mut bytes = original.clone();
            for _ in 0..random.u8(1..5) {
                let byte = if random.bool() { random.u8(..) } else { original[random.usize(..original.len())] };
                bytes[random.usize(..original.len())] = byte;
            }
            outcomes[usize::from(try_load("fuzzed.x", bytes).is_ok())] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
