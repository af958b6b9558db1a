"""Twelve models can be told apart, with any colour vision and on either background."""

from itertools import combinations

import numpy as np
import pytest

from metrics.charts import theme

# Machado, Oliveira and Fernandes (2009), at full severity.
VISIONS = {
    "typical": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
TO_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])


def light_of(colour):
    values = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize(("vision", "least"), [("typical", 13), ("protan", 8), ("deutan", 7), ("tritan", 4)])
def test_twelve_colours_lie_apart(vision, least):
    lights = [np.clip(VISIONS[vision] @ light_of(theme.colour(position)), 0, 1) for position in range(12)]
    seen = [100 * TO_OKLAB @ np.cbrt(TO_CONES @ light) for light in lights]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > least


@pytest.mark.parametrize("background", ["#FFFFFF", "#11161D"])
def test_every_colour_shows_on_the_page(background):
    for colour in theme.PALETTE:
        darker, lighter = sorted(light_of(one) @ [0.2126, 0.7152, 0.0722] + 0.05 for one in (colour, background))
        assert lighter / darker >= 2


@pytest.mark.parametrize("cue", [theme.dash, theme.symbol])
def test_models_that_share_a_colour_differ_in_another_way(cue):
    assert len({(theme.colour(position), cue(position)) for position in range(84)}) == 84
