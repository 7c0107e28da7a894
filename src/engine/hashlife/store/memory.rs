//! Takes large zeroed arrays straight from the system.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use memmap2::{MmapMut, MmapRaw};

/// # Safety
/// Any bytes that the type has held, and all zeros, must be a value of it, and it must need no
/// drop.
pub(in crate::engine) unsafe trait Zeroable {}

// SAFETY: they are integers.
unsafe impl Zeroable for [std::sync::atomic::AtomicU32; 4] {}

/// An array in memory that is mapped from the system. Unlike a `Vec` it asks for huge pages, which
/// spare random access most of its page-table walks, and its untouched parts take no memory.
pub(super) struct MappedArray<T> {
    /// The map is raw, because items are written through shared references, which a `&[u8]` would
    /// forbid.
    map: MmapRaw,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> MappedArray<T> {
    pub(super) fn zeroed(length: usize) -> io::Result<Self> {
        let array = Self {
            map: MmapMut::map_anon(Self::bytes(length))?.into(),
            length,
            items: PhantomData,
        };
        array.prefer_huge_pages();
        Ok(array)
    }

    /// Changes the length, and keeps the items that still fit.
    pub(super) fn resize(&mut self, length: usize) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        {
            // SAFETY: the map is anonymous, so any length is backed, and nothing borrows it.
            unsafe {
                self.map.remap(
                    Self::bytes(length),
                    memmap2::RemapOptions::new().may_move(true),
                )?
            };
            self.length = length;
            self.prefer_huge_pages();
        }
        #[cfg(not(target_os = "linux"))]
        {
            let mut resized = Self::zeroed(length)?;
            let kept = self.length.min(length);
            resized[..kept].swap_with_slice(&mut self[..kept]);
            *self = resized;
        }
        Ok(())
    }

    /// The system aligns a map to huge pages only if its length is a multiple of them.
    fn bytes(length: usize) -> usize {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = length * size_of::<T>();
        if bytes >= HUGE_PAGE / 2 {
            bytes.next_multiple_of(HUGE_PAGE)
        } else {
            bytes
        }
    }

    fn prefer_huge_pages(&self) {
        // This is only advice. Without huge pages everything works, a little slower.
        #[cfg(target_os = "linux")]
        let _ = self.map.advise(memmap2::Advice::HugePage);
    }
}

impl<T: Zeroable> Deref for MappedArray<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned and long enough, and `Zeroable` vouches for its bytes.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.length) }
    }
}

impl<T: Zeroable> DerefMut for MappedArray<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and the borrow is exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.length) }
    }
}
