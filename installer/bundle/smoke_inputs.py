"""The small files that the smoke test gives to a built program."""

import io
import struct
import zipfile

# One empty page, twice as wide as it is high. PDFium needs no table of the objects.
PDF = b"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 144 72]>> endobj
trailer <</Root 1 0 R>>
%%EOF
"""
THREAD = """<div class="message" data-author="one">
<div class="message-body">P1 fly <s>J16</s> <b>J17</b> facing 2</div></div>"""
# Four by three empty squares, compressed with Zstandard.
TILED_MAP = """<map orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32">
<layer name="Ground" width="4" height="3">
<data encoding="base64" compression="zstd">KLUv/SAwRQAAEAAAAQCbAAs=</data></layer></map>"""
_PLAIN_SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}">
<rect width="{0}" height="{0}" fill="tan"/></svg>"""


def vassal_module() -> bytes:
    """Return a module of four pieces, whose labels are plain, bold, italic, and both."""
    stacks = "".join(
        f'<VASSAL.build.SetupStack owningBoard="Field" x="{30 + 104 * style}" y="92">'
        f'<VASSAL.build.PieceSlot entryName="Horse {style}" gpid="{style}">'
        f"+/null/label;;;14;;255,255,255;c;0;c;0;c;c;;Dialog;{style};0\t"
        f"piece;;;piece.svg;Horse {style}/3-3-6\tnull;0;0;"
        "</VASSAL.build.PieceSlot></VASSAL.build.SetupStack>"
        for style in range(4)
    )
    build_file = f"""<VASSAL.build.GameModule name="Trial"><VASSAL.build.Map mapName="Main">
<VASSAL.build.BoardPicker><VASSAL.build.Board name="Field" image="board.svg">
<VASSAL.build.HexGrid dx="52" dy="60" x0="30" y0="32"/></VASSAL.build.Board>
</VASSAL.build.BoardPicker>{stacks}</VASSAL.build.Map></VASSAL.build.GameModule>"""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("buildFile.xml", build_file)
        archive.writestr("images/board.svg", _PLAIN_SVG.format(400))
        archive.writestr("images/piece.svg", _PLAIN_SVG.format(40))
    return packed.getvalue()


def geotiff() -> bytes:
    """Return a grey GeoTIFF of 12 × 9 km in UTM zone 33.

    Its coordinate system is given by number, so PROJ must look it up.
    """
    width, height = 120, 90
    pixels = bytes(range(width)) * height
    keys = (1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32633)
    georeference = struct.pack("<9d12H", 100, 100, 0, 0, 0, 0, 500_000, 5_000_000, 0, *keys)
    long_tags = {
        256: width,
        257: height,
        258: 8,
        262: 1,
        273: 8 + len(georeference),
        279: len(pixels),
    }
    tags = [(tag, 4, 1, value) for tag, value in long_tags.items()]
    tags += [(33550, 12, 3, 8), (33922, 12, 6, 32), (34735, 3, len(keys), 80)]
    directory = struct.pack("<H", len(tags)) + b"".join(struct.pack("<HHII", *tag) for tag in tags)
    header = b"II*\0" + struct.pack("<I", 8 + len(georeference) + len(pixels))
    return header + georeference + pixels + directory + bytes(4)
