"""The status sentence: why a run stopped, what is going wrong, and how to cure it."""
