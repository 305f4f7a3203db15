"""Settings, root URLs, the web server and everything else that knows the whole app."""
