"""From files to a script, and further files into a project."""
