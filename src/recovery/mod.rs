//! Unsaved work, kept where a crash cannot reach it.
