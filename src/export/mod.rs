//! Animations, sheets and collected folders.
