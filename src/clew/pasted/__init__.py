"""What every reader needs for text as people paste it: titles, tables, list markers and arrays.

These tools find the pieces. Each format says what a title or a cell looks like for it, and what to
do with them.
"""

Lines = list[tuple[int, str]]  # each line with its number, from 1
