"""A page to play on. `static` has its player, which the workbench uses too."""
