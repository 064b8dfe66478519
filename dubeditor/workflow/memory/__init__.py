"""The translation memory that the episodes of a show share."""
