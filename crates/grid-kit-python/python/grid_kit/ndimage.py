"""Stands in for these functions of `scipy.ndimage`, on arrays of up to three dimensions."""

from ._distances import distance_transform_edt
from ._label_images import find_objects
from ._labelling import label
from ._morphology import (
    binary_closing,
    binary_dilation,
    binary_erosion,
    binary_fill_holes,
    binary_opening,
)
from ._structures import generate_binary_structure

__all__ = [
    "binary_closing",
    "binary_dilation",
    "binary_erosion",
    "binary_fill_holes",
    "binary_opening",
    "distance_transform_edt",
    "find_objects",
    "generate_binary_structure",
    "label",
]
