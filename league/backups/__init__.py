"""Backups of a whole install, and an owner's copy of one league."""
