"""The incremental store: text in, checked modules out.

    workspace = Workspace()
    workspace.open(Source(path, "println(x);"))
    workspace.check(path)  # {path: [an `undefined-name` diagnostic]}

Start at `store.py`. `membership.py` finds the project, package or folder of a file, `universe.py` holds the modules of
one of those, and `watching.py` notices when their files change.
"""

from xero_core.workspace.checking import Program
from xero_core.workspace.files import UnreadableFile
from xero_core.workspace.project import Project
from xero_core.workspace.store import Workspace
from xero_core.workspace.watching import DiskSnapshot

__all__ = ["DiskSnapshot", "Program", "Project", "UnreadableFile", "Workspace"]
