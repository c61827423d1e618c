import sys

import pytest

from bot.cli.main import main


@pytest.fixture
def commish(monkeypatch, capsys, tmp_path):
    """Runs the real entry point in a scratch folder. Returns the exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["commish", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        return ended.value.code, printed.out + printed.err

    return run
