import pytest

from fontmaker import make_font
from fonttag.card import read_card, shipped_model
from fonttag.training import load_corpus
from fonttag.training.corpus.cleaning import merge_spellings


def test_a_model_trained_on_own_labels_tags_a_new_font(labelled, cli, tmp_path):
    fonts, labels = labelled
    model = tmp_path / "own.pt"
    assert cli("train", fonts, "--labels", labels, "--min-families", 5, "-o", model).status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["own.pt"]
    assert {"heavy-hitter", "leaning", "bold"} <= {tag.name for tag in read_card(model).tags}

    make_font(tmp_path / "new" / "a.ttf", "Light One", stem=55, width=640)
    make_font(tmp_path / "new" / "b.ttf", "Heavy One", stem=180, width=640)
    cli("scan", tmp_path / "new", "--model", model)
    first, second = cli("suggest", "heavy-hitter", "--all", "--json", "--model", model).json
    assert first["family"] == "Heavy One"
    assert first["score"] > 0.5 > second["score"]

    refusal = cli("evaluate", fonts, "--labels", labels, "--model", model)
    assert (refusal.status, refusal.out) == (2, "")
    assert "has learned from all of these families" in " ".join(refusal.err.split())

    make_font(tmp_path / "new" / "c.ttf", "FONT 3")
    rows = "family,tag\nHeavy One,heavy-hitter\nLight One,unknown\nFont 3,heavy-hitter\n"
    (others := tmp_path / "others.csv").write_text(rows)
    outcome = cli("evaluate", tmp_path / "new", "--labels", others, "--model", model, "--json")
    assert [outcome.json[name] for name in ("families", "tags", "single_map")] == [2, 1, 1]
    assert "left out, as the model has learned from them: 1 of" in outcome.err


def test_a_file_from_a_spreadsheet_gives_the_same_corpus(labelled, tmp_path):
    fonts, labels = labelled
    rows = (
        labels.read_text().upper().replace(",", "; ").replace("-", " ").replace("\n", "\r\n;\r\n")
    )
    saved = tmp_path / labels.name
    saved.write_text(f"My fonts\r\n\r\n{rows}", "utf-8-sig")
    assert load_corpus(fonts, saved, 5) == load_corpus(fonts, labels, 5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("family,tag\nFont 1,a\nFnot 2,a\n", "line 3: "),
        ("family,tag\nFont 1,\n", "line 2: the tag is missing"),
        ("family,tag\n,serif\n", "line 2: the family is missing"),
        ("name,tag\nFont 1,a\n", "family, tag"),
        ("family,tag\nFont 1,a\n", "has 10 families"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(labelled, cli, tmp_path, content, message):
    (tmp_path / "bad.csv").write_text(content)
    outcome = cli("train", labelled[0], "--labels", tmp_path / "bad.csv", "-o", tmp_path / "m.pt")
    assert outcome.status == 2
    assert message in outcome.err
    assert not (tmp_path / "m.pt").exists()


def test_only_a_model_is_overwritten(labelled, cli, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    outcome = cli("train", labelled[0], "--labels", labelled[1], "--min-families", 5, "-o", notes)
    assert "is not a fonttag model" in outcome.err
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("Art Deco", "art-deco"),
        ("artdeco", "art-deco"),
        ("POSTERS", "poster"),
        ("brushes", "brush"),
        ("weddnig", "wedding"),
        ("ｓａｎｓ", "sans"),
        ("cafe\u0301", "café"),
        ("हिन्दी", "हिन्दी"),
        ("1970s", "1970s"),
        ("pastel", "pastel"),
    ],
)
def test_tags_are_cleaned(written, clean):
    common = ["poster", "wedding", "1960s"] * 4
    assert merge_spellings([*common, written], ["art-deco", "brush", "sans"])[written] == clean


def test_a_preset_that_needs_other_tags_says_so(labelled, cli, tmp_path):
    options = "--min-families", 5, "--preset", "best", "-o", tmp_path / "m.pt"
    outcome = cli("train", labelled[0], "--labels", labelled[1], *options)
    assert outcome.status == 2
    assert "stencil" in outcome.err


def test_training_spares_its_labels_its_fonts_and_the_shipped_model(labelled, cli, tmp_path):
    fonts, labels = labelled
    (tmp_path / "shipped.pt").symlink_to(shipped_model("tags"))
    font = next(fonts.rglob("*.?tf"))
    is_installed = (shipped_model("tags").parents[1] / "__init__.py").exists()
    shipped = "own files" if is_installed else "reads it"
    causes = {labels: "not a fonttag model", font: "a font", tmp_path / "shipped.pt": shipped}
    for output, cause in causes.items():
        before = output.read_bytes()
        outcome = cli("train", fonts, "--labels", labels, "--min-families", 5, "-o", output)
        assert cause in outcome.err
        assert output.read_bytes() == before


def test_families_that_are_both_light_and_bold_are_scored(labelled, cli, tmp_path):
    rows = [f"Font {n},{'light;bold' if n < 13 else 'serif'}\n" for n in range(1, 16)]
    (labels := tmp_path / "labels.csv").write_text("family,tag\n" + "".join(rows))
    figures = cli("evaluate", labelled[0], "--labels", labels, "--min-families", 3, "--json").json
    assert (figures["families"], figures["tags"]) == (15, 3)


def test_each_line_of_a_cell_is_a_tag(labelled, tmp_path):
    (labels := tmp_path / "labels.csv").write_text('family,tag\nFont 1,"acme\r\nposter"\n')
    assert load_corpus(labelled[0], labels, 1).names == ["acme", "poster"]
