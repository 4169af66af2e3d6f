"""Controls as data, which any host can draw. Start with `controls` in layout.py."""
