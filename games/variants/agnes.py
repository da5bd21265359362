from games.agnes.rules import AgnesSorel

__all__ = ["AgnesSorel"]
