"""The trusted side: runs an exercise's suites against a student's child process."""
