from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        """Set up Celery, and the receivers of its signals, in every process that loads Django."""
        settings.TIME_ZONE = settings.SITE_TIME_ZONE
        for module in ("celery", "ops.monitoring.task_times", "ops.server.warm_up"):
            import_module(f"config.{module}")
