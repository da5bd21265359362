"""Running the service: the web server, and the workers that `samedeal serve` embeds in it."""
