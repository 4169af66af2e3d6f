"""Widgets and helpers that every page shares."""
