"""Read claims through an LLM, one chunk a request."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from correlator.extract.extractor import extract_claims
from correlator.extract.llm_cache import ReplyCache
from correlator.extract.llm_claims import stated_by
from correlator.extract.llm_prompt import INSTRUCTIONS, LONGEST_REPLY, Reply, estimated_tokens, request_for
from correlator.extract.statements import Statement
from correlator.language.models.llm import configured_llm
from correlator.model.claims import Extraction
from correlator.model.documents import Document
from correlator.model.errors import CorrelatorError, RefusedError
from correlator.model.limits import checked_count
from correlator.model.text import tidy
from correlator.runtime.config import config_path, section

_DEFAULT_CONCURRENCY = 4
_MOST_CONCURRENCY = 64
_MOST_TOKENS = 10**12


class LlmExtractor:
    """The configured LLM as an ``Extractor``. Every reply is kept on disk, so a run that stops can resume."""

    def __init__(self, max_tokens: int | None = None) -> None:
        if (llm := configured_llm()) is None:
            raise CorrelatorError(
                "The llm extractor needs a model. Set CORRELATOR_LLM_MODEL, with OPENAI_API_KEY or "
                "OPENAI_BASE_URL, or leave the extractor out to read offline."
            )
        concurrency = section("extraction", {"concurrency": int}).get("concurrency", _DEFAULT_CONCURRENCY)
        option = f"{config_path()}: concurrency in [extraction]"
        self._concurrency = checked_count(concurrency, option, _MOST_CONCURRENCY)
        self._cap = None if max_tokens is None else checked_count(max_tokens, "max_tokens", _MOST_TOKENS)
        self._spent = 0
        self._llm = llm
        self._cache = ReplyCache(llm.model)
        self.model = llm.model
        self.name = f"llm {llm.model}"
        self._dropped = 0
        self._refusals: list[str] = []

    @property
    def warnings(self) -> list[str]:
        """What was left unread, or was dropped, so far."""
        dropped = (
            f"{self._dropped:,} of the claims that {self.model} gave {'was' if self._dropped == 1 else 'were'} dropped: "
            "malformed, not quoted from the text, or about something that it does not name."
        )
        return self._refusals + [dropped] * bool(self._dropped)

    def estimate_tokens(self, documents: Sequence[Document]) -> int:
        """Return about how many tokens, sent and received, the chunks with no kept reply would take."""
        passages = {passage for document in documents for passage in _passages(document)}
        return sum(estimated_tokens(passage) for passage in passages if self._cache.get(passage) is None)

    def extract(self, document: Document) -> Extraction:
        """Return all of a document's claims, or raise if the model fails or the cap is reached."""
        return extract_claims(self, [document])[0]

    def statements(self, documents: Sequence[Document]) -> list[list[Statement]]:
        """Return the statements of each document."""
        return [self._statements(document) for document in documents]

    def _statements(self, document: Document) -> list[Statement]:
        kept = {passage: self._cache.get(passage) for passage in _passages(document)}
        self._cache.note(document.text, kept)
        replies: dict[str, Reply | None] = {passage: reply for passage, reply in kept.items() if reply}
        replies |= self._ask_all(self._affordable(passage for passage in kept if passage not in replies))
        if len(replies) < len(kept):
            raise CorrelatorError(
                f"The cap of {self._cap:,} tokens was reached with {len(kept) - len(replies):,} of this "
                "document's chunks unread. The replies so far are kept: run again to go on, or raise max_tokens."
            )
        if refused := [passage for passage, reply in replies.items() if reply is None]:
            self._refusals.append(
                f"{document.name}: {self.model} refused to read {len(refused):,} of its {len(kept):,} passages, the first "
                f"of which begins {tidy(refused[0])[:40]!r}. They are stored for search, and gave no claims."
            )
        texts = {chunk: document.text[chunk.start : chunk.end] for chunk in document.chunks}
        answered = [(chunk, reply) for chunk, text in texts.items() if (reply := replies.get(text))]
        statements = stated_by(document, answered, self.model)
        self._dropped += sum(len(reply.claims) + reply.malformed for _, reply in answered) - len(statements)
        return statements

    def _affordable(self, passages: Iterable[str]) -> list[str]:
        """Return the first passages that fit under the cap, and count them as spent."""
        chosen = []
        for passage in passages:
            cost = estimated_tokens(passage)
            if self._cap is not None and self._spent + cost > self._cap:
                break
            self._spent += cost
            chosen.append(passage)
        return chosen

    def _ask_all(self, passages: Sequence[str]) -> dict[str, Reply | None]:
        """Return the reply to each passage, or None for one that the model refused."""
        failed = Event()

        def ask(passage: str) -> Reply | None:
            if failed.is_set():
                return None
            try:
                reply = self._llm.parse(INSTRUCTIONS, request_for(passage), Reply, max_tokens=LONGEST_REPLY)
                self._cache.put(passage, reply)
            except RefusedError:
                return None
            except BaseException:
                failed.set()
                raise
            return reply

        with ThreadPoolExecutor(self._concurrency) as pool:
            return dict(zip(passages, pool.map(ask, passages), strict=True))


def _passages(document: Document) -> list[str]:
    """Return the chunks that hold words, as against a row of figures."""
    texts = (document.text[chunk.start : chunk.end] for chunk in document.chunks)
    return [text for text in texts if any(character.isalpha() for character in text)]
