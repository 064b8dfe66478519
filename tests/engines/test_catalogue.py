from pathlib import Path

import pytest

from dubeditor.engines.catalogue import Pair, add_model, find_model, forget_model, models_for
from dubeditor.errors import DubError
from dubeditor.paths import PACKAGE


def names(source, target):
    return [model.name for model in models_for(source, target)]


@pytest.mark.parametrize(
    ("source", "target"),
    [("sv", "da")]
    + [pair for other in ("es", "de", "fr", "it", "pt") for pair in (("en", other), (other, "en"))],
)
def test_opus_mt_leads_each_pair(source, target):
    best = models_for(source, target)[0]
    assert best.repository.startswith("Helsinki-NLP/opus-mt-")
    assert best.licence and best.size_mb


def test_t5_stands_in_only_where_it_can():
    assert names("en", "de") == ["opus-mt-en-de", "t5-small"]
    assert names("de", "en") == ["opus-mt-de-en"]
    assert names("de", "ja") == []


def test_the_bundled_model_follows_opus_mt_and_keeps_its_name():
    assert names("en-GB", "es-MX") == ["opus-mt-en-es", "bundled-en-es"]
    folder = Path(find_model("bundled-en-es").folder)
    assert folder == PACKAGE / "models" / "bundled-en-es"
    with pytest.raises(DubError, match="another model is called bundled-en-es"):
        add_model("bundled-en-es", folder, Pair("en", "es"))


@pytest.mark.parametrize(
    ("source", "target", "prompt"),
    [
        ("en", "pt", ">>por<<"),
        ("en-US", "pt-PT", ">>por<<"),
        ("en", "pt-BR", ">>pob<<"),
        ("EN", "pt_br", ">>pob<<"),
        ("sv", "da", ">>da<<"),
        ("en-GB", "es-419", ""),
    ],
)
def test_the_prompt_names_the_variety(source, target, prompt):
    assert models_for(source, target)[0].pair_for(source, target).prompt == prompt


def test_a_longer_code_is_another_language():
    assert names("en", "frr") == []


def test_a_model_is_found_by_any_of_its_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models" / "mine").mkdir(parents=True)
    assert find_model("google-t5/t5-small") == find_model("T5-small")
    assert find_model("studio/opus-tuned").repository == "studio/opus-tuned"
    assert find_model("models/mine").folder == str(tmp_path.resolve() / "models" / "mine")


@pytest.mark.parametrize(
    "name", ["t5-smal", "./gone", "../gone", "/no/such/folder", "gone/best.pt"]
)
def test_an_unknown_name_is_refused(name):
    with pytest.raises(DubError, match="no model has that name"):
        find_model(name)


def test_an_added_model_leads_until_it_is_forgotten(tmp_path):
    add_model("house", tmp_path, Pair("en", "de"))
    model = add_model("house", tmp_path, Pair("en", "nl"))
    assert names("en", "de")[0] == "house"
    assert models_for("en", "nl") == [model] == [find_model("house")]
    forget_model(model)
    assert names("en", "nl") == []


def test_a_name_is_not_given_twice(tmp_path):
    with pytest.raises(DubError, match="another model is called t5-small"):
        add_model("t5-small", tmp_path, Pair("en", "de"))


def test_a_damaged_list_is_named(dubeditor_home):
    (dubeditor_home / "models.json").write_text("[{")
    with pytest.raises(DubError, match=r"models\.json"):
        models_for("en", "de")
