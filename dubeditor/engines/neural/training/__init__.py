"""Train the convolutional network on parallel text."""
