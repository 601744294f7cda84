//! MSZIP: blocks of deflate data, each of which may refer back into the one before.

use std::io::Read;

use flate2::bufread::DeflateDecoder;

use crate::assets::model::limits;
use crate::assets::{AssetError, Loading};

const WINDOW_BYTES: usize = 32 << 10;

/// `packed` is what follows the file's header.
pub fn unpack(packed: &[u8], loading: &Loading) -> Result<Vec<u8>, AssetError> {
    let blocks = blocks(packed)?;
    let total = blocks.iter().map(|(size, _)| size).sum();
    limits::UNPACKED_MIB.allow_bytes(total)?;

    let mut unpacked = Vec::new();
    let (mut primer, mut block) = (Vec::new(), Vec::new());
    for (number, (size, deflated)) in blocks.into_iter().enumerate() {
        loading.advance(0.0)?;
        // A stored block in front fills the decoder's window, whichever back end flate2 was built with.
        let window = &unpacked[unpacked.len().saturating_sub(WINDOW_BYTES)..];
        let length = window.len() as u16;
        primer.clear();
        primer.push(0);
        primer.extend([length, !length].map(u16::to_le_bytes).as_flattened());
        primer.extend_from_slice(window);

        let expected = window.len() + size;
        block.clear();
        let mut decoder = DeflateDecoder::new(primer.as_slice().chain(deflated)).take(expected as u64);
        if decoder.read_to_end(&mut block).ok() != Some(expected) {
            return Err(AssetError::damaged(format!("compressed block {} is garbled", number + 1)));
        }
        unpacked.extend_from_slice(&block[expected - size..]);
    }
    Ok(unpacked)
}

/// Each block's size once unpacked, and its deflate data.
fn blocks(packed: &[u8]) -> Result<Vec<(usize, &[u8])>, AssetError> {
    let cut_off = || AssetError::damaged("the compressed data is cut off");
    let (stated_total, mut rest) = packed.split_first_chunk().ok_or_else(cut_off)?;
    // Exporters differ on whether this counts the header.
    let mut missing = (u32::from_le_bytes(*stated_total) as usize).saturating_sub(super::HEADER_BYTES);
    let mut blocks = Vec::new();
    while missing > 0 || rest.get(4..6) == Some(b"CK") {
        let (&[a, b, c, d], tail) = rest.split_first_chunk().ok_or_else(cut_off)?;
        let [size, packed_size] = [[a, b], [c, d]].map(|bytes| usize::from(u16::from_le_bytes(bytes)));
        let (block, tail) = tail.split_at_checked(packed_size).ok_or_else(cut_off)?;
        let garbled = || AssetError::damaged(format!("compressed block {} has no MSZIP signature", blocks.len() + 1));
        blocks.push((size, block.strip_prefix(b"CK").ok_or_else(garbled)?));
        limits::PACKED_BLOCKS.allow(blocks.len())?;
        (rest, missing) = (tail, missing.saturating_sub(size));
    }
    Ok(blocks)
}
