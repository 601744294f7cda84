//! What the text formats share.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding};

use crate::assets::AssetError;

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass untouched.
pub fn without_bom(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0) {
        None => bytes.into(),
        Some(Cow::Borrowed(text)) => text.as_bytes().into(),
        Some(Cow::Owned(text)) => text.into_bytes().into(),
    }
}

/// `.x` and OBJ state no encoding: a name is UTF-8 if it can be, and else CP949.
pub fn name(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| EUC_KR.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// A piece of a file in quotes, made short and printable for a message.
pub fn quote(bytes: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 120;
    let text = name(bytes.as_ref());
    let mut shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    format!("\"{shown}\"")
}

/// An error on the line where `rest`, a tail of `text`, begins.
#[cold]
pub fn error_at(text: &[u8], rest: &[u8], cause: impl std::fmt::Display) -> AssetError {
    let before = &text[..text.len() - rest.len()];
    let breaks = memchr::memchr2_iter(b'\n', b'\r', before).filter(|&at| !text[at..].starts_with(b"\r\n")).count();
    AssetError::damaged(format!("line {}: {cause}", breaks + 1))
}

/// What is left once the current line is over, starting with its line break.
pub fn line_end(rest: &[u8]) -> &[u8] {
    &rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..]
}

/// Takes a whole number from the front.
#[inline]
pub fn integer(text: &[u8]) -> Option<(u32, &[u8])> {
    let (mut value, mut rest) = (0_u64, text);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        rest = tail;
    }
    // Nineteen digits cannot have wrapped round.
    (1..=19).contains(&(text.len() - rest.len())).then_some((u32::try_from(value).ok()?, rest))
}

/// Takes a real number from the front.
#[inline]
pub fn float(text: &[u8]) -> Option<(f32, &[u8])> {
    let (value, length) = fast_float2::parse_partial::<f32, _>(text).ok()?;
    Some(match &text[length..] {
        // Microsoft's C library prints `-1.#IND00` and `-nan(ind)`, mostly for the normals of flat triangles.
        [b'#' | b'(', tail @ ..] if text[length - 1] == b'.' || value.is_nan() => {
            let word = tail.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b')').count();
            (f32::NAN, &tail[word..])
        }
        rest => (value, rest),
    })
}
