"""Showing a folder in the system's file manager."""

import os
import subprocess
import sys
from pathlib import Path
from threading import Thread


def reveal(folder: Path) -> None:
    """Open a folder in the system's file manager. Raises OSError."""
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        command = ["open" if sys.platform == "darwin" else "xdg-open", str(folder.absolute())]
        env = dict(os.environ)
        if hasattr(sys, "frozen"):  # the app's libraries are for it and its workers alone
            env["LD_LIBRARY_PATH"] = env.get("LD_LIBRARY_PATH_ORIG", "")
        started = subprocess.Popen(command, env=env, start_new_session=True)
        # xdg-open may last as long as the file manager does.
        Thread(target=started.wait, daemon=True).start()
