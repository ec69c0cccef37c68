"""Running an answer, finding its slip, and wording the feedback.

judge.py gives the verdict, from trials (trial.py) on a task's inputs (bench.py). For a wrong
answer, diagnosis.py weighs the evidence: the error (errors.py), the code (reading.py), the task's
listed mistakes, and edits that make it pass (search/).
"""
