//! The binary encoding of `.x`: 16-bit tokens, with numbers in lists that pay no heed to where a field ends.

use std::fmt::Display;

use super::HEADER_BYTES;
use super::tokens::{Token, Tokens};
use crate::assets::AssetError;

const NAME: u16 = 1;
const STRING: u16 = 2;
const INTEGER: u16 = 3;
const GUID: u16 = 5;
const INTEGER_LIST: u16 = 6;
const FLOAT_LIST: u16 = 7;
const OPEN_BRACE: u16 = 10;
const CLOSE_BRACE: u16 = 11;
const TEMPLATE: u16 = 31;

pub struct BinaryTokens<'a> {
    length: usize,
    /// What follows the current list.
    rest: &'a [u8],
    /// What is left of the current list. At most one of the two is not empty.
    integers: &'a [u8],
    floats: &'a [u8],
    float_bytes: usize,
}

impl<'a> BinaryTokens<'a> {
    pub fn new(body: &'a [u8], float_bytes: usize) -> Self {
        Self { length: body.len(), rest: body, integers: &[], floats: &[], float_bytes }
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], AssetError> {
        self.rest.split_off(..length).ok_or_else(|| self.cut_off())
    }

    fn take_array<const N: usize>(&mut self) -> Result<[u8; N], AssetError> {
        take_front(&mut self.rest).ok_or_else(|| self.cut_off())
    }

    /// A count, and that many items.
    fn take_counted(&mut self, item_bytes: usize) -> Result<&'a [u8], AssetError> {
        let count = u32::from_le_bytes(self.take_array()?) as usize;
        self.take(count.saturating_mul(item_bytes))
    }

    /// Reads one token of the file. Numbers become the current list.
    fn step(&mut self) -> Result<Option<Token<'a>>, AssetError> {
        (self.integers, self.floats) = (&[], &[]);
        if self.rest.is_empty() {
            return Ok(Some(Token::End));
        }
        match u16::from_le_bytes(self.take_array()?) {
            NAME => return Ok(Some(Token::Word(self.take_counted(1)?))),
            STRING => return Ok(Some(Token::String(self.take_counted(1)?))),
            OPEN_BRACE => return Ok(Some(Token::Open)),
            CLOSE_BRACE => return Ok(Some(Token::Close)),
            TEMPLATE => return Ok(Some(Token::Word(b"template"))),
            INTEGER => self.integers = self.take(4)?,
            INTEGER_LIST => self.integers = self.take_counted(4)?,
            FLOAT_LIST => self.floats = self.take_counted(self.float_bytes)?,
            GUID => self.rest = self.rest.get(16..).ok_or_else(|| self.cut_off())?,
            // Padding, punctuation, and the type names inside templates.
            0 | 12..=20 | 40..=52 => {}
            unknown => return Err(self.error(format_args!("{unknown} is not a token; the file is garbled"))),
        }
        Ok(None)
    }

    /// Moves on to the next list, which the caller needs because the current one is used up or of the other kind.
    #[cold]
    fn next_list(&mut self, expected: &str) -> Result<(), AssetError> {
        let used_up = self.integers.is_empty() && self.floats.is_empty();
        match used_up.then(|| self.step()).transpose()? {
            Some(None) => Ok(()),
            Some(Some(Token::End)) => Err(self.cut_off()),
            _ => Err(self.error(format_args!("expected {expected}"))),
        }
    }
}

#[inline]
fn take_front<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (front, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*front)
}

impl<'a> Tokens<'a> for BinaryTokens<'a> {
    const NUMBER_BYTES: usize = 4;

    fn token(&mut self) -> Result<Token<'a>, AssetError> {
        loop {
            if let Some(token) = self.step()? {
                return Ok(token);
            }
        }
    }

    #[inline]
    fn integer(&mut self) -> Result<u32, AssetError> {
        loop {
            match take_front(&mut self.integers) {
                Some(bytes) => return Ok(u32::from_le_bytes(bytes)),
                None => self.next_list("a whole number")?,
            }
        }
    }

    #[inline]
    fn float(&mut self) -> Result<f32, AssetError> {
        loop {
            let float = match self.float_bytes {
                4 => take_front(&mut self.floats).map(f32::from_le_bytes),
                _ => take_front(&mut self.floats).map(|bytes| f64::from_le_bytes(bytes) as f32),
            };
            match float {
                Some(float) => return Ok(float),
                None => self.next_list("a real number")?,
            }
        }
    }

    fn bytes_left(&self) -> usize {
        self.rest.len() + self.integers.len() + self.floats.len()
    }

    #[cold]
    fn error(&self, cause: impl Display) -> AssetError {
        AssetError::damaged(format!("byte {}: {cause}", HEADER_BYTES + self.length - self.bytes_left()))
    }
}
