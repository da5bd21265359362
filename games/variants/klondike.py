from games.klondike.rules import Klondike

__all__ = ["Klondike"]
