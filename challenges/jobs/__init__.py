"""The work list that Celery workers serve."""
