//! Choosing a blend: the gallery, named presets, and matching a mock-up.
