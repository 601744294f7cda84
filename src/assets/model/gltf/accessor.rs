//! Typed arrays in glTF buffers.

use std::borrow::Cow;

use glam::Vec4;
use gltf::json::accessor::ComponentType;
use gltf::json::{Accessor, Index, buffer};

use super::document::{Document, known, size};
use super::within;
use crate::assets::AssetError;
use crate::assets::model::limits;

/// An accessor that is known to lie within its buffer.
pub struct Array<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    component: ComponentType,
    normalized: bool,
    /// The components of each element.
    width: usize,
    pub count: usize,
}

impl<'a> Array<'a> {
    /// `spent` adds up the bytes of sparse accessors, which a small file can make very many of.
    pub fn open(document: &'a Document, index: Index<Accessor>, spent: &mut usize) -> Result<Self, AssetError> {
        Self::of(document, document.get("accessor", index)?, spent)
            .map_err(|error| within(format_args!("accessor {index}"), error))
    }

    fn of(document: &'a Document, accessor: &Accessor, spent: &mut usize) -> Result<Self, AssetError> {
        let component = known("component type", accessor.component_type)?.0;
        let width = known("type", accessor.type_)?.multiplicity();
        let (count, element) = (size(accessor.count.0), component.size() * width);
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let stored = accessor.buffer_view.map(|view| elements(document, view, offset, count, element)).transpose()?;
        let array = |bytes, stride| Self { bytes, stride, component, normalized: accessor.normalized, width, count };
        if let (Some((bytes, stride)), None) = (stored, &accessor.sparse) {
            return Ok(array(bytes.into(), stride));
        }

        *spent = spent.saturating_add(count.saturating_mul(element));
        limits::UNPACKED_MIB.allow_bytes(*spent)?;
        let mut dense = vec![0; count * element];
        if let Some((bytes, stride)) = stored {
            dense
                .chunks_mut(element)
                .zip(bytes.chunks(stride))
                .for_each(|(to, from)| to.copy_from_slice(&from[..element]));
        }
        if let Some(sparse) = &accessor.sparse {
            let (changes, places, values) = (size(sparse.count.0), &sparse.indices, &sparse.values);
            if changes > count {
                return Err(AssetError::damaged("it has more sparse values than elements"));
            }
            let place_bytes = known("sparse index type", places.component_type)?.0.size();
            let (places, place_stride) =
                elements(document, places.buffer_view, places.byte_offset.0, changes, place_bytes)?;
            let (values, value_stride) =
                elements(document, values.buffer_view, values.byte_offset.0, changes, element)?;
            for (place, value) in places.chunks(place_stride).zip(values.chunks(value_stride)) {
                let place = unsigned(&place[..place_bytes]) as usize;
                let out_of_range = || AssetError::damaged(format!("its sparse index {place} is out of range"));
                dense.chunks_mut(element).nth(place).ok_or_else(out_of_range)?.copy_from_slice(&value[..element]);
            }
        }
        Ok(array(dense.into(), element))
    }

    /// The first `N` components of an element, then zeros, and one for a missing alpha.
    #[inline]
    pub fn vector<const N: usize>(&self, element: usize) -> Vec4 {
        let bytes = &self.bytes[element * self.stride..];
        let mut vector = [0.0, 0.0, 0.0, 1.0];
        if self.component == ComponentType::F32 && self.width >= N {
            let floats = bytes[..N * 4].as_chunks().0;
            vector.iter_mut().zip(floats).for_each(|(value, bytes)| *value = f32::from_le_bytes(*bytes));
        } else {
            let components = bytes.chunks(self.component.size()).take(self.width.min(N));
            vector.iter_mut().zip(components).for_each(|(value, bytes)| *value = self.real(unsigned(bytes)));
        }
        vector.into()
    }

    fn real(&self, bits: u32) -> f32 {
        let (value, full) = match self.component {
            ComponentType::F32 => return f32::from_bits(bits),
            ComponentType::I8 => (f32::from(bits as i8), 127.0),
            ComponentType::U8 => (bits as f32, 255.0),
            ComponentType::I16 => (f32::from(bits as i16), 32_767.0),
            ComponentType::U16 => (bits as f32, 65_535.0),
            ComponentType::U32 => (bits as f32, u32::MAX as f32),
        };
        if self.normalized { (value / full).max(-1.0) } else { value }
    }

    /// Whole numbers are fractions in a colour, even where the exporter forgot to say so.
    pub fn into_fractions(self) -> Self {
        Self { normalized: true, ..self }
    }

    pub fn indices(&self) -> Result<Vec<u32>, AssetError> {
        let elements = self.bytes.chunks(self.stride);
        match (self.component, self.width) {
            (ComponentType::U8, 1) => Ok(elements.map(|bytes| unsigned(&bytes[..1])).collect()),
            (ComponentType::U16, 1) => Ok(elements.map(|bytes| unsigned(&bytes[..2])).collect()),
            (ComponentType::U32, 1) => Ok(elements.map(|bytes| unsigned(&bytes[..4])).collect()),
            _ => Err(AssetError::damaged("its indices are not unsigned whole numbers")),
        }
    }
}

/// Exactly the bytes from the first of `count` elements to the last, and the stride between them.
fn elements<'a>(
    document: &'a Document,
    view: Index<buffer::View>,
    offset: u64,
    count: usize,
    element: usize,
) -> Result<(&'a [u8], usize), AssetError> {
    let (bytes, stride) = document.view(view)?;
    let stride = stride.unwrap_or(element);
    if stride < element {
        return Err(AssetError::damaged(format!("its elements of {element} bytes are only {stride} bytes apart")));
    }
    let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(element));
    match bytes.get(size(offset)..).and_then(|tail| tail.get(..length)) {
        Some(bytes) => Ok((bytes, stride)),
        None => Err(AssetError::damaged(format!("its {count} elements run past the end of buffer view {view}"))),
    }
}

/// A little-endian number of up to four bytes.
#[inline]
fn unsigned(bytes: &[u8]) -> u32 {
    let mut word = [0; 4];
    word[..bytes.len()].copy_from_slice(bytes);
    u32::from_le_bytes(word)
}
