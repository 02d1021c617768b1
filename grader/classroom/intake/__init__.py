"""From a folder or a download, and a roster, to whose attempt each file is."""
