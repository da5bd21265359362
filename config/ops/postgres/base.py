"""Django's backend, with a pool that recovers from a restart of the server in one step."""

import select
from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """When the server has hung up on one pooled connection, replace all the dead ones.

        CONN_HEALTH_CHECKS would find them one at a time, with a growing pause after each, and
        refuse requests for many seconds after the database is back.
        """
        connection = super().get_new_connection(conn_params)
        if self.pool is None or _is_quiet(connection):
            return connection
        connection.close()
        self.pool.putconn(connection)
        self.pool.check()
        return super().get_new_connection(conn_params)


def _is_quiet(connection: Any) -> bool:
    """An idle connection has something to read only if it is ending. This costs no round trip."""
    socket = select.poll()
    socket.register(connection.fileno(), select.POLLIN)
    return not socket.poll(0)
