"""What is particular to an arrowword: where its clues stand, and whether they fit there."""
