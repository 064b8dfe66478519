"""The document, its candidates and its undoable edits."""
