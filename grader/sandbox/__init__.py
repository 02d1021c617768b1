"""Where student code runs: a confined child process from which only data comes back."""
