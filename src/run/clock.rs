//! The clock. That of the standard library traps on `wasm32-unknown-unknown`.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod source {
    pub(crate) use std::time::Instant;

    pub(crate) const IS_RUNNING: bool = true;
}

#[cfg(all(target_family = "wasm", target_os = "unknown", feature = "wasm-bindgen"))]
mod source {
    pub(crate) use web_time::Instant;

    pub(crate) const IS_RUNNING: bool = true;
}

/// To ask the host for the time would tie every module to `wasm-bindgen`, which many game engines and
/// plug-in hosts do not use. So the clock stands still, and a time limit does not compile.
#[cfg(all(target_family = "wasm", target_os = "unknown", not(feature = "wasm-bindgen")))]
mod source {
    use std::time::Duration;

    pub(crate) const IS_RUNNING: bool = false;

    /// A time after the moment at which the clock stands.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Instant(Duration);

    impl Instant {
        pub(crate) fn now() -> Self {
            Self(Duration::ZERO)
        }

        pub(crate) fn elapsed(&self) -> Duration {
            Duration::ZERO
        }

        pub(crate) fn checked_add(&self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }
    }

    impl std::ops::Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}

pub(crate) use source::{IS_RUNNING, Instant};
