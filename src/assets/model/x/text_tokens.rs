//! The text encoding of `.x`.

use std::fmt::Display;

use super::tokens::{Token, Tokens};
use crate::assets::AssetError;
use crate::assets::model::text;

pub struct TextTokens<'a> {
    whole: &'a [u8],
    rest: &'a [u8],
}

#[inline]
fn is_separator(byte: u8) -> bool {
    byte <= b' ' || byte == b',' || byte == b';'
}

#[inline]
fn ends_word(rest: &[u8]) -> bool {
    match rest {
        [byte, ..] if is_separator(*byte) => true,
        [] | [b'{' | b'}' | b'"' | b'<', ..] | [b'/', b'/', ..] => true,
        _ => false,
    }
}

impl<'a> TextTokens<'a> {
    /// `body` is the tail of `whole` that follows the header.
    pub fn new(whole: &'a [u8], body: &'a [u8]) -> Self {
        Self { whole, rest: body }
    }

    #[inline]
    fn pass_blanks(&mut self) {
        let mut rest = self.rest;
        loop {
            rest = match rest {
                [byte, tail @ ..] if is_separator(*byte) => tail,
                [b'#', ..] | [b'/', b'/', ..] => text::line_end(rest),
                [b'<', ..] => &rest[memchr::memchr(b'>', rest).map_or(rest.len(), |end| end + 1)..],
                _ => break,
            };
        }
        self.rest = rest;
    }

    fn word(&self) -> &'a [u8] {
        &self.rest[..(1..self.rest.len()).find(|&end| ends_word(&self.rest[end..])).unwrap_or(self.rest.len())]
    }

    #[inline]
    fn number<T>(&mut self, kind: &str, parse: impl Fn(&[u8]) -> Option<(T, &[u8])>) -> Result<T, AssetError> {
        self.pass_blanks();
        match parse(self.rest) {
            Some((number, rest)) if ends_word(rest) => {
                self.rest = rest;
                Ok(number)
            }
            _ => Err(self.expected(kind)),
        }
    }

    #[cold]
    fn expected(&self, kind: &str) -> AssetError {
        match self.word() {
            word if word.len() == self.rest.len() => self.cut_off(),
            word => self.error(format_args!("expected {kind}, found {}", text::quote(word))),
        }
    }
}

impl<'a> Tokens<'a> for TextTokens<'a> {
    const NUMBER_BYTES: usize = 2;

    fn token(&mut self) -> Result<Token<'a>, AssetError> {
        self.pass_blanks();
        let (token, length) = match self.rest {
            [] => (Token::End, 0),
            [b'{', ..] => (Token::Open, 1),
            [b'}', ..] => (Token::Close, 1),
            [b'"', tail @ ..] => {
                let end = memchr::memchr(b'"', tail).ok_or_else(|| self.error("a string has no closing quote"))?;
                (Token::String(&tail[..end]), end + 2)
            }
            _ => {
                let word = self.word();
                (Token::Word(word), word.len())
            }
        };
        self.rest = &self.rest[length..];
        Ok(token)
    }

    #[inline]
    fn integer(&mut self) -> Result<u32, AssetError> {
        self.number("a whole number", text::integer)
    }

    #[inline]
    fn float(&mut self) -> Result<f32, AssetError> {
        self.number("a number", text::float)
    }

    fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    fn error(&self, cause: impl Display) -> AssetError {
        text::error_at(self.whole, self.rest, cause)
    }
}
