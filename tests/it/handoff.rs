//! Tests of handoff.
