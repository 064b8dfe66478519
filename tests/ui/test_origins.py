from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from dubeditor.engines.catalogue import Pair, add_model
from dubeditor.script.candidate import Candidate, Result

OWN = Candidate("Wo ist er?", 3, -0.1, origin=("net",))
SHARED = Candidate("Wo denn?", 2, -0.9, ("he",), ("net", "<b>house"))


def shown(user, *candidates):
    adaptation = user.editor.session.adaptation
    adaptation.receive(adaptation.settings.engine, [Result(user.line.request, candidates)])
    model = user.editor.candidates.list.model()
    return [model.index(row).data() for row in range(model.rowCount())]


def test_origins_are_shown_only_where_there_are_several(at_work):
    assert shown(at_work, OWN) == ["Wo ist er?"]
    own, shared = shown(at_work, OWN, SHARED)
    assert own == "Wo ist er?   net"
    assert shared.startswith("Wo denn?   net + <b>house   ")
    plot = at_work.editor.candidates.plot
    plot.show()
    QTest.mouseMove(plot, plot.place(SHARED).toPoint())
    assert "net + &lt;b&gt;house" in QToolTip.text()


def test_the_settings_name_the_engines_to_join(user, worker, make_project, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "phrase"}')
    add_model("house", tmp_path, Pair("en", "de"))
    user.open(make_project())
    seen = []

    def choose(dialog):
        seen.append(dialog.joined.currentText())
        dialog.model.setCurrentText("t5-small")
        seen.append(dialog.joined.currentText())
        dialog.joined.setCurrentText("house")
        user.press("Return")

    user.expect_dialogs(choose)
    user.press("Ctrl+,")
    user.expect_dialogs(lambda dialog: seen.append(dialog.joined.currentText()))
    user.press("Ctrl+,")
    assert seen == ["The house engine (house)", "No other", "house"]
    assert (worker.engine.model, worker.engine.joined) == ("t5-small", ("house",))
