//! DirectX `.x` files: text or binary, and either of them compressed.

mod binary_tokens;
mod declaration;
mod frames;
mod geometry;
mod mszip;
mod text_tokens;
mod tokens;

use binary_tokens::BinaryTokens;
use frames::Parser;
use text_tokens::TextTokens;

use super::contents::Contents;
use super::text;
use crate::assets::{AssetError, Loading};

/// `xof `, the version, the encoding and the size of a float: four bytes each.
const HEADER_BYTES: usize = 16;

pub fn read(bytes: &[u8], loading: &Loading) -> Result<Contents, AssetError> {
    let bytes = text::without_bom(bytes);
    let start = bytes.trim_ascii_start();
    let Some((header, body)) = start.split_at_checked(HEADER_BYTES).filter(|_| start.starts_with(b"xof")) else {
        return Err(AssetError::damaged("it does not start with a DirectX header such as \"xof 0303txt 0032\""));
    };
    let float_bytes = match &header[12..] {
        b"0032" => 4,
        b"0064" => 8,
        size => return Err(AssetError::damaged(format!("the header's float size {} is unknown", text::quote(size)))),
    };
    match header[8..12].to_ascii_lowercase().trim_ascii_end() {
        b"txt" => Parser::read(TextTokens::new(&bytes, body), loading),
        b"bin" => Parser::read(BinaryTokens::new(body, float_bytes), loading),
        b"tzip" => {
            let text = mszip::unpack(body, loading)?;
            Parser::read(TextTokens::new(&text, &text), loading)
        }
        b"bzip" => Parser::read(BinaryTokens::new(&mszip::unpack(body, loading)?, float_bytes), loading),
        other => Err(AssetError::damaged(format!("the header's encoding {} is unknown", text::quote(other)))),
    }
}
