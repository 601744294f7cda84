//! Progress and cancelling for decoders that offer neither.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use crate::assets::Loading;

/// A file's bytes, which report how far they have been read and fail once the load is cancelled.
pub struct Watched<'a> {
    bytes: Cursor<&'a [u8]>,
    loading: &'a Loading,
    progress_per_byte: f32,
}

impl<'a> Watched<'a> {
    pub fn buffered(bytes: &'a [u8], loading: &'a Loading, progress_at_end: f32) -> BufReader<Self> {
        let progress_per_byte = progress_at_end / bytes.len().max(1) as f32;
        BufReader::new(Self { bytes: Cursor::new(bytes), loading, progress_per_byte })
    }
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let done = self.bytes.position().min(self.bytes.get_ref().len() as u64);
        self.loading.advance(done as f32 * self.progress_per_byte).map_err(io::Error::other)?;
        self.bytes.read(buffer)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
