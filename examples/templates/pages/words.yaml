# Only the lines that differ from quizgen's own.
student: Matriculation number
mark: "{marks} point"
marks: "{marks} points"
