"""What only a server has: a socket, a database file, worker processes, and cookies to trust."""
