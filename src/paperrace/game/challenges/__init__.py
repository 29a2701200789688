"""Driving alone for a result: the campaign, the daily, and challenges by link."""
