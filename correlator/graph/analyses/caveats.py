"""What a brief says against its own answer: where sources disagree, and what is missing."""

from collections.abc import Iterator

from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.narrator import Narrator
from correlator.graph.analyses.outline import THEMES_SHOWN, WELL_TOLD, Outline, documents_of
from correlator.graph.analyses.phrases import are_many
from correlator.graph.analyses.thread import Thread
from correlator.graph.analyses.trends import Timeline
from correlator.language.words.themes import theme_of
from correlator.model.briefs import Statement

_DISPUTES, _LISTED = 4, 5
_DISSENT = 0.25
"""The share of the prevailing side's documents from which the other side is reported."""


def disagreements(outline: Outline, citer: Citer) -> list[Statement]:
    """Return the opposite signs and the denials. A lone voice against several is set apart, as a likely misreading."""
    narrator, say = Narrator(outline.threads, citer), outline.threads.say
    shown = {each.name for each in (*outline.shown, *outline.declared)}
    opposed = [
        each
        for each in (*outline.found, *outline.declared)
        if _is_opposed(each) and (each.name in shown or each.count() > WELL_TOLD)
    ]
    if any(each.count() >= WELL_TOLD for each in outline.found):
        opposed = [each for each in opposed if each.declared or each.count() >= WELL_TOLD]
    said = []
    for thread in [each for each in opposed if not _is_stray(each)][:_DISPUTES]:
        source, target = narrator.ends(thread.role, thread.name)
        noun = "row" if thread.declared else "document"
        up, down = (say.counted(thread.count(sign), noun) for sign in (1, -1))
        text = say("disputed", many=are_many([source]), source=source, target=target, up=up, down=down)
        text = say("through", name=thread.name, sentence=text) if thread.role == "channel" else text
        said.append(citer.say(text, citer.quotes([thread.side(1), thread.side(-1)])))
    denials = [each for each in outline.threads.of_stance("denied") if not each.vague]
    if len(outline.themes) > THEMES_SHOWN:
        denials = [each for each in denials if each.name in shown or each.count() > 1]
    if denials := denials[:_DISPUTES]:
        names, count = [each.name for each in denials], len(documents_of(denials))
        source, target = narrator.ends(denials[0].role, say.listed(names, "or"))
        text = say("denied", documents=say.counted(count, "document"), source=source, target=target)
        said.append(citer.say(text, citer.quotes(denials)))
    if strays := [each for each in opposed if _is_stray(each) and each.name in shown][:_DISPUTES]:
        text = say("stray", many=len(strays) > 1, names=say.listed([each.name for each in strays]))
        said.append(citer.say(text, citer.quotes([_sides(each)[0] for each in strays])))
    return said


def missing(outline: Outline, timeline: Timeline) -> Iterator[Statement]:
    say = outline.threads.say
    if outline.role == "channel" and not outline.links:
        yield Statement(say("no_direct_link", source=outline.source.label, target=outline.target.label))
    if not outline.found:
        return
    speaking, shown = documents_of(outline.found), outline.shown
    span = f" ({span})" if (span := timeline.span(speaking)) else ""
    yield Statement(f"{say('rests_on', part=len(speaking), whole=timeline.documents)}{span}.")
    if len(lone := [each.name for each in shown if each.count() == 1]) > max(_LISTED, len(shown) // 2):
        yield Statement(say("mostly_lone"))
    elif lone and len(speaking) > 1:
        yield Statement(say("lone", many=len(lone) > 1, names=say.listed(lone)))
    told = {id(each) for each in outline.leading}
    if not (rest := [each for each in outline.themes if id(each) not in told]):
        return
    known = [each.title for each in rest if len(each.documents) > 1 or theme_of(each.members[0].name)]
    if named := (known or [each.title for each in rest])[:_LISTED]:
        more = [say("more", count=len(rest) - len(named))] * (len(rest) > len(named))
        yield Statement(say("left_out", names=say.listed(named + more)))


def _sides(thread: Thread) -> list[Thread]:
    """Return the two sides, the smaller first."""
    return sorted((thread.side(1), thread.side(-1)), key=Thread.count)


def _is_opposed(thread: Thread) -> bool:
    fewer, more = _sides(thread)
    return len(fewer) > 0 and fewer.count() >= _DISSENT * more.count()


def _is_stray(thread: Thread) -> bool:
    fewer, more = _sides(thread)
    asserting = fewer.take(fewer.plain).count()
    return (
        not thread.declared
        and asserting < WELL_TOLD
        and more.count() >= max(WELL_TOLD * asserting * (asserting > 1), 2)
    )
