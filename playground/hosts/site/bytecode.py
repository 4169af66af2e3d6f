"""Packs the site's Python as bytecode, which starts in half the time. Pyodide itself runs this.

It writes three packs: the standard library, NumPy and this package. Each holds every module that
is not left out by name here, so a module that is imported late is never missing.
"""

import json
import marshal
import sys
import zlib
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

PACKAGE = Path(__file__).parents[2]
UNUSED_STANDARD_LIBRARY = {
    *("email", "ftplib", "http", "imaplib", "mailbox", "mimetypes", "poplib", "smtplib"),
    *("socketserver", "wsgiref", "xml", "xmlrpc", "multiprocessing"),
    *("argparse", "cmd", "optparse", "_pyrepl", "bdb", "pdb", "doctest", "unittest", "pydoc"),
    *("compileall", "modulefinder", "pickletools", "profile", "pstats", "timeit", "trace"),
    *("configparser", "plistlib", "sqlite3", "tarfile", "wave"),
    *("_pydatetime", "_pyio"),  # slow copies of modules that are built in
}
ENCODINGS = ("__init__", "aliases", "ascii", "latin_1", "cp437", "utf_", "unicode_escape")
UNUSED_NUMPY = ("tests", "testing", "f2py", "fft", "polynomial", "distutils", "_pyinstaller")
NUMPY_DOCSTRINGS = ("_add_newdocs.py", "_add_newdocs_scalars.py")  # imported, so packed empty
UNUSED_PACKAGE = ("ui", "server", "launch", "xlsx.py")
PACKED = ("*.py", "course/*.toml", "data/digits.txt")
PYC_HEADER = MAGIC_NUMBER + bytes(12)  # no flags, and no source to compare with


def write_packs(wheel: Path, folder: Path) -> None:
    """Write the packs into `folder`, with the NumPy of `wheel`."""
    _write(folder / "stdlib.pack", _standard_library())
    _write(folder / "numpy.pack", _numpy(wheel))
    _write(folder / "playground.pack", package_files())


def _standard_library() -> Iterator[tuple[str, bytes]]:
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        for name in archive.namelist():
            top, _, rest = name.removesuffix(".py").partition("/")
            is_used = name.endswith(".py") and top not in UNUSED_STANDARD_LIBRARY
            if is_used and (top != "encodings" or rest.startswith(ENCODINGS)):
                yield name, archive.read(name)


def _numpy(wheel: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(wheel) as archive:
        for name in archive.namelist():
            is_code = name.endswith((".py", ".so")) and "_tests." not in name
            if is_code and set(name.split("/")).isdisjoint(UNUSED_NUMPY):
                yield name, b"" if name.endswith(NUMPY_DOCSTRINGS) else archive.read(name)


def package_files() -> Iterator[tuple[str, bytes]]:
    """Yield the name and contents of each file of this package that the site gets."""
    for path in sorted(path for pattern in PACKED for path in PACKAGE.rglob(pattern)):
        name = path.relative_to(PACKAGE.parent)
        if set(name.parts).isdisjoint(UNUSED_PACKAGE):
            yield name.as_posix(), path.read_bytes()


def _write(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write a pack: a line of JSON with each file's name and size, and then the files.

    It is compressed as a whole, so the browser inflates it far sooner than Python would a ZIP file.
    """
    packed = [_compiled(name, contents) for name, contents in files]
    index = json.dumps([(name, len(contents)) for name, contents in packed]) + "\n"
    path.write_bytes(zlib.compress(index.encode() + b"".join(each for _, each in packed)))


def _compiled(name: str, contents: bytes) -> tuple[str, bytes]:
    """Replace a Python source by bytecode that has no docstrings. Leave any other file as it is."""
    if not name.endswith(".py"):
        return name, contents
    code = compile(contents, name, "exec", dont_inherit=True, optimize=2)
    return f"{name}c", PYC_HEADER + marshal.dumps(code)
