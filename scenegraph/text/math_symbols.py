"""What TeX's commands stand for."""

from typing import Literal

# A symbol's role sets the space round it.
Role = Literal["plain", "operator", "binary", "relation", "open", "close", "punctuation", "inner"]


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_BY_ROLE: dict[Role, str] = {
    "plain": """
        alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ
        iota ι kappa κ varkappa ϰ lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ
        sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω
        Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω
        infty ∞ partial ∂ nabla ∇ hbar ℏ ell ℓ imath ı jmath ȷ Re ℜ Im ℑ aleph ℵ wp ℘
        emptyset ∅ varnothing ∅ forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ top ⊤ bot ⊥ prime ′
        angle ∠ measuredangle ∡ sphericalangle ∢ degree ° triangle △ square □ Box □
        blacksquare ■ parallelogram ▱ bigcirc ◯ lozenge ◊ bigstar ★ checkmark ✓ surd √
        clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠ vdots ⋮ vert | Vert ‖ | ‖ backslash \\
        % % $ $ # # & & _ _ pounds £""",
    "operator": """
        sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigvee ⋁ bigwedge ⋀ bigoplus ⨁ bigotimes ⨂
        bigodot ⨀ bigsqcup ⨆ int ∫ iint ∬ iiint ∭ oint ∮ oiint ∯""",
    "binary": """
        pm ± mp ∓ times × div ÷ cdot ⋅ ast ∗ star ⋆ circ ∘ bullet ∙ cap ∩ cup ∪ setminus ∖
        wedge ∧ land ∧ vee ∨ lor ∨ veebar ⊻ oplus ⊕ ominus ⊖ otimes ⊗ odot ⊙ sqcap ⊓ sqcup ⊔
        diamond ⋄ dagger † ddagger ‡""",
    "relation": """
        lt < gt > le ≤ leq ≤ ge ≥ geq ≥ leqslant ⩽ geqslant ⩾ ne ≠ neq ≠ nleq ≰ ngeq ≱ ll ≪ gg ≫
        approx ≈ sim ∼ simeq ≃ cong ≅ ncong ≇ equiv ≡ propto ∝ doteq ≐ triangleq ≜ coloneqq ≔
        lesssim ≲ gtrsim ≳ prec ≺ succ ≻ preceq ⪯ succeq ⪰ in ∈ notin ∉ ni ∋ subset ⊂ supset ⊃
        subseteq ⊆ supseteq ⊇ subsetneq ⊊ supsetneq ⊋ nsubseteq ⊈ perp ⟂ parallel ∥ nparallel ∦
        mid ∣ nmid ∤ vdash ⊢ dashv ⊣ models ⊨ frown ⌢ smile ⌣ therefore ∴ because ∵
        to → rightarrow → gets ← leftarrow ← leftrightarrow ↔ uparrow ↑ downarrow ↓ updownarrow ↕
        nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ mapsto ↦ hookrightarrow ↪ rightleftharpoons ⇌
        Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ Uparrow ⇑ Downarrow ⇓ longrightarrow ⟶
        longleftarrow ⟵ longleftrightarrow ⟷ longmapsto ⟼ Longrightarrow ⟹ implies ⟹
        Longleftarrow ⟸ impliedby ⟸ Longleftrightarrow ⟺ iff ⟺""",
    "open": "{ { lbrace { lbrack [ langle ⟨ lfloor ⌊ lceil ⌈ llbracket ⟦ lvert | lVert ‖",
    "close": "} } rbrace } rbrack ] rangle ⟩ rfloor ⌋ rceil ⌉ rrbracket ⟧ rvert | rVert ‖",
    "punctuation": "colon :",
    "inner": "ldots … dots … cdots ⋯ ddots ⋱",
}
SYMBOLS = {
    name: (char, role) for role, text in _BY_ROLE.items() for name, char in _pairs(text).items()
}
_TYPED: dict[Role, str] = {
    "plain": "|‖",
    "binary": "+−·",
    "relation": "=:",
    "open": "(",
    "close": ")!?",
    "punctuation": ",;",
}
ROLES = dict(SYMBOLS.values()) | {char: role for role, chars in _TYPED.items() for char in chars}
SPELLINGS = {"-": "−", "*": "∗"}
INTEGRALS = {*"∫∬∭∮∯"}
DELIMITERS = {*"()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧/\\↑↓↕⇑⇓"}

WITH_LIMITS = {*"lim liminf limsup max min sup inf det gcd Pr".split()}  # noqa: SIM905
FUNCTIONS = WITH_LIMITS | {
    *"""sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp
    arg deg dim hom ker lcm""".split()  # noqa: SIM905
}

# In ems.
SPACES = {",": 3 / 18, ":": 4 / 18, ">": 4 / 18, ";": 5 / 18, "!": -3 / 18, " ": 0.25}
SPACES |= {"thinspace": 3 / 18, "enspace": 0.5, "quad": 1, "qquad": 2}
BIG = {"big": 1.1, "Big": 1.65, "bigg": 2.2, "Bigg": 2.75}

# Their names in Unicode. "" is upright.
ALPHABETS = {"mathrm": "", "mathit": "ITALIC", "mathbf": "BOLD", "mathtt": "MONOSPACE"}
ALPHABETS |= {"boldsymbol": "BOLD ITALIC", "bm": "BOLD ITALIC", "mathsf": "SANS-SERIF"}
ALPHABETS |= {"mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathfrak": "FRAKTUR"}
TEXTS = {"text": "", "textrm": "", "mbox": "", "textbf": "BOLD", "textit": "ITALIC"}
STYLES = {"displaystyle": 0, "textstyle": 1, "scriptstyle": 2, "scriptscriptstyle": 3}

ACCENTS = _pairs("""
    hat \u0302 check \u030c tilde \u0303 bar \u0304 vec \u20d7 dot \u0307 ddot \u0308 dddot \u20db
    acute \u0301 grave \u0300 breve \u0306 mathring \u030a""")
WIDE_ACCENTS = _pairs("""
    widehat \u0302 widetilde \u0303 overrightarrow \u20d7 overleftarrow \u20d6
    overleftrightarrow \u20e1 overarc ⏜ overparen ⏜ wideparen ⏜ overbrace ⏞ underbrace ⏟""")

# The brackets of each environment, and the alignment of its columns, which repeats.
ENVIRONMENTS = {
    "matrix": ("", "", "c"),
    "smallmatrix": ("", "", "c"),
    "pmatrix": ("(", ")", "c"),
    "bmatrix": ("[", "]", "c"),
    "Bmatrix": ("{", "}", "c"),
    "vmatrix": ("|", "|", "c"),
    "Vmatrix": ("‖", "‖", "c"),
    "cases": ("{", "", "l"),
    "array": ("", "", "c"),
    "aligned": ("", "", "rl"),
    "gathered": ("", "", "c"),
}
