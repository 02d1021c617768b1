"""One result, shown as a page, in the terminal or as JSON. Students' text stays text in each."""
