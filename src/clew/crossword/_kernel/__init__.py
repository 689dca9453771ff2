"""The compiled filler: `layout` has its data, `search` its main loop."""
