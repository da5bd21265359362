"""The adapter, under the name that the settings give it."""

from accounts.pages.adapter import Adapter

__all__ = ["Adapter"]
