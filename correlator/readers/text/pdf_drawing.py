"""What a PDF page draws besides its text, as far as that strikes words out or lets white ones show."""

from ctypes import c_float, c_uint
from typing import Any

from pypdfium2 import raw as pdfium

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, as the file has them."""

_THICKEST_RULE = 3
_MOST_SHAPES = 3_000
"""A page with more is a chart or a map. Its shapes are not examined, and all its text is kept."""
_NEARLY_WHITE = 248


class Drawing:
    """The shapes of one page."""

    def __init__(self, page: Any) -> None:
        self.rules: list[Box] = []
        """Thin lines, and the middles of a reviewer's strike-outs."""
        self._grounds: list[Box] = []
        self._colour = [c_uint() for _ in range(4)]
        objects = (pdfium.FPDFPage_GetObject(page, at) for at in range(pdfium.FPDFPage_CountObjects(page)))
        shapes = [each for each in objects if pdfium.FPDFPageObj_GetType(each) != pdfium.FPDF_PAGEOBJ_TEXT]
        if len(shapes) > _MOST_SHAPES:
            self._grounds.append(page.get_bbox())
        else:
            for shape in shapes:
                self._add(shape)
        for at in range(min(_MOST_SHAPES, pdfium.FPDFPage_GetAnnotCount(page))):
            if annotation := pdfium.FPDFPage_GetAnnot(page, at):
                self._add_strike_out(annotation)
                pdfium.FPDFPage_CloseAnnot(annotation)

    def hides(self, characters: Any, at: int) -> bool:
        """Whether a character is white or has no ink, with nothing behind it. OCR lays such text over a picture."""
        is_white = pdfium.FPDFText_GetFillColor(characters, at, *self._colour) and self._is_white()
        mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(characters, at))
        if mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE and not (
            is_white and mode == pdfium.FPDF_TEXTRENDERMODE_FILL
        ):
            return False
        left, bottom, right, top = characters.get_charbox(at)
        return not any(
            box[0] <= right and left <= box[2] and box[1] <= top and bottom <= box[3] for box in self._grounds
        )

    def _add(self, shape: Any) -> None:
        bounds = [c_float() for _ in range(4)]
        pdfium.FPDFPageObj_GetBounds(shape, *bounds)
        left, bottom, right, top = (each.value for each in bounds)
        is_path = pdfium.FPDFPageObj_GetType(shape) == pdfium.FPDF_PAGEOBJ_PATH
        if is_path and min(right - left, top - bottom) <= _THICKEST_RULE:
            self.rules.append((left, bottom, right, top))
        elif not (is_path and pdfium.FPDFPageObj_GetFillColor(shape, *self._colour) and self._is_white()):
            self._grounds.append((left, bottom, right, top))

    def _add_strike_out(self, annotation: Any) -> None:
        if pdfium.FPDFAnnot_GetSubtype(annotation) != pdfium.FPDF_ANNOT_STRIKEOUT:
            return
        quad = pdfium.FS_QUADPOINTSF()
        for at in range(
            min(_MOST_SHAPES - len(self.rules), pdfium.FPDFAnnot_CountAttachmentPoints(annotation))
        ):
            pdfium.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)
            across, middle = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
            self.rules.append((min(across), middle, max(across), middle))

    def _is_white(self) -> bool:
        return all(channel.value >= _NEARLY_WHITE for channel in self._colour[:3])
