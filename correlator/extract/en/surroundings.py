"""What the English words around a link tell the learned reader."""

import re
from collections.abc import Sequence

from correlator.extract.en.setting import setting_of
from correlator.extract.sentences import Sentence
from correlator.extract.subject import Subject

POINTS_BACK = re.compile(
    r"(?:\w+, )?(?:(?:this|that|these|the results?) (?!year|month|week|quarter|report|section|paper|said)"
    r"|(?:as a (?:result|consequence)|in response|in turn)\b(?! of| to)|consequently|therefore|thus|hence|accordingly"
    r"|for th(?:is|at|ese) reasons?|because of th(?:is|at)\b)",
    re.IGNORECASE,
)
GOES_ON = re.compile(
    r"(?:(?:mainly|largely|partly) )?(?:(?:due|owing) to|because of|(?:caused|driven) by|as a result of) "
)
DELIVERY = re.compile(
    r"\b(?:suppl(?:y|ie)|export|import(?!an)|sell|sold|ship|deliver|provid|sen[dt]|len[dt]|g[ai]ve|don(?:at|or)|transfer|pipe"
    r"|fund(?!am)|financ(?:e|ing)|arm(?:s|ed)?\b|subsidi[sz]|bankroll|buy|bought|purchas|receiv|obtain|gets?\b|got\b|sourc"
    r"|borrow|depend|rel(?:y|ie[sd])\b)",
    re.IGNORECASE,
)


def context_of(sentences: Sequence[Sentence], at: int, cause: str, subject: Subject) -> str | None:
    """Return the sector and the place that a sentence is about."""
    return setting_of(sentences, at, cause.split(), subject).context
