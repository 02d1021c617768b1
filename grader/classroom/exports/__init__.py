"""What goes back to other systems."""
