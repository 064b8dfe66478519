"""The dialogs that show how a file is read before it is taken in."""
