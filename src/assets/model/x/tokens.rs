//! What the text and binary encodings of `.x` have in common.

use std::fmt::Display;

use crate::assets::AssetError;
use crate::assets::model::{limits, text};

pub enum Token<'a> {
    Word(&'a [u8]),
    String(&'a [u8]),
    Open,
    Close,
    End,
}

/// What comes next inside an object.
pub enum Child<'a> {
    /// Its opening brace has been read. The name may be empty.
    Object {
        template: &'a [u8],
        name: Vec<u8>,
    },
    /// `{ Name }`, read to its end.
    Reference(Vec<u8>),
    Close,
    End,
}

/// Separators and GUIDs are passed over everywhere, since exporters agree on neither.
pub trait Tokens<'a> {
    /// The fewest bytes that a number takes.
    const NUMBER_BYTES: usize;

    fn token(&mut self) -> Result<Token<'a>, AssetError>;
    fn integer(&mut self) -> Result<u32, AssetError>;
    fn float(&mut self) -> Result<f32, AssetError>;
    fn bytes_left(&self) -> usize;
    /// An error that says where in the file it is.
    fn error(&self, cause: impl Display) -> AssetError;

    #[inline]
    fn floats<const N: usize>(&mut self) -> Result<[f32; N], AssetError> {
        let mut floats = [0.0; N];
        for float in &mut floats {
            *float = self.float()?;
        }
        Ok(floats)
    }

    /// The length of an array, which the rest of the file must have room for.
    fn count(&mut self, of: &str, numbers_each: usize) -> Result<usize, AssetError> {
        let count = self.integer()? as usize;
        if count.saturating_mul(numbers_each * Self::NUMBER_BYTES) > self.bytes_left() {
            return Err(self.error(format_args!("the file is too short for {count} {of}; it is cut off or garbled")));
        }
        Ok(count)
    }

    /// An index into an array of `count`.
    #[inline]
    fn index(&mut self, of: &str, count: usize) -> Result<u32, AssetError> {
        match self.integer()? {
            index if (index as usize) < count => Ok(index),
            index => Err(self.error(format_args!("there is no {of} {index}; the mesh has {count}"))),
        }
    }

    fn cut_off(&self) -> AssetError {
        self.error("the file is cut off")
    }

    fn child(&mut self) -> Result<Child<'a>, AssetError> {
        let (mut template, mut name, mut in_reference) = (None, Vec::new(), false);
        loop {
            match (self.token()?, template) {
                // Values that an exporter adds past the end of a template are of no use here.
                (Token::Word([b'0'..=b'9' | b'-' | b'+' | b'.', ..]), None) if !in_reference => {}
                (Token::Word(word), None) if !in_reference => template = Some(word),
                (Token::String(_), None) if !in_reference => {}
                (Token::Word(word) | Token::String(word), _) => {
                    name.extend((!name.is_empty()).then_some(b' '));
                    name.extend(word);
                }
                (Token::Open, Some(template)) => return Ok(Child::Object { template, name }),
                (Token::Open, None) if in_reference => return Err(self.error("a reference holds a brace")),
                (Token::Open, None) => in_reference = true,
                (Token::Close, None) => return Ok(if in_reference { Child::Reference(name) } else { Child::Close }),
                (Token::Close, Some(word)) => {
                    return Err(self.error(format_args!("{} is not followed by an opening brace", text::quote(word))));
                }
                (Token::End, None) if !in_reference => return Ok(Child::End),
                (Token::End, _) => return Err(self.cut_off()),
            }
        }
    }

    /// Passes over the rest of an object, with all that is in it.
    fn skip(&mut self) -> Result<(), AssetError> {
        let mut depth = 1;
        while depth > 0 {
            match self.token()? {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::End => return Err(self.cut_off()),
                Token::Word(_) | Token::String(_) => {}
            }
            limits::DEPTH.allow(depth)?;
        }
        Ok(())
    }
}
