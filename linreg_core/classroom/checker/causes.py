"""The mistakes that any exercise can meet."""

from enum import Enum
from typing import Any, NamedTuple


class Mistake(NamedTuple):
    """A wrong answer that an author foresees, and what to say to it."""

    cause: str  # a short name that never changes, since saved notebooks hold it
    phrase: str  # for a class report, to follow "41 of 180"
    answer: Any  # a wrong function, or for a Number a wrong value
    message: str
    seen: str = ""  # a regular expression that the student's code must hold as well

    @property
    def stored(self) -> str | None:
        return self.cause or None


class Cause(Enum):
    """Notebooks store the name, in lower case. The value follows "41 of 180" in a report."""

    # What kind of thing the answer is
    NOT_A_FUNCTION = "passed something other than a function"
    WRONG_PARAMETERS = "changed the function's parameters"
    USED_LIBRARY = "called the library's ready-made function"
    BLANK_LEFT = "left a blank unfilled"
    BUG_REMAINS = "changed the code but left the bug"
    CHANGED_INPUT = "wrote into an array they were given"
    ENDLESS = "wrote a loop that does not end"
    CALLS_ITSELF = "wrote a function that calls itself"
    NO_RETURN = "returned nothing"
    # Python
    CARET = "wrote ^ for a power"
    NOT_CALLED = "named a method without calling it"
    THROWN_AWAY = "worked out a value and did not use it"
    UNUSED_ARGUMENT = "did not use an argument"
    NOTEBOOK_VARIABLE = "used a notebook variable in place of an argument"
    UNKNOWN_NAME = "used a name that does not exist"
    INDENTATION = "put a line on the wrong side of a loop"
    OVERWRITTEN = "replaced a running total instead of adding to it"
    CALL_BRACKETS = "had the brackets of a call wrong"
    PLAIN_LIST = "used a list as if it were an array"
    INTEGERS = "computed in integers"
    ARRAY_AS_TRUTH = "used a whole array as one True or False"
    TYPED_NUMBER = "typed a number that should come from the input"
    ONE_SIZE = "wrote code for one number of features"
    # One spot
    WRONG_OPERATOR = "used the wrong operator"
    WRONG_ORDER = "had two things in the wrong order"
    WRONG_VARIABLE = "used the wrong variable"
    WRONG_FUNCTION = "called the wrong function"
    WRONG_AXIS = "worked along the wrong axis"
    WRONG_INDEX = "picked the wrong entries"
    WRONG_SIZE = "counted the wrong thing for a size"
    WRONG_NUMBER = "had a number wrong"
    OFF_BY_ONE = "were off by one"
    TRANSPOSE = "had a transpose missing or spare"
    GROUPING = "did the steps in the wrong order"
    SPARE_STEP = "took a step too many"
    MISSING_STEP = "left out a step"
    WRONG_PART = "had one part of an expression wrong"
    ONE_OVER = "turned each entry over to invert a matrix"
    EXACT_EQUALITY = "tested floats for exact equality"
    # The result
    SHAPE_MISMATCH = "combined arrays whose shapes do not fit"
    NO_INVERSE = "inverted a matrix that has no inverse"
    WRONG_SIGN = "had a sign wrong"
    WRONG_FACTOR = "were out by a factor"  # only in notebooks saved by earlier versions
    FLAT_OR_COLUMN = "mixed up a flat array and a column"
    TEXT = "returned text in place of a value"
    ROUNDED = "rounded the result"

    @property
    def stored(self) -> str:
        return self.name.lower()


class Finding(NamedTuple):
    """Something true of a wrong answer. Without a cause it is only a symptom."""

    cause: Cause | Mistake | None
    text: str
    block: str = ""
    shapes: str = ""  # the part of the text that is worth adding to a better explanation


PHRASES = {cause.stored: cause.value for cause in Cause}
