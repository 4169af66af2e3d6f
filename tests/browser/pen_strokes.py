"""The ten digits as a person would draw them: strokes of (across, down), as shares of the pad.

They were written before they were first tried. Tune nothing on them, and do not mend them.
"""

import numpy as np


def arc(x, y, across, down, start, end):
    """Part of an ellipse. Degrees run anticlockwise from 3 o'clock."""
    angles = np.radians(np.linspace(start, end, 2 + abs(end - start) // 20))
    return [(x + across * np.cos(angle), y - down * np.sin(angle)) for angle in angles]


STROKES = {
    0: [arc(0.5, 0.5, 0.2, 0.33, 80, 450)],
    1: [[(0.52, 0.15), (0.51, 0.5), (0.49, 0.85)]],
    2: [[*arc(0.48, 0.34, 0.19, 0.17, 160, -35), (0.28, 0.82), (0.74, 0.81)]],
    3: [[*arc(0.47, 0.32, 0.19, 0.15, 150, -90), *arc(0.47, 0.65, 0.22, 0.18, 90, -150)]],
    4: [[(0.38, 0.16), (0.27, 0.57), (0.76, 0.56)], [(0.63, 0.2), (0.61, 0.86)]],
    5: [
        [(0.36, 0.17), (0.33, 0.48), *arc(0.47, 0.63, 0.22, 0.2, 125, -145)],
        [(0.36, 0.17), (0.72, 0.16)],
    ],
    6: [[*arc(0.64, 0.62, 0.33, 0.47, 95, 180), *arc(0.5, 0.66, 0.19, 0.18, 180, 530)]],
    7: [[(0.26, 0.2), (0.73, 0.19), (0.56, 0.52), (0.43, 0.86)]],
    8: [
        [
            *arc(0.5, 0.32, 0.16, 0.16, 40, 250),
            *arc(0.5, 0.67, 0.19, 0.18, 65, -245),
            *arc(0.5, 0.32, 0.16, 0.16, -70, 40),
        ]
    ],
    9: [[*arc(0.48, 0.34, 0.18, 0.17, 20, 380), (0.66, 0.55), (0.61, 0.86)]],
}
