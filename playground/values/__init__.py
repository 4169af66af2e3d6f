"""Kinds of value: how each is declared, checked, and spelled in a link."""
