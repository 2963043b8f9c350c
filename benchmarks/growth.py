"""time and memory when the output is about ten times as large"""

import numpy as np

from lecturelib import models
from lecturelib.geometry import curve, flatten, noise, patch, raycast, spline, terrain, tessellate
from lecturelib.geometry.camera import Camera

from .measuring import milliseconds, peak_bytes

CURVE, TEAPOT = models.classroom_curve(), models.teapot()
CAMERA = Camera([3, -9, 5], [0, 0, 1.5])


def long_spline(n):
    points = np.column_stack([np.arange(1000 * n), np.sin(np.arange(1000 * n))])
    return spline.catmull_rom(points).evaluate(np.linspace(1, 1000 * n - 2, 10**5 * n))


def landscape(n):
    side = np.arange(1 + round(64 * n**0.5))
    heights = 4 * noise.octaves(side[:, None] / 16, side / 16, count=3)
    return tessellate.adaptive(terrain.patches(heights), 0.1).triangles


JOBS = {
    "curve": lambda n: curve.evaluate(CURVE, np.linspace(0, 1, 10**6 * n)),
    "patch grid": lambda n: patch.grid(
        np.tile(TEAPOT, (n, 1, 1, 1)), *[np.linspace(0, 1, 256)] * 2
    ),
    "spline": long_spline,
    "flattening": lambda n: flatten.breakpoints(CURVE, 1e-4 / n**2),
    "teapot mesh": lambda n: tessellate.adaptive(TEAPOT, 0.003 / n).triangles,
    "terrain mesh": landscape,
    "ray casting": lambda n: raycast.hit_patches(TEAPOT, CAMERA.eye, CAMERA.rays(128 * n, 128)).s,
}


def main():
    for name, job in JOBS.items():
        pair = [lambda n=n, job=job: job(n) for n in (1, 10)]
        small, large = zip(
            [run().size for run in pair], milliseconds(*pair, rounds=2), map(peak_bytes, pair)
        )
        output, time, memory = np.divide(large, small)
        print(f"{name:13} output ×{output:.1f}  time ×{time:.1f}  memory ×{memory:.1f}")
