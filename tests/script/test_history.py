from dataclasses import replace

from dubeditor.script.history import MAX_STEPS, History
from dubeditor.script.script import Change, Script
from dubeditor.script.settings import EngineSettings, Settings


def test_only_the_oldest_steps_are_forgotten():
    script = Script(Settings(EngineSettings("en", "de")), [], [])
    history = History(script, script.apply)
    for step in range(1, MAX_STEPS + 6):
        history.do("Name", Change(settings=replace(script.settings, show=str(step))))
    while history.undo():
        pass
    assert script.settings.show == "5"
    while history.redo():
        pass
    assert script.settings.show == str(MAX_STEPS + 5)
