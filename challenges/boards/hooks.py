from accounts import hooks
from challenges.boards import index

hooks.status_changed.register(index.reindex)
