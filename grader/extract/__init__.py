"""From a student's files to the program that an exercise needs. Nothing here runs their code."""
