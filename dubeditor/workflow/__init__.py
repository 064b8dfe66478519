"""Open, translate and export: what both the window and the command line call."""
