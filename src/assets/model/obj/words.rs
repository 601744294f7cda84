//! The statements of OBJ and MTL files, word by word.

use std::fmt::Display;

use crate::assets::AssetError;
use crate::assets::model::text;

pub struct Words<'a> {
    whole: &'a [u8],
    pub rest: &'a [u8],
}

#[inline]
pub fn ends_word(rest: &[u8]) -> bool {
    matches!(rest, [] | [..=b' ' | b'#' | b'\\', ..])
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { whole: text, rest: text }
    }

    /// The keyword of the statement that starts here or on a later line.
    #[inline]
    pub fn keyword(&mut self) -> Option<&'a [u8]> {
        loop {
            match self.rest {
                [] => return None,
                [..=b' ', tail @ ..] => self.rest = tail,
                [b'#', ..] => self.rest = text::line_end(self.rest),
                _ => break,
            }
        }
        let keyword = self.word();
        self.rest = &self.rest[keyword.len()..];
        Some(keyword)
    }

    /// Moves to the statement's next word, if it has one.
    #[inline]
    pub fn has_more(&mut self) -> bool {
        loop {
            self.rest = match self.rest {
                [b'-'..=b'9', ..] => return true,
                [b' ' | b'\t', tail @ ..] => tail,
                [b'\\', b'\r', b'\n', tail @ ..] | [b'\\', b'\n' | b'\r', tail @ ..] => tail,
                [] | [..b' ' | b'#', ..] => return false,
                _ => return true,
            };
        }
    }

    /// Passes over what is left of the statement, and gives it.
    pub fn remainder(&mut self) -> &'a [u8] {
        let start = self.rest;
        self.rest = text::line_end(start);
        start[..start.len() - self.rest.len()].trim_ascii()
    }

    /// Reads numbers until the statement ends or `numbers` is full, and gives how many there were.
    #[inline]
    pub fn numbers(&mut self, fewest: usize, numbers: &mut [f32]) -> Result<usize, AssetError> {
        let mut count = 0;
        while count < numbers.len() && self.has_more() {
            match text::float(self.rest) {
                Some((number, rest)) if ends_word(rest) => (numbers[count], self.rest) = (number, rest),
                _ => return Err(self.expected("a number")),
            }
            count += 1;
        }
        if count < fewest {
            Err(self.error(format_args!("expected {fewest} numbers, found {count}")))
        } else {
            Ok(count)
        }
    }

    #[inline]
    fn word(&self) -> &'a [u8] {
        &self.rest[..self.rest.iter().position(|&byte| byte <= b' ').unwrap_or(self.rest.len())]
    }

    #[cold]
    pub fn expected(&self, what: &str) -> AssetError {
        self.error(format_args!("expected {what}, found {}", text::quote(self.word())))
    }

    pub fn error(&self, cause: impl Display) -> AssetError {
        text::error_at(self.whole, self.rest, cause)
    }
}
