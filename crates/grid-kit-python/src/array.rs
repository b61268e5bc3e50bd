//! NumPy's arrays, borrowed as bytes, and vectors handed over as arrays.

use std::fmt::Display;

use numpy::ndarray::ArrayD;
use numpy::prelude::*;
use numpy::{Element, PyArrayDescr, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// A contiguous array of booleans, integers or floats, which can be read without the GIL.
///
/// Its items stay bytes until they are read, since they may be unaligned, in the other byte order, or booleans that
/// are neither 0 nor 1.
pub(crate) struct Array<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) shape: Vec<usize>,
    /// Its first axis varies fastest, and it is not also in C order.
    pub(crate) is_fortran: bool,
    pub(crate) kind: Kind,
    /// 1, 2, 4 or 8.
    pub(crate) item_size: usize,
    /// Its items are not in this machine's byte order.
    pub(crate) is_swapped: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
}

impl Kind {
    pub(crate) fn of(dtype: &Bound<'_, PyArrayDescr>) -> Option<Self> {
        match (dtype.kind(), dtype.itemsize()) {
            (b'b', 1) => Some(Self::Bool),
            (b'i', 1 | 2 | 4 | 8) => Some(Self::Signed),
            (b'u', 1 | 2 | 4 | 8) => Some(Self::Unsigned),
            (b'f', 2 | 4 | 8) => Some(Self::Float),
            _ => None,
        }
    }
}

impl<'a> Array<'a> {
    #[expect(unsafe_code, reason = "rust-numpy lends only aligned items of one known type")]
    pub(crate) fn new(array: &'a Bound<'_, PyUntypedArray>) -> PyResult<Self> {
        let dtype = array.dtype();
        let item_size = dtype.itemsize();
        let Some(kind) = Kind::of(&dtype) else {
            return Err(PyTypeError::new_err(format!("cannot read an array of {dtype}")));
        };
        if !array.is_contiguous() {
            return Err(PyValueError::new_err("expected a contiguous array"));
        }
        let bytes = match array.len() * item_size {
            0 => &[],
            // SAFETY: a contiguous array holds so many bytes at `data`, and NumPy keeps them there while it is
            // referred to. As with NumPy's own functions, the caller must not write to it from another thread.
            len => unsafe {
                std::slice::from_raw_parts((*array.as_array_ptr()).fields.data.cast(), len)
            },
        };
        let (is_fortran, is_swapped) =
            (!array.is_c_contiguous(), dtype.is_native_byteorder() == Some(false));
        Ok(Self { bytes, shape: array.shape().to_vec(), is_fortran, kind, item_size, is_swapped })
    }
}

/// An array in C order that takes over the memory of `cells`.
pub(crate) fn hand_over<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    cells: Vec<T>,
) -> PyResult<Bound<'py, PyAny>> {
    Ok(ArrayD::from_shape_vec(shape, cells).map_err(refusal)?.into_pyarray(py).into_any())
}

/// A library's error as a `ValueError`.
pub(crate) fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The same, with the name of the argument that caused it.
pub(crate) fn refusal_of<E: Display>(argument: &str) -> impl Fn(E) -> PyErr {
    move |error| refusal(format_args!("{argument}: {error}"))
}
