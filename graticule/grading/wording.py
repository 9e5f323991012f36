"""The English by which a reply qualifies, hedges or takes back an answer."""

import re


def _phrase(*parts: str) -> re.Pattern[str]:
    return re.compile("".join(parts), re.I)


def _any(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


# Before a value: what adds nothing to it.
FILLER = _phrase(
    r"(?:[\s:=≈>,#✅→]|- |\.\.\.|\bapprox\.|\b",
    _any(
        "about|approximately|around|roughly|exactly|therefore|thus|clearly|definitely|indeed",
        "actually|probably|most likely|likely|simply|just|still|now|then|at|the",
    ),
    r"\b)*+",
)
SUM = re.compile(r"[0-9(][0-9a-z .,()]{0,30}+[+\-×*/][0-9a-z .,+\-×*/()]{1,60}+= ?")

# Before a statement: what shows that the reply does not assert it.
NOT_ASSERTED = _phrase(
    _any(
        r"\b(?:if|whether|unless|suppose|supposing|assume|assuming|doubt|maybe|perhaps)",
        r"\b(?:wrong|incorrect|tempting|neither|nor|not|or)",
        r"(?:\bnot|n['’]t|\bcannot) (?:think|believe|sure|certain|say|mean)",
        r"\b(?:might|may|could|would) (?:think|guess|assume)",
    ),
    r" (?:(?:the|my|that|correct|right|final|option) ){0,3}\Z",
)
EXAMPLE = _phrase(r"(?:\bexample|\be\.g\.|\bfor instance)[^\n.]{0,50}\Z")

# In place of a value: what declines to give one.
NO_ANSWER = _phrase(
    _any(
        "either|both|between|any|all|one of|none|neither|unknown|unclear|uncertain|ambiguous",
        "impossible|undetermined|indeterminate|not (?:clear|known|possible|certain|among|listed)",
        "(?-i:[A-Z]{2,6})",
    ),
    r"\b",
)

# Straight after a value.
JOINER = _phrase(r"""[\s)\]"']*+(?:[,;/&|+\-(\[\s"']|\b(?:and|to|through)\b)*+""")
OR = _phrase(r"""[\s)\]"',(.;-]*+(?:and/)?or\b""")
UNSURE = _phrase(r"""[ )\]"',(]*+(?:\?|(?:unless|if|assuming|provided|depending)\b)""")
CLAUSE = _phrase(r" (?:is|are|was|were|has|have|would|does|do|reads|shows|gives|fails|lines)\b")
ASIDE = re.compile(r"\([^()]{1,40}\)")

# Between two answers: what offers both.
CONNECTS = _phrase(
    r"[\s$*`)(]*+(?:[,/][\s$*`]*+(?:or|and)?|or|and)(?: (?:maybe|perhaps|possibly))?[\s$*`(]*+"
)
JOINS = _phrase(r"(?:[,/]|\b(?:or|and|maybe|perhaps|possibly))[\s$*`(]*\Z")

# Later in the reply: what comes before a rival answer, and what comes after one.
ALTERNATIVE = _phrase(
    _any(
        r"(?:^|(?<=[.,;(\n])) ?or",
        r"\b(?:alternatively|otherwise|maybe|perhaps|possibly|so is)",
        r"\b(?:could|might|may|can) (?:also |well |equally )?be",
    ),
    r"\b(?:[, ]|\b(?:it['’]?s?|is|maybe|perhaps|possibly|also)\b)*+",
)
ALSO = _phrase(
    " ",
    _any(
        "(?:is|seems|looks) (?:also|equally|just as) (?:correct|right|valid|likely)",
        "(?:is|seems|looks) (?:also |equally |just as )?(?:possible|plausible)",
        "(?:could|might|may) (?:also )?(?:be (?:right|correct)|work|fit)",
        "also (?:fits|works|matches)|(?:fits|works|matches) too",
    ),
)
RETRACTION = _phrase(
    r"\b",
    _any(
        "(?:that|this|it)(?:['’]s| is| was) (?:wrong|incorrect|not (?:right|correct)|a mistake)",
        "i (?:was|am) wrong|i (?:retract|withdraw)|i (?:do not|don['’]t) know",
        "scratch that|take (?:that|it) back|never ?mind",
        "(?:ignore|disregard) (?:that|this|the above|my)",
        "(?:cannot|can['’]t|unable to) (?:really )?(?:tell|determine|decide|answer|be determined)",
        "(?:wait|actually),? no|no,? wait",
    ),
    r"\b",
)
DENIAL = _phrase(r"\b(?:answer|it) (?:is not|isn't|cannot be|can't be) |\bit's not ")
CORRECTION = _phrase(
    r"\b(?:actually|wait|sorry|oops|instead|correction|mistake|re-?check|i meant?|make that",
    r"|second (?:look|thought)|on reflection|looking again)",
)

# The last word of a reply that stops in the middle of a sentence.
DANGLING = re.compile(
    _any(
        r"\b(?:the|an|and|or|but|because|since|unless|although|however|if|is|are|of|to|with|which)",
        r"\blet me|,",
    )
    + r"\Z"
)
