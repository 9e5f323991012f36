"""The English by which a reply states, glosses, hedges or takes back an answer."""

import re


def _phrase(*parts: str) -> re.Pattern[str]:
    return re.compile("".join(parts), re.I)


def _any(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


SENTENCE_END = re.compile(r"(?<!\bi\.e)(?<!\be\.g)[.!?]\**+(?:\s|\Z)|\n")
FINISHED = re.compile(r"[.!?*$)\]}`\U0001f300-\U0001faff]\s*\Z")

# Before a value: what adds nothing to it.
_FILLERS = _any(
    "about|approximately|approx\\.|around|roughly|exactly|therefore|thus|clearly|definitely|indeed",
    "equivalently|namely",
    "actually|probably|most likely|likely|simply|just|only|still|now|then|at|a total of|equal to",
    "the one (?:labell?ed|marked)|the [a-z]{4,6} (?:option|card),(?= )|the",
)
FILLER = _phrase(rf"(?:[\s:=≈>,#✅👉→€£¥]|- (?![0-9])|\.\.\.|\b{_FILLERS}(?!\w))*+")

# After a value: what may gloss it, and what would make it another.
_FOLLOWS = _any(
    "is|was|seems|looks|fits|matches|gives|because|since|as|which|that|with|and|or|but|unless",
    "if|for|here|then|so|at|in|on|by|from|given|based|according|instead|after|rather|not|too",
)
NOUN_NEXT = re.compile(rf" +(?!{_FOLLOWS}\b)[a-z]")
REASON = _phrase(
    r"[,;]? (?:because|since|as|which|where|rather than|instead of|based on|i\.e\.|so|given)\b",
    r"|[,;] (?:and|but|not|the|with|though|although|if|it|there|this|[a-z]+ing)\b",
    r"|[;:] |,? [-—] [A-Za-z]",
)
TRAILER = re.compile(r"[\s.,:;!)\]\"'✅✓✔\U0001f300-\U0001faff]+\Z")
MODIFIER = _phrase(
    " ",
    _any(
        "hundreds?|thousands?|million|billion|trillion|dozen|squared|cubed|factorial|root|point",
        "half|halves|thirds?|quarters?|fourths?|fifths?|sixths?|eighths?|tenths?|hundredths?",
        "plus|minus|over|or|and (?:a|more|over|up)",
        "(?:times|divided by|multiplied by|out of|to)(?= [-0-9√π(a])|times the|to the power",
        "(?:[a-z]+ )?below zero",
        "(?-i:[b-z])|(?:zero|one|two|three|four|five|six|seven|eight|nine)",
    ),
    r"\b",
)
CLAUSE_WORD = _phrase(r"\b(?:or|because|since|if|when|where|with|as|and|is|are|that|not)\b|, ")
WORDS_FIRST = re.compile(r"[A-Za-z']{2,},? [A-Za-z]")
MATHS = re.compile(r"[-(]*[0-9√π\\]")
RUNS_ON = re.compile(r" ?(?:[+^/]|\\(?:pi|sqrt|times|cdot|frac)|[-*] ?[0-9\\]|[π√×])")
OPERATOR_LAST = re.compile(r"[&|^+·⊕×/-] \Z")
OPENING = re.compile(r"[.,:]? (?:because|since|-)|[.:] [A-Z]|, (?!and\b|or\b)[A-Za-z]{2}")

# In a sentence: what ties a value to its subject, and what makes it mere context.
_VERBS = _any(
    "is|are|was|were|be|being|equals?|reads?|reading|shows?|showing|indicates?|measures?|gives?",
    "costs?|needs?|takes?|spends?|pays?|earns?|weighs?|left with|(?:increase|decrease) of",
    "giving|makes?(?: it| that)?|leaves?|leaving|gets?|counts?|contains|matches|matching|means?t?",
    "(?:corresponds?|corresponding|points?|pointing|up) (?:to|at)",
    "(?:comes?|amounts?|rounds?|simplifies) to",
    "looks like|say|called|as|(?:total|sum|value|length|measurement|reading|height|area) of",
)
_LEADS = _any("yes|no|but|so|thus|hence|therefore")
LINK = _phrase(rf"(?:\b{_VERBS} |['’]s |[=≈:→] ?|\A{_LEADS},? )(?:{_FILLERS},? |an? |[€£\"(])*+\Z")
COPULA = _phrase(r"(?:\b(?:is|are|was|were|be)|\bit's|:) (?:(?:called|therefore|thus|clearly) )?")
THERE_ARE = _phrase(r"\bthere (?:are|is|were|was|(?:will|would|must) be)\b")
AND = _phrase(r"\b(?:and|while|whereas)\b|[,;] ")
AND_NEXT = _phrase(r"(?:\band|,) \Z")
CONTEXT = _phrase(
    r"(?:\b",
    _any(
        "than(?: or equal to)?|above|below|under|over|between|from|per|least|most",
        "anything but|except|nearly",
        "almost|past|before|after|within|each|every|no|out of|(?<=[0-9] )(?:to|and)",
        "(?:may|might|could) (?:[a-z]+ )?be",
        "(?:root|half|third|quarter|square|cube|power|percent) of|times|twice|double",
    ),
    r" (?:the |an? )?|[-+×·/÷^<>≤≥&|√] ?)\Z",
)
NUMBERED = _phrase(
    r"\b(?:row|column|step|tick|figure|image|line|level|number|no\.|point|case|part|page) \Z"
)
DISOWNED = _phrase(
    r"(?:\bnot|n't|\bcannot) (?:think|believe|sure|certain|say|know|choose)|\b",
    _any(
        "whether|unlikely|doubt|(?:might|may|could|would) (?:think|guess|assume)|tempting",
        "(?:some|one|you) [a-z]{3,5} say|(?:wrong|incorrect) answer|example|e\\.g",
        "would look like|please (?:reply|respond)",
    ),
    r"\b",
)
NEGATED = _phrase(r"\b(?:not|never|neither|nor|cannot|wrong|incorrect|fails?|rules? out)\b|n't\b")
FITS = _phrase(
    r"[,)]* (?:(?:fits|matches|agrees|works|stands)\b(?! rows? [0-9]| if| only| too)",
    r"|(?:is|seems) (?:the )?(?:closest|best)\b)",
)
OPTION = _phrase(r"(?:option|choice|card|letter|label|expression)\b|\([A-Z]\)")
OF_AN_OPTION = _phrase(r"\b(?:option|choice|card)s?\b(?: [A-Z]\b)? (?:is|are|shows?|reads|says) \Z")
CLAUSE_BREAK = _phrase(
    r"; |(?:, (?:and )?| and )(?=(?:so|thus|hence|therefore|then|giving|leaving|making|which",
    r"|but|for a total|there|it|we|the answer)\b)",
    r"|(?<!anything) (?=but\b)|(?<=[a-z0-9]), (?=the\b)",
)
BECAUSE = _phrase(r"(?<=[\w)]),? (?:because|since|(?<=, )(?:as|using|where|given)|when|after)\b")
PRELUDE = _phrase(r"\W*(?:after|since|because|as|given|when|with|using|from|in|if)\b")
CONCLUDES = _phrase(r"\W*(?:so|thus|hence|therefore|finally|in (?:total|conclusion|all)|overall)\b")
TOTAL = _phrase(r"\b(?:total|result|final|reading)\b")
COURTESY = _phrase(
    r"\W*(?:sure|okay|ok|note\b|(?:i )?hope|(?:please )?let me know|is there anything",
    r"|(?:check|verif\w+)(?=:)|(?:to|we can) (?:verify|check)|for (?:reference|comparison)",
    r"|would you like|(?:please )?feel free|do ask|if you (?:have|need|want))\b",
)
DECLINES = _phrase(
    r"\b(?:(?:cannot|can['’]t|unable to|impossible to|not possible to) (?:be )?",
    r"(?:see|tell|read|count|determine|answer|calculate|say|provide)|too blurry|unreadable",
    r"|not (?:enough|sufficient)|not among|no way to|(?:you|please) provide)",
)
NEXT_STEP = _phrase(
    r"\W*(?:step [0-9]|(?:(?:now|next|then),? )?(?:let(?:'s| us| me)|we (?:need|will|are asked))",
    r"|(?:now|next),? (?:for|find|option|check))",
)
EXPLAINS = _phrase(
    r"\W*(?:each|every|these|they|(?:it|this)(?!'s| (?:is|must|gives|makes|means|leaves|takes",
    r"|results|simplifies|equals|corresponds|matches|reads|shows|looks)))\b",
)

# Before a claim, in its sentence: what shows that the reply does not assert it.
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
REJECTED = _phrase(r"(?:\b(?:wrong|incorrect|not|nor)|n['’]t) \Z")
OR_LAST = _phrase(r",? or \Z")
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
CONDITION = _phrase(
    rf"(?:\w+:)?\W*+(?:(?:but|and|however|so|only),? )?(?:{_IF}|otherwise\b|case [0-9])"
)
TRIAL = _phrase(
    r"\W*+(?:(?:now|next|first),? )?",
    r"(?:let\b[^,:]*+\Z|so far|(?:test|check|try|consider)(?:ing)? \Z)",
)
TRYING = _phrase(r"\b(?:so far|try|trying|suppose|a guess of),? \Z")
SECOND_KEY = _phrase("alternative|backup|second_(?:guess|choice)")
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
    r"|[a-z]{3,}s)\b",
)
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
        r"\b(?:alternatively|otherwise|maybe|perhaps|possibly|so is|failing that)",
        r"\bsecond (?:choice|guess)",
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
        "would (?:also )?work|as a (?:backup|fallback)",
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
    r"\b|\b(?:second (?:look|thought)|on (?:reflection|closer)|my mistake|made a mistake|i misread"
    r"|let me (?:re-?(?:count|check|examine|calculate|do)|double-check))"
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
