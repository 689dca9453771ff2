"""What a kind of puzzle offers a page, whether of paper or to play on; and how pages look."""
