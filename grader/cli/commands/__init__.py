"""One module for each subcommand of `grade`, which it offers as `command`."""
