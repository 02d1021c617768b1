"""What an author does with a course: start it, prove it sound, and release it to students."""
