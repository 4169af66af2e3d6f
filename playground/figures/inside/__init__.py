"""The figures of the panels that take the surface's place. The player adds their moving parts."""

FRAMED = {"showgrid": False, "showline": True, "mirror": True, "ticks": "outside", "nticks": 7}
MARGINS = (52, 10, 6, 44)
