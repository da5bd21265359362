"""Running the service: its server, its backups and its monitoring."""
