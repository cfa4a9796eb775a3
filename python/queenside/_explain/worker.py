"""The child process. It reads its job from its folder, and adds its news to a file there."""

from __future__ import annotations

import os
import pickle
import shutil
import signal
import sys
import threading
import traceback
import warnings

from queenside._explain.job import JOB_FILE, NEWS_FILE
from queenside._explain.study import Study


def main() -> None:
    leave, own_pid = os._exit, os.getpid()
    scratch, caller = os.getcwd(), os.dup(0)

    def await_hang_up() -> None:
        os.read(caller, 1)
        shutil.rmtree(scratch, ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(own_pid, signal.SIGKILL)
        leave(1)

    def tell(**news: object) -> None:
        if os.getpid() != own_pid:  # the solver forked, and this is its copy
            leave(0)
        with open(os.path.join(scratch, NEWS_FILE), "ab") as file:
            file.write(pickle.dumps(news))

    threading.Thread(target=await_hang_up, daemon=True).start()
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True  # the user's folder stays as it was
    try:
        with open(JOB_FILE, "rb") as file:
            job = pickle.load(file)
        Study(job, tell).conduct()
    except Exception:
        tell(failure=traceback.format_exc())
    leave(0)
