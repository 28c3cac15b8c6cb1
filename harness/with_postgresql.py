"""Runs a command with DATABASE_URL set to a throwaway PostgreSQL."""

import os
import subprocess
import sys

from harness.programs import postgresql

if __name__ == "__main__":
    with postgresql() as url:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": url}))
