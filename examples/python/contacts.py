"""Finds the contacts of four circles from Python, with nothing but ctypes.

    LD_LIBRARY_PATH=build/src python3 examples/python/contacts.py
"""

import ctypes
import sys
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char_p, c_float, c_size_t, c_uint32, c_void_p

Floats = POINTER(c_float)
Indices = POINTER(c_uint32)


class Bodies(ctypes.Structure):
    """swath_bodies. The columns that this program leaves NULL need no names."""

    _fields_ = [
        ("struct_size", c_size_t),
        ("stride", c_size_t),
        *((name, Floats) for name in "x y z angle qx qy qz qw radius".split()),
        ("other_columns", c_void_p * 13),
    ]


class Contacts(ctypes.Structure):
    """The start of swath_contacts, which the library owns."""

    _fields_ = [
        ("count", c_size_t),
        ("a", Indices),
        ("b", Indices),
        *((name, Floats) for name in "normal_x normal_y normal_z depth".split()),
    ]


LIBRARY_NAMES = {"win32": "libswath.dll", "darwin": "libswath.1.dylib"}
swath = ctypes.CDLL(LIBRARY_NAMES.get(sys.platform, "libswath.so.1"))
swath.swath_add_bodies.argtypes = [c_void_p, c_size_t, POINTER(Bodies), c_void_p]
swath.swath_get_contacts.restype = POINTER(Contacts)
swath.swath_last_error.restype = c_char_p
swath.swath_destroy.restype = None


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(swath.swath_last_error().decode())


def column(values: Sequence[float]) -> "ctypes.Array[c_float]":
    return (c_float * len(values))(*values)


def find_contacts(circles: Sequence[tuple[float, float, float]]) -> list[tuple[int, int, float]]:
    """Takes (x, y, radius) for each circle, and gives (a, b, depth) for each pair that touches."""
    x, y, radius = (column([circle[i] for circle in circles]) for i in range(3))
    bodies = Bodies(struct_size=ctypes.sizeof(Bodies), x=x, y=y, radius=radius)
    world = c_void_p()
    check(swath.swath_create(None, byref(world)))
    try:
        check(swath.swath_add_bodies(world, len(circles), byref(bodies), None))
        check(swath.swath_detect(world))
        found = swath.swath_get_contacts(world).contents
        return sorted((found.a[i], found.b[i], found.depth[i]) for i in range(found.count))
    finally:
        swath.swath_destroy(world)


if __name__ == "__main__":
    for a, b, depth in find_contacts([(0, 0, 1), (1.5, 0, 1), (9, 0, 1), (9, 2.75, 2)]):
        print(f"{a} and {b} overlap by {depth:.2f}")
