"""The shapes of what the API gives. None of them holds a contact detail or a hidden name."""
