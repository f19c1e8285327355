//! The choice of instructions at run time, so that one binary suits every processor.

use multiversion::multiversion;

/// Runs `work` compiled for the best instruction set at hand. Only what is inlined into it gains, so the closure and
/// the hot functions under it are marked `#[inline(always)]`.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt",
    "aarch64+neon"
))]
pub fn natively<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}

/// Starts loading `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it only hints at a valid address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
