"""Write a user's file safely, keeping its permissions, links and line ends."""

import errno
import os
import re
import secrets
import shutil
import sys
from codecs import BOM_UTF8
from collections import Counter
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

_DRAFT = re.compile(r"\.(?:(?P<writer>\d{1,9})-)?[0-9a-f]{8}\.part")  # 2.0.0 named no writer


def is_read_only(path: Path) -> bool:
    """Tell whether a file is read-only, even for an administrator, who could write to it."""
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def encoded_like(old: bytes, text: str) -> bytes:
    """Encode text with the byte-order mark and the line ends of the file that it replaces."""
    mark = BOM_UTF8 if old.startswith(BOM_UTF8) else b""
    before = old.removeprefix(mark).splitlines(keepends=True)
    ends = Counter(line[len(line.rstrip(b"\r\n")) :] for line in before)
    del ends[b""]
    usual = max(ends, key=ends.__getitem__, default=os.linesep.encode())
    lines = text.encode().replace(b"\n", usual).splitlines(keepends=True)
    if len(ends) > 1:  # each line that is unchanged keeps its own
        a, b = ([re.sub(rb"\r\n?", b"\n", line) for line in each] for each in (before, lines))
        for was, now, count in SequenceMatcher(None, a, b).get_matching_blocks():
            lines[now : now + count] = before[was : was + count]
    return mark + b"".join(lines)


def write_whole(path: Path, content: str | bytes, *, keep_as: Path | None = None) -> None:
    """Replace a file, which is left as it was if that fails. Raises OSError.

    The file that was there goes to `keep_as`, but only once the new one is on the disk.
    """
    if is_read_only(path):
        raise PermissionError(errno.EACCES, "it is read-only", str(path))
    if isinstance(content, str):
        old = path.read_bytes() if path.is_file() and not keep_as else b""
        content = encoded_like(old, content)
    if path.exists() and not path.is_file() and not keep_as:  # such as a pipe
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))
    clear_leftovers(path.parent)
    draft = path.with_name(f".{os.getpid()}-{secrets.token_hex(4)}.part")
    try:
        with draft.open("wb") as file:
            if path.is_file() and not keep_as:
                _copy_permissions(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if keep_as and path.exists():
            shutil.move(path, keep_as)
        if path.exists() and path.stat().st_nlink > 1:  # a rename would break its hard links
            shutil.copyfile(draft, path)
        else:
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: Path, new: Path) -> None:
    """Copy a file's owners and mode, as far as the disk and our own rights allow."""
    if sys.platform != "win32":
        for owners in ((-1, old.stat().st_gid), (old.stat().st_uid, -1)):
            with suppress(OSError):
                os.chown(new, *owners)
    with suppress(OSError):
        shutil.copymode(old, new)


def clear_leftovers(folder: Path) -> None:
    """Remove the drafts of writes that were killed."""
    for path in folder.glob(".*.part"):
        if (named := _DRAFT.fullmatch(path.name)) and not _is_writing(named["writer"]):
            with suppress(OSError):
                path.unlink()


def _is_writing(process: str | None) -> bool:
    """Tell whether a draft's writer is alive."""
    if process is None:
        return False
    if sys.platform == "win32":  # There, `os.kill` cannot merely ask.
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(process))
        except OSError as error:
            return isinstance(error, PermissionError)
        is_running = _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        _winapi.CloseHandle(handle)
        return is_running
    try:
        os.kill(int(process), 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
