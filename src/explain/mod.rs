//! Why a pixel is what it is, and why a sprite has a halo.
