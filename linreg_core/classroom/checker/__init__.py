"""Running an answer, finding its slip, and wording the feedback.

judge.py gives the verdict, from trials (trial.py) on a task's inputs (bench.py). For a wrong
answer, diagnosis.py weighs the evidence: the error (errors.py), the results (results.py), the code
(reading.py), and edits that make it pass (edits.py, tried within sandbox.py).
"""
