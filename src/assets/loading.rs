//! What every reader shares: limits, progress, cancelling and errors.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use glam::UVec2;

/// Why a file cannot be shown. Whoever reports it adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AssetError {
    #[error("the file is missing")]
    Missing,
    /// It cannot be read, or is not what it should be.
    #[error("{0}")]
    Damaged(String),
    /// It is past a stated limit, which the text names.
    #[error("{0}")]
    TooLarge(String),
    #[error("loading was cancelled")]
    Cancelled,
}

impl AssetError {
    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// One load, as seen from both the thread that does it and the one that waits.
#[derive(Debug)]
pub struct Loading {
    max_picture_side: u32,
    thousandths_done: AtomicU32,
    cancelled: AtomicBool,
    files: Mutex<Vec<PathBuf>>,
}

impl Default for Loading {
    fn default() -> Self {
        Self::new(Self::MAX_PICTURE_SIDE)
    }
}

impl Loading {
    /// The limit where the graphics device sets no lower one.
    pub const MAX_PICTURE_SIDE: u32 = 16_384;
    pub const MAX_FILE_BYTES: u64 = 1 << 30;

    pub fn new(max_picture_side: u32) -> Self {
        Self {
            max_picture_side: max_picture_side.min(Self::MAX_PICTURE_SIDE),
            thousandths_done: AtomicU32::new(0),
            cancelled: AtomicBool::new(false),
            files: Mutex::default(),
        }
    }

    /// Reads a whole file, and notes that the asset depends on it even if that fails.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, AssetError> {
        self.depend_on(path);
        let describe = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => AssetError::Missing,
            _ => AssetError::damaged(error),
        };
        // Opening a pipe or a device could wait, or go on, for ever.
        let metadata = std::fs::metadata(path).map_err(describe)?;
        if !metadata.is_file() {
            return Err(AssetError::damaged("it is a folder, a pipe or a device, not a file"));
        }
        if metadata.len() > Self::MAX_FILE_BYTES {
            return Err(AssetError::TooLarge("the file is over the limit of 1 GiB".into()));
        }
        std::fs::read(path).map_err(describe)
    }

    pub fn depend_on(&self, path: &Path) {
        self.files.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).push(path.to_owned());
    }

    /// Every file that the load read or looked for.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).clone()
    }

    /// To be asked before any memory is spent on a picture.
    pub fn allow_picture(&self, size: UVec2) -> Result<(), AssetError> {
        let limit = self.max_picture_side;
        if size.min_element() == 0 {
            Err(AssetError::damaged("the picture has no pixels"))
        } else if size.max_element() > limit {
            let UVec2 { x, y } = size;
            Err(AssetError::TooLarge(format!("the picture is {x} x {y}, over the limit of {limit} pixels a side")))
        } else {
            Ok(())
        }
    }

    /// Reports progress from 0 to 1, and fails once the load is cancelled.
    pub fn advance(&self, fraction: f32) -> Result<(), AssetError> {
        self.thousandths_done.fetch_max((fraction * 1000.0) as u32, Ordering::Relaxed);
        if self.cancelled.load(Ordering::Relaxed) { Err(AssetError::Cancelled) } else { Ok(()) }
    }

    pub fn progress(&self) -> f32 {
        self.thousandths_done.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
