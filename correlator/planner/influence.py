"""The influence paths for a question, and the passages that prove them."""

from dataclasses import replace
from functools import partial

from correlator.graph.answers.find import find
from correlator.graph.answers.summary import graded
from correlator.graph.links.scoped import open_graph
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError, UnavailableError
from correlator.model.findings import Findings, Link, Path
from correlator.model.ids import CHUNK, read_id
from correlator.model.patterns import MAX_DEPTH
from correlator.pattern.questions.reader import read_question
from correlator.planner.constraints import meets, names_excluded
from correlator.planner.evidence import Found, log_odds
from correlator.planner.inquiry import Inquiry
from correlator.ranking import settings
from correlator.retrieval.candidates import THRESHOLD, Candidate, probability

_PROOFS_OF_A_LINK = 2
_LEAD_SCORE = THRESHOLD / 2
_FIRST_PROOF, _LEAST_PROOF, _PLACE_COST = 9.0, 1.0, 1.0
"""Log-odds. The proofs of the best path lead the pack, and later ones give way to strong search hits."""


def proofs_of_paths(inquiry: Inquiry) -> list[Found]:
    """Set the inquiry's paths, and return their passages.

    A link in the middle of a chain shares no word with the question, so its proof is scored by the path's
    place. Where an end was only guessed at and no path is firm, the reranker must agree.
    """
    found = _findings(inquiry)
    if found is None or not (inquiry.influence or (found.sources and found.targets)):
        return []
    inquiry.record.note("find paths", f"{found.pattern}: {found.status}, {len(found.paths)} paths")
    inquiry.record.document_ids.update(_documents(inquiry, found.paths))
    if found.status in ("indirect", "none"):
        inquiry.record.warnings.append(found.summary)
    paths = [path for path in found.paths if _is_allowed(inquiry, path)]
    rows = _proving_rows(inquiry, paths)[: 2 * inquiry.top]
    passages = inquiry.selection.passages(rows)
    judged = inquiry.judged(
        [Candidate(row, each, 0, fused=0.7) for row, each in zip(rows, passages, strict=True)]
    )
    if not (inquiry.influence and graded(paths)) and not _are_named(found):
        if not any(each.score >= THRESHOLD for each in judged):
            return judged
        inquiry.record.warnings += found.warnings
    inquiry.paths = paths

    def placed(each: Found) -> Found:
        by_place = max(_FIRST_PROOF - _PLACE_COST * rows.index(each.row), _LEAST_PROOF)
        return replace(each, score=probability(max(by_place, min(log_odds(each.score), by_place + 0.9))))

    return list(map(placed, judged))


def leads(inquiry: Inquiry, *, on_subject: bool) -> list[Found]:
    """Set the inquiry's paths to what `find` offers, however tentative, and return their passages, scored as weak.

    The reranker dismisses much that is asked in other words than the text's, which `find` matches by meaning.
    But with one end open, `find` has a lead for many a question on another subject. So unless some passage is
    ``on_subject``, only a path between two ends counts.
    """
    if not (inquiry.budget.hops and inquiry.selection.size) or inquiry.hurried:
        return []
    asked = read_question(inquiry.question)
    if asked.kind in ("topic", "other") or not (on_subject or (asked.sources and asked.targets)):
        return []
    if (found := _findings(inquiry)) is None:
        return []
    inquiry.record.note("find leads", f"{found.pattern}: {found.status}, {len(found.paths)} paths")
    inquiry.record.document_ids.update(_documents(inquiry, found.paths))
    inquiry.paths = [path for path in found.paths if _is_allowed(inquiry, path)]
    rows = _proving_rows(inquiry, inquiry.paths)[: inquiry.top]
    passages = zip(rows, inquiry.selection.passages(rows), strict=True)
    return [Found(row, each, _LEAD_SCORE) for row, each in passages if meets(each, inquiry.constraints)]


def _proving_rows(inquiry: Inquiry, paths: list[Path]) -> list[int]:
    """Return the best proof of every link, and then the second best."""
    proofs = [_proofs(inquiry, link) for path in paths for link in path.links]
    in_turn = (rows[turn] for turn in range(_PROOFS_OF_A_LINK) for rows in proofs if turn < len(rows))
    return list(dict.fromkeys(in_turn))


def _are_named(found: Findings) -> bool:
    sure = ("name", "narrower", "group", "attributes")
    return all(end[0].reason in sure for end in (found.sources, found.targets) if end)


def _findings(inquiry: Inquiry) -> Findings | None:
    tx, scope, record, wanted = inquiry.selection.tx, inquiry.scope, inquiry.record, inquiry.constraints
    since = max(filter(None, (scope.since, wanted.date_from)), default=None)
    as_of = min(filter(None, (scope.as_of, wanted.date_to)), default=None)
    if since and as_of and since > as_of:
        return None
    deadline = Deadline(max(inquiry.deadline.remaining / 2, 0.001))
    depth = None if inquiry.budget.hops == MAX_DEPTH else inquiry.budget.hops
    weights = settings.weights(None)
    try:
        with tx.within(deadline):
            graph = open_graph(tx, replace(scope, since=since, as_of=as_of))
        if not graph.links.size():
            return None

        def with_engine(engine: str | None) -> Findings:
            return find(
                graph,
                partial(inquiry.engines.walker, tx, weights=weights, engine=engine),
                inquiry.question,
                top=inquiry.top,
                depth=depth,
                weights=weights,
                deadline=deadline,
                by_llm=inquiry.by_llm,
            )

        try:
            found = with_engine(inquiry.engine)
        except UnavailableError as error:
            if inquiry.engine != "neo4j":
                raise
            record.drop(f"Neo4j was dropped, and PostgreSQL walked the paths instead. {error}")
            found = with_engine("postgres")
    except (BudgetSpentError, UnavailableError) as error:
        record.drop(f"The search for influence paths was dropped. {error}")
        return None
    if found.status == "incomplete":
        record.drop("The search for influence paths was cut short.")
    return found


def _proofs(inquiry: Inquiry, link: Link) -> list[int]:
    """Return the rows that support a link, those in the question's language first."""
    supporting = (each for each in link.evidence if not each.against and each.stance != "intended")
    chunk_ids = (read_id(CHUNK, each.chunk_id or "") for each in supporting)
    rows: list[int] = inquiry.provable.rows_of(filter(None, chunk_ids)).tolist()
    return sorted(dict.fromkeys(rows), key=lambda row: not inquiry.selection.rows[row])


def _is_allowed(inquiry: Inquiry, path: Path) -> bool:
    """Whether a path avoids what is excluded, and has each link from a table or from a passage allowed."""
    wanted = inquiry.constraints
    return not any(names_excluded(name, inquiry.language, wanted) for name in path.objects) and all(
        _proofs(inquiry, link) or (not wanted.categories and any(not each.chunk_id for each in link.evidence))
        for link in path.links
    )


def _documents(inquiry: Inquiry, paths: list[Path]) -> list[int]:
    cited = [each for path in paths for link in path.links for each in link.evidence]
    rows = inquiry.selection.tx.rows(
        "SELECT id FROM documents WHERE collection_id = %s AND (relative_path, name) IN "
        "(SELECT * FROM unnest(%s::text[], %s::text[]))",
        [
            inquiry.selection.corpus.collection.id,
            [each.relative_path for each in cited],
            [each.document for each in cited],
        ],
    )
    return [row.id for row in rows]
