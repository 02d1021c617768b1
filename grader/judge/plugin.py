"""The fixtures and the marker that authors' suites use."""
