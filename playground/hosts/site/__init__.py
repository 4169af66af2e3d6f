"""The static site as a host: the same Python, run by Pyodide in each visitor's browser."""
