"""Running an answer, finding its slip, and wording the feedback."""
