"""The marks that a page's layout leaves in a quote."""

import re

_GARBLE = re.compile(
    r"""
    [a-z]{5}[A-Z][a-z]{2} | [a-z]{5}\d+\.\d                  # glued words
    | \w[ ][.,][ ][a-z] | [a-z]-[ ](?!and|or|to|i\b|lub)[a-z]  # a stray stop, or a word broken at a line's end
    | \b([A-Za-z]{5,})[ ]\1\b                                # a repeated word
    | \b(?:Figure|Table|Annex|Box)[ ]\d+:?[ ][A-Z]           # a caption
    | [a-z],?[ ](?:[A-Z]{2,}[ ]){2,}[A-Z]{5,}[ ][a-z]        # a heading in capitals
    """,
    re.VERBOSE,
)


def is_garbled(quote: str) -> bool:
    """Whether a quote shows the marks of a page's layout: glued or repeated words, a stray stop, a caption.

    >>> [is_garbled(each) for each in ("OverviewHaiti is hungry.", "Areas whose . people farm.", "In Figure 2 Centre.")]
    [True, True, True]
    >>> [is_garbled(each) for each in ("YouTube grew, as Figure 2 shows.", "Short- and long-term aid had had effect.")]
    [False, False]
    """
    return bool(_GARBLE.search(quote))
