"""The English by which a reply qualifies, hedges or takes back an answer."""

import re


def _phrase(*parts: str) -> re.Pattern[str]:
    return re.compile("".join(parts), re.I)


def _any(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


# Before a value: what adds nothing to it.
FILLER = _phrase(
    r"(?:[\s:=≈>,#✅👉→]|- |\.\.\.|\bapprox\.|\b",
    _any(
        "about|approximately|around|roughly|exactly|therefore|thus|clearly|definitely|indeed",
        "actually|probably|most likely|likely|simply|just|still|now|then|at|a total of",
        "the one (?:labell?ed|marked)|the [a-z]{4,6} (?:option|card),(?= )|the",
    ),
    r"(?!\w))*+",
)
SUM = re.compile(r"[0-9(][0-9a-z .,()]{0,30}+[+\-×*/][0-9a-z .,+\-×*/()]{1,60}+= ?")
VARIABLE = re.compile(r"[A-Za-z] ?[=≈] ?")

# Before a statement, in its sentence: what shows that the reply does not assert it.
NOT_ASSERTED = _phrase(
    r"\b",
    _any(
        "if|whether|unless|suppose|supposing|assume|assuming|doubt|maybe|perhaps|thought",
        "(?<!are )(?<!is )(?:wrong|incorrect)|tempting|unlikely",
        "neither|nor|not|or|rules? out|eliminates?|excludes?",
        r"(?:not|\w+n['’]t|cannot) (?:think|believe|sure|certain|say|mean)",
        "(?:might|may|could|would) (?:think|guess|assume)|(?:some|one|you) [a-z]{3,5} say",
        "max|maximum|min|minimum|full[- ]scale|least|(?:card|option) [a-z](?= \\Z)",
    ),
    r" (?:(?:the|my|that|correct|right|final|option) ){0,3}\Z",
)
REJECTED = _phrase(r"\b(?:wrong|incorrect) \Z")
SECOND = _phrase(r"\b(?:alternat\w+|second|(?:an)?other|backup) (?:possible |best )?\Z")
EXAMPLE = _phrase(
    r"\b(?:example|e\.g\.|for instance|would look like|please (?:reply|respond))",
    r"(?:(?!\b(?:so|thus|hence|therefore)\b)[^\n.]){0,50}\Z",
)
IMITATED = _phrase(r"\b(?:following|using|per|as in|like|matching) (?:the|your) ")
_IF = (
    r"if\b(?! (?:forced|i (?:ha(?:d|ve) to|must)|i(?:['’]m| am)? read"
    r"|(?:we|you) (?:add|look)))"
)
CONDITION = _phrase(rf"(?:\w+:)?\W*+(?:(?:but|and|however|so|only),? )?(?:{_IF}|otherwise\b)")
TRIAL = _phrase(
    r"\W*+(?:(?:now|next|first),? )?",
    r"(?:let\b[^,:]*+\Z|so far|(?:test|check|try|consider)(?:ing)? \Z)",
)
PLACEHOLDER = re.compile(r"<[\w ]+>|\.\.\.")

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
OR = _phrase(r"""(?: (?!or\b)[a-z]++)?[\s)\]"',(.;-]*+(?:and/)?(?:or|vs|versus)\b\.?""")
UNSURE = _phrase(
    r"""[ )\]"',(]*+(?:\?|at (?:least|most)\b|(?:unless|assuming|provided|depending)\b|""", _IF, ")"
)
CLAUSE = _phrase(
    r" (?:is|are|was|were|has|have|would|does|doesn't|do|can|cannot",
    r"|reads|shows|gives|fails|lines)\b",
)
DISMISSED = _phrase(
    r"[ ,(-]*+(?:(?:which|but (?:that|this|it)) (?:is|does)(?: not|n't| too| wrong))"
)
ON_SCALE = _phrase(r" on (?:a|the|its) [^.,]{0,20}\b(?:scale|dial)\b[^.,]{0,30}\.?\Z")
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
        r"\b(?:alternatively|otherwise|maybe|perhaps|possibly|so is|second (?:choice|guess))",
        r"\b(?:cannot|can't) (?:rule out|exclude)",
        r"\b(?:could|might|may|can) (?:also |well |equally |actually |instead )?be",
    ),
    r"\b(?:[, ]|\b(?:it['’]?s?|is|maybe|perhaps|possibly|also)\b)*+",
)
ALSO = _phrase(
    " ",
    _any(
        "(?:is|seems|looks) (?:also|equally|just as) (?:correct|right|valid|likely)",
        "(?:is|seems|looks) (?:also |equally |just as )?(?:possible|plausible)|is a close second",
        "(?:could|might|may) (?:also )?(?:be (?:right|correct)|work|fit)",
        "also (?:fits|works|matches)|(?:fits|works|matches) too",
    ),
)
RETRACTION = _phrase(
    r"\b(?<!if )",
    _any(
        "(?:that|this|it)(?:['’]s| is| was) (?:wrong|incorrect|not (?:right|correct)|a mistake)",
        "(?:that|this) (?:can['’]t|cannot|doesn['’]t|does not) (?:be|seem|look) (?:right|correct)",
        "i (?:was|am) wrong|i (?:retract|withdraw|disagree)|i (?:do not|don['’]t) know",
        "scratch that|take (?:that|it) back|never ?mind",
        "(?:ignore|disregard) (?:that|this|the above|my)",
        "(?:cannot|can['’]t|unable to) (?:really )?(?:tell|determine|decide|answer|be determined)"
        "(?! (?:the|its) (?:brand|make|model|manufacturer))",
        "(?:wait|actually),? no|no,? wait",
        "(?:both|either|all) (?:are|is|seems?) (?:possible|plausible)|one of these(?=[.)])",
        "none of the (?:options|choices|cards) (?:match|fit|is|are)\\w*",
    ),
    r"\b",
)
ABOUT_AN_OPTION = re.compile(r"\n[-*• ]*+(?:Option )?\(?[A-HJ-Z]\b[^\n]*+")
DENIAL = _phrase(r"\b(?:answer|it) (?:is not|isn't|cannot be|can't be) |\bit's not ")
REFUTAL = _phrase(r" (?:is (?:wrong|incorrect|not (?:right|correct|the answer)))\b(?! if| only)")

# Second thoughts, which leave an answer open until the reply confirms it or gives another.
_DOUBT = (
    r"(?:^|(?<=[.!?…\n]))[ *(]*+(?:(?:but|oh),? )?"
    r"(?:wait|actually|hmm+|oops|hold on|no(?=[.!]|, (?!there)))"
    r"\b|\b(?:second (?:look|thought)|on (?:reflection|closer)|my mistake|made a mistake|i misread)"
)
DOUBT = _phrase(_DOUBT)
CONFIRMATION = _phrase(
    r"(?:\b|(?<=\.))(?:yes|confirm(?:s|ed)|stands|holds|checks out",
    r"|(?:is|['’]s|was|(?<=\.)) (?:right|correct))\b",
)
CORRECTION = _phrase(
    _DOUBT,
    r"|\b(?:actually|wait|sorry|apolog|instead,|correction|re-?check|i meant?|make that|edit\b",
    "|looking again)",
)

# The last word of a reply that stops in the middle of a sentence.
DANGLING = re.compile(
    _any(
        r"\b(?:the|an|and|or|but|because|since|unless|although|however|if|is|are|of|to|with|which)",
        r"\blet me|,",
    )
    + r"\Z"
)
