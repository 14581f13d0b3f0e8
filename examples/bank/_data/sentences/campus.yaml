# Added to quizgen's own sentences. A file named everyday.yaml would replace them.
version: 1
words:
  SUBJECT: [physics, history, algebra, biology]
  ROOM: [library, lab, hall]
sentences:
  - - the students | *students | *the the students
    - revised | went over | *revised revised | *did revise
    - SUBJECT | *the SUBJECT
    - in the ROOM | *in ROOM | *in the the ROOM | -
    - before the exam | ahead of the exam | *before exam | *before before the exam | -
