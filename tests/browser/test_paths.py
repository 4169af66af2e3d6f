"""Lines lose the points that nobody could see, and no others."""

import numpy as np

from playground.hosts.server.assets import edition


def test_a_simplified_line_keeps_its_spikes_and_stays_within_the_tolerance(blank):
    xs = np.arange(400.0)
    ys = 200 * np.exp(-xs / 40)
    ys[250] += 1
    kept = blank.evaluate(
        "async ([url, xs, ys]) => (await import(url)).corners(xs, ys, 0.15)",
        [f"/player/{edition()}/path.js", xs.tolist(), ys.tolist()],
    )
    assert {0, 250, 399} <= set(kept)
    assert len(kept) < 40
    steepness = np.hypot(1, np.gradient(200 * np.exp(-xs / 40)))
    assert (np.abs(np.interp(xs, xs[kept], ys[kept]) - ys) / steepness).max() < 0.17
