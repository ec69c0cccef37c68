"""IPython runs this as each kernel starts, among the student's variables, so it binds no name."""

__import__("course_kernel").start()
