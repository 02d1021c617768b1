"""What people read: students' pages, the class report and grades.csv."""
