"""A whole class: from the download of its work to the marks that go back."""
