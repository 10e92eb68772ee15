"""The cards that are shown over the map: announcements and dilemmas."""
