//! A draw as source code for a programmer.
