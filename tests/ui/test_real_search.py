from dubeditor.script.phrases import places_of
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.inputs.opening import Inputs, read_script


def test_steering_a_real_model_from_the_keyboard(user, qtbot, tmp_path):
    def offered_after(*keys):
        user.press(*keys)
        translation = user.editor.translation
        qtbot.waitUntil(lambda: not (translation.running or translation.asked), timeout=120_000)
        assert user.editor.session.offered, translation.failure
        return user.editor.session.offered

    (tmp_path / "line.txt").write_text("We really have a very big problem here.")
    settings = Settings(EngineSettings("en", "de", "google-t5/t5-small"))
    script, _ = read_script(Inputs(tmp_path / "line.txt"), settings)
    Adaptation.create(tmp_path / "line.dub", script).close()
    user.open(tmp_path / "line.dub")
    offered_after()
    length = user.line.syllables
    assert all(each.syllables < length for each in offered_after("Ctrl+Shift+S"))
    assert all(each.syllables > length for each in offered_after("Ctrl+Shift+L"))

    user.press("Ctrl+A")
    user.type("Hier gibt es ")
    endings = offered_after("Ctrl+L")
    assert all(each.text.startswith("Hier gibt es ") for each in endings)
    user.press("Ctrl+1")
    assert (user.line.text, user.line.misfit) == (endings[0].text, 0)

    user.press("Ctrl+A")
    user.type("wirklich")
    assert not any(places_of("wirklich", each.text) for each in offered_after("Ctrl+Shift+A"))
    user.press("Ctrl+A")
    user.type("riesiges")
    assert all(places_of("riesiges", each.text) for each in offered_after("Ctrl+Shift+K"))
