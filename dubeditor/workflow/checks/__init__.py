"""What is still wrong with an episode. The window and `dubeditor check` both ask here."""
