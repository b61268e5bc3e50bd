"""Stands in for these functions of `skimage.measure`."""

from ._label_images import label
from ._table import regionprops_table

__all__ = ["label", "regionprops_table"]
