//! The integration tests, as one crate so that they link once.
mod flood;
mod sweep;
