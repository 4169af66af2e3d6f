"""The formats of workbook, each read into the same rows of values."""
