"""What a translator does to lines beyond picking and typing."""
