"""Declares every message between the player and Python, and checks those that arrive.

`make protocol` writes these declarations to static/protocol.d.ts, for the JavaScript side.
"""
