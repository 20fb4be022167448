"""Joining an LLM's reading of a question to the tagger's.

The tagger is seldom wrong about which end is which, but can only cut ends out of the question. An LLM can put an
idiom into a report's words, but a small one drops qualifiers, swaps the ends, or answers in place of reading.
"""

from collections.abc import Sequence
from dataclasses import replace

from correlator.language.words.stems import plain, split_words
from correlator.model.errors import UnavailableError
from correlator.pattern.questions.question import UNSURE_WAY, End, Question

_STEM = 4
"""Letters. Words that begin alike count as one, and shorter ones are passed over unless they are all that there is."""
_PLAIN_KINDS = ("between", "drivers", "effects")


def joined(by_llm: Question, tagged: Question) -> Question:
    """Return the reading to search by, or raise ``UnavailableError`` if the LLM's does not fit the question."""
    if tagged.kind in ("topic", "other") or by_llm.source_class or by_llm.target_class:
        return by_llm
    sources, targets = (
        _unless_invented(ends, own, tagged.text)
        for ends, own in ((by_llm.sources, tagged.sources), (by_llm.targets, tagged.targets))
    )
    if not (sources or targets):
        raise UnavailableError("The LLM answered the question instead of reading it.")
    is_crossed = _is_crossed(sources, tagged.sources, tagged.targets) or _is_crossed(
        targets, tagged.targets, tagged.sources
    )
    if is_crossed and tagged.backwards > UNSURE_WAY and sources and targets:
        return replace(by_llm, backwards=tagged.backwards)
    if is_crossed:
        raise UnavailableError("The LLM took the cause for the effect, or cut one of them in two.")
    if (sources and not tagged.sources) or (targets and not tagged.targets):
        return by_llm  # It found an end among words that the tagger passed over.
    return replace(
        tagged,
        kind=tagged.kind if by_llm.kind in _PLAIN_KINDS else by_llm.kind,
        sources=_reworded(tagged.sources, sources),
        targets=_reworded(tagged.targets, targets),
        via=tagged.via or by_llm.via,
        sign=tagged.sign or by_llm.sign,
        supply=tagged.supply or by_llm.supply,
    )


def _stems(text: str) -> set[str]:
    words = [plain(word) for word in split_words(text)]
    return {word[:_STEM] for word in words if len(word) >= _STEM} or set(words)


def _said(ends: Sequence[End]) -> set[str]:
    return {stem for end in ends for stem in _stems(f"{end.words} {end.move}")}


def _unless_invented(ends: Sequence[End], tagged: Sequence[End], text: str) -> tuple[End, ...]:
    """Where the tagger sees an open end, keep only what the question does name."""
    return tuple(end for end in ends if tagged or _stems(end.words) <= _stems(text))


def _is_crossed(ends: Sequence[End], own: Sequence[End], other: Sequence[End]) -> bool:
    """Whether an end has more words of the tagger's other end than of the same one."""
    return len(_said(ends) & _said(other)) > len(_said(ends) & _said(own))


def _reworded(tagged: tuple[End, ...], ends: Sequence[End]) -> tuple[End, ...]:
    """Return the tagger's ends with the LLM's other wordings. One with no new word has only lost some."""
    new = tuple(end.words for end in ends if _said([end]) - _said(tagged))
    if not new or any(end.quoted for end in tagged):
        return tagged
    return (replace(tagged[0], reworded=new), *tagged[1:])
