"""Chapter 17's own cells, run on other files with only the parameters replaced."""

import io
import re
from contextlib import redirect_stdout
from functools import cache

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binom, norm
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score

import logitbook as lb
from logitbook import datasets
from logitbook.site.running import run_notebook
from support.pages import ROOT, cells, prose

pytestmark = pytest.mark.filterwarnings("error")

CHAPTER = ROOT / "chapters" / "17-your-own-data.ipynb"
NOTEBOOK = nbformat.read(CHAPTER, as_version=4)
PENGUINS = datasets.csv_path("penguins.csv").read_text(encoding="utf-8")
SPLIT, RECIPE = "## Choose λ, and fit", "That ends the recipe."  # where a run can stop


def is_parameters(cell):
    return "parameters" in cell.metadata.get("tags", [])


def run(until, **parameters):
    """The notebook's variables after the cells above `until`, and what it printed."""
    end = next(i for i, c in enumerate(NOTEBOOK.cells) if c.source.startswith(until))
    scope = {}
    with redirect_stdout(io.StringIO()) as printed:
        for cell in NOTEBOOK.cells[:end]:
            if cell.cell_type == "code":
                exec(cell.source, scope)
            if is_parameters(cell):
                scope |= parameters
    return scope | {"printed": printed.getvalue()}


def run_text(text, until=SPLIT, **parameters):
    return run(until, PATH=io.BytesIO(text.encode()), **parameters)


def run_table(table, until=RECIPE, **parameters):
    defaults = {
        "LABEL": "status",
        "POSITIVE": "churned",
        "NUMBERS": ["months", "bill"],
        "CATEGORIES": ["plan"],
    }
    return run_text(table.to_csv(index=False), until, **defaults | parameters)


def source_with(text):
    (source,) = [c.source for c in cells(CHAPTER, "code") if text in c.source]
    return source


@cache
def penguins():
    return run("## Exercises")


# A second data set, whose true model is known.

PLANS = {"Basic": 0, "None": 1.5, "NA": -1, "": 2.5}


def true_probability(months, bill, plan):
    return expit(-0.08 * (months - 30) + 0.001 * (bill - 4000) + plan)


def customers(m, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "months": rng.uniform(0, 60, m).round(1),
            "bill": rng.normal(4000, 900, m).round(),
            "plan": rng.choice(list(PLANS), m),
        }
    )
    table["p"] = true_probability(table.months, table.bill, table.plan.map(PLANS))
    table["status"] = np.where(rng.random(m) < table.p, "churned", "stayed")
    return table


@cache
def churn(positive):
    return run_table(customers(4000).sort_values("status"), POSITIVE=positive)


@pytest.mark.parametrize("positive", ["churned", "stayed"])
def test_the_printed_results_are_the_held_out_ones_and_cover_the_truth(positive):
    book, world = churn(positive), customers(100_000, seed=1)
    assert not (book["train"] & book["test"]).any()
    held_out = book["labelled"]["status"][book["test"]] == positive
    p = book["search"].predict_proba(book["X"][book["test"]])[:, 1]
    base = np.full(len(p), book["y"][book["train"]].mean())
    for name, measure in [
        ("AUC", roc_auc_score),
        ("log loss", log_loss),
        ("accuracy", lambda y, p: accuracy_score(y, p >= 0.5)),
    ]:
        line = re.search(f"^{name} (.*)", book["printed"], re.M)[1]
        model, low, high, base_rate = map(float, line.split())
        assert model == pytest.approx(measure(held_out, p), abs=5e-4)
        assert base_rate == pytest.approx(measure(held_out, base), abs=5e-4)
        assert low < measure(world.status == "churned", world.p) < high < low + 0.1


def test_a_new_raw_row_gets_the_true_probability_of_either_label():
    rows = [
        {"plan": f" {plan.upper()}", "Bill": "3000", "months": 40} for plan in PLANS
    ]
    rows.append({"plan": None, "Bill": 3000.0, "months": 40})
    truth = true_probability(40, 3000, np.array([*PLANS.values(), PLANS[""]]))
    churned, stayed = (
        np.hstack([churn(label)["probability"](row) for row in rows])
        for label in ("churned", "stayed")
    )
    assert churned == pytest.approx(truth, abs=0.05)
    assert stayed == pytest.approx(1 - churned)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"plan": "basik", "bill": 1, "months": 1}, "'plan'.*'basik'"),
        ({"plan": "basic", "bill": "3,750", "months": 1}, "'bill'.*'3,750'"),
        ({"plan": "basic", "months": 1}, "'bill'"),
    ],
)
def test_a_new_row_that_is_unclear_is_refused(row, message):
    with pytest.raises(ValueError, match=message):
        churn("churned")["probability"](row)


def test_the_final_model_refuses_a_category_that_skipped_the_cleaning():
    row = pd.DataFrame([{"months": 1, "bill": 1, "plan": "Basic"}])
    with pytest.raises(ValueError, match="Basic"):
        churn("churned")["model"].predict_proba(row)


def test_each_fold_learns_its_own_medians_scales_and_categories():
    table = customers(120)
    table.loc[::7, "bill"] = np.nan
    table.loc[:5, "plan"] = [f"rare {i}" for i in range(6)]
    book = run_table(table)
    X, y, folds = (book[name][book["train"]] for name in ("X", "y", "turn"))
    losses = []
    for held in (folds % 5 == k for k in range(5)):
        numbers = X[["months", "bill"]]
        filled = numbers.fillna(numbers[~held].median())
        F = (filled - filled[~held].mean()) / filled[~held].std(ddof=0)
        F["gap"] = X.bill.isna()
        F = F.join(pd.get_dummies(X.plan)[X.plan[~held].unique()]).astype(float)
        fit = lb.fit_logistic(F[~held], y[~held], lam=book["best_lam"])
        losses.append(log_loss(y[held], fit.probability(F[held])))
    assert -book["search"].best_score_ == pytest.approx(np.mean(losses))


# Tables that are awkward to fit.

SMALL = customers(150)
AWKWARD = {
    "constant, repeated, derived and empty columns": (
        SMALL.assign(
            rate=SMALL.bill * 1.2 / SMALL.bill,
            again=SMALL.bill,
            years=SMALL.months / 12,
            blank=np.nan,
            country="UK",
        ),
        {
            "NUMBERS": ["months", "bill", "rate", "again", "years", "blank"],
            "CATEGORIES": ["plan", "country"],
        },
    ),
    "separable, with no categories": (
        SMALL.assign(bill=SMALL.bill + 1e4 * (SMALL.status == "churned")),
        {"CATEGORIES": []},
    ),
    "ten of a class, with no numbers": (
        SMALL.assign(status=np.where(SMALL.p.rank() > 140, "churned", "stayed")),
        {"NUMBERS": []},
    ),
}


@pytest.mark.parametrize(("table", "parameters"), AWKWARD.values(), ids=AWKWARD)
def test_an_awkward_table_is_fitted_and_the_libraries_agree(table, parameters):
    book = run_table(table, **parameters)
    assert book["results"].loc["AUC", "model"] > 0.7
    assert (book["results"].high - book["results"].low > 0.05).all()
    assert book["printed"].endswith("logitbook:   0.000\nstatsmodels: 0.000\n")


def test_statsmodels_walks_away_from_weights_that_are_not_its_minimum():
    book = dict(penguins())
    exec(source_with("sm.GLM").replace("lam=best_lam", "lam=2 * best_lam"), book)
    assert np.abs(book["ours"].probability(book["prepared"]) - book["p"]).max() > 0.01
    assert book["theirs"].predict() == pytest.approx(book["p"], abs=0.002)


@pytest.mark.parametrize("numbers", [["months", "bill"], ["months"]])
def test_copies_of_a_row_stay_in_one_fold(numbers):
    table = pd.concat([SMALL] * 5).sample(frac=1, random_state=0)
    book = run_table(table, SPLIT, NUMBERS=numbers)
    assert (book["turn"].groupby(table.index.to_numpy()).nunique() == 1).all()
    assert book["test"].sum() == pytest.approx(len(table) / 3, abs=15)


def test_copies_do_not_narrow_the_intervals():
    once, five_times = (run_table(pd.concat([SMALL] * k))["results"] for k in (1, 5))
    widths = (five_times.high - five_times.low) / (once.high - once.low)
    assert widths.tolist() == pytest.approx([1, 1, 1], abs=0.15)


@pytest.mark.parametrize("seed", range(3))
def test_uneven_copies_of_noise_do_not_look_like_a_pattern(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(60, 25))).add_prefix("x")
    numbers, table.iloc[:4] = list(table), np.nan
    table["status"] = rng.permutation(["churned", "stayed"] * 30)
    table = table.loc[table.index.repeat(rng.geometric(0.25, 60))]
    results = run_table(table, NUMBERS=numbers, CATEGORIES=[])["results"]
    assert results.low["AUC"] < 0.5 < results.high["AUC"]


def test_strangers_who_match_and_agree_all_count():
    def debtors(m, seed):
        rng = np.random.default_rng(seed)
        bill = rng.gamma(2, 400, m).round(2) * (rng.random(m) < 0.15)
        p = np.where(bill, expit(bill / 400 - 2), 0.001)
        table = pd.DataFrame({"months": rng.integers(18, 80, m), "bill": bill})
        return table.assign(status=np.where(rng.random(m) < p, "churned", "stayed"))

    book, world = run_table(debtors(3000, 0), CATEGORIES=[]), debtors(50_000, 1)
    assert book["group"].nunique() < 1000
    p, y = book["search"].predict_proba(world[["months", "bill"]])[:, 1], world.status
    y = y == "churned"
    truth = [roc_auc_score(y, p), log_loss(y, p), accuracy_score(y, p >= 0.5)]
    assert ((book["results"].low < truth) & (truth < book["results"].high)).all()


@pytest.mark.parametrize(
    "plan", [np.arange(150) % 25, SMALL.status], ids=["25 kinds", "separable"]
)
def test_rows_that_match_by_chance_are_split_up(plan):
    book = run_table(SMALL.assign(plan=plan), SPLIT, NUMBERS=[])
    assert book["X"].plan[book["train"]].nunique() == len(set(plan))
    assert book["group"].is_unique


def test_the_printed_line_for_a_column_of_people_keeps_each_person_together():
    book = run_table(SMALL.assign(person=[f"p{i // 3}" for i in range(150)]), SPLIT)
    (line,) = re.findall("`(group = .*?)`", prose(CHAPTER))
    exec(f"{line}\n{source_with('deck =')}", book)
    assert (book["turn"].to_numpy().reshape(50, 3).std(axis=1) == 0).all()


def test_a_common_kind_of_row_is_not_taken_for_copies():
    unused = SMALL[:60].assign(months=0, bill=0, plan="Basic", status="churned")
    book = run_table(pd.concat([SMALL, unused]), SPLIT)
    assert book["group"].is_unique


def test_numbered_columns_are_names_and_true_is_a_number():
    table = SMALL.assign(p=SMALL.months > 30).set_axis(range(5), axis="columns")
    book = run_table(table, LABEL=4, NUMBERS=[3, 1], CATEGORIES=[2])
    assert book["prepared"].shape == (150, 2 + len(PLANS))
    assert book["X"]["3"].tolist() == (SMALL.months > 30).tolist()


def test_a_point_that_may_mark_thousands_is_refused():
    bills = [f"{bill / 4:,.0f}".replace(",", ".") for bill in SMALL.bill]
    with pytest.raises(ValueError, match=r"'bill' has '1\.\d{3}'"):
        run_table(SMALL.assign(bill=bills), SPLIT)
    decimals = SMALL.assign(bill=[f"{bill / 1000:.3f}" for bill in SMALL.bill])
    assert run_table(decimals, SPLIT)["X"].bill.tolist() == (SMALL.bill / 1000).tolist()


def test_a_file_that_is_not_utf_8_is_refused_with_the_remedy():
    file = io.BytesIO(PENGUINS.replace("Adelie", "Adélie").encode("cp1252"))
    with pytest.raises(ValueError, match="CSV UTF-8"):
        run(SPLIT, PATH=file)


@pytest.mark.parametrize("positive", [1, "1", True, 0, "0", False])
@pytest.mark.parametrize("written", [("1", "0"), ("1.0", "0.0"), ("TRUE", "False")])
def test_the_positive_label_may_be_written_in_any_way(written, positive):
    churned = SMALL.status == "churned"
    table = SMALL.assign(status=np.where(churned, *written))
    y = run_table(table, SPLIT, POSITIVE=positive)["y"]
    assert y.tolist() == (churned == bool(int(positive))).tolist()


def test_a_code_is_one_category_with_or_without_a_decimal_point():
    table = SMALL.assign(plan=["1", "1.0", "10", "10.00", "1.5"] * 30)
    found = run_table(table, SPLIT)["X"].plan.value_counts().to_dict()
    assert found == {"1": 60, "10": 60, "1.5": 30}


@pytest.mark.parametrize(
    ("change", "parameters", "message"),
    [
        ({"plan": [f"c{i}" for i in range(150)]}, {}, "'plan' has 150"),
        ({"status": ["churned"] * 9 + ["stayed"] * 141}, {}, "'status'.*'churned'"),
        ({"status": "churned"}, {}, "'status'.*one other"),
        ({}, {"POSITIVE": "left"}, "'status'.*'left'.*'stayed'"),
        ({}, {"CATEGORIES": ["Status"]}, "each once.*'Status'"),
        ({}, {"NUMBERS": [], "CATEGORIES": []}, "some features"),
        ({}, {"NUMBERS": ["plan"], "CATEGORIES": []}, "'plan' has 'None'"),
    ],
)
def test_a_table_that_cannot_be_fitted_is_refused_by_name(change, parameters, message):
    with pytest.raises(ValueError, match=message):
        run_table(SMALL.assign(**change), SPLIT, **parameters)


# The penguins' file, as people save it.

HEADER, BODY = PENGUINS.split("\n", 1)
SAME = {
    "semicolons": PENGUINS.replace(",", ";"),
    "tabs": PENGUINS.replace(",", "\t"),
    "spaces": PENGUINS.replace(",", " , "),
    "capitals": PENGUINS.upper(),
    "mixed case": PENGUINS.replace("Adelie", "adelie ", 9).replace(",male", ",Male", 9),
    "byte-order mark": "\ufeff" + PENGUINS.replace("\n", "\r\n"),
    "NA for gaps": PENGUINS.replace(",,", ",NA,"),
    "blank rows": PENGUINS.replace("\n", "\n\n,,,,,,,\n", 5),
    "units": f"{HEADER}\n,,mm,mm,mm,g,,\n{BODY}",
    "totals": PENGUINS + "Total,,15021.3,5865.7,68713,1437000,,\n",
}
REFUSED = {
    "'body_mass_g' has '?'": PENGUINS.replace("3750", "?", 1),
    "'body_mass_g' has '#N/A!'": PENGUINS.replace("3750", "#N/A!", 1),
    "'body_mass_g' has 'inf'": PENGUINS.replace("3750", "inf", 1),
    "'body_mass_g' has '3,750'": PENGUINS.replace("3750", '"3,750"', 1),
    "be longer. Expected 8 fields in line 2": PENGUINS.replace("3750", "3,750", 1),
    "'bill_length_mm' has '39,1'": PENGUINS.replace(",", ";").replace(".", ","),
    "'Unknown': 1": PENGUINS.replace(",male", ",Unknown", 1),
    "'Total': 1": PENGUINS + ",,15021.3,5865.7,68713,1437000,Total,\n",
    "first line. The names are ['Survey', ''": "Survey,,,,,,,\n" + PENGUINS,
    "first line must name 'sex'": "Survey, 2009\n" + PENGUINS,
    "one column 'sex'": PENGUINS.replace("year", "Sex"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_file_saved_in_another_way_gives_the_same_table_and_split(text):
    book = run_text(text)
    birds = pd.read_csv(io.StringIO(PENGUINS)).dropna()
    birds["species"] = birds.species.str.lower()
    assert book["X"].to_numpy().tolist() == birds[list(book["X"])].to_numpy().tolist()
    assert book["y"].tolist() == (birds.sex == "male").tolist()
    assert book["test"].tolist() == penguins()["test"].tolist()


@pytest.mark.parametrize(("message", "text"), REFUSED.items(), ids=REFUSED)
def test_an_unclear_file_is_refused_with_the_cause(message, text):
    with pytest.raises(ValueError, match=re.escape(message)):
        run_text(text)


def test_the_whole_notebook_runs_in_a_kernel_and_draws_the_readers_names(
    tmp_path, monkeypatch
):
    label, positive = r"Paid $\x$ [net]", "<b>$5 or $6"
    table = SMALL.assign(status=SMALL.status.replace("churned", positive))
    table.rename(columns={"status": label}).to_csv(tmp_path / "a b.csv")
    notebook = nbformat.read(CHAPTER, as_version=4)
    (cell,) = filter(is_parameters, notebook.cells)
    names = [line.partition(" = ")[0] for line in cell.source.splitlines()]
    assert names == ["PATH", "LABEL", "POSITIVE", "NUMBERS", "CATEGORIES"]
    values = str(tmp_path / "a b.csv"), label, positive, ["months"], ["plan"]
    cell.source = f"{', '.join(names)} = {values!r}"
    monkeypatch.setenv("LOGITBOOK_SITE_BUILD", "1")  # figures as SVG, with their text
    run_notebook(notebook, tmp_path / CHAPTER.name)
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    assert [out.text for out in outputs if out.get("name") == "stderr"] == []
    (figure,) = filter(None, (o.get("data", {}).get("text/html") for o in outputs))
    assert label in figure and "truly &lt;b&gt;$5 or $6" in figure


# The statistics.


@pytest.mark.parametrize("m", [20, 111, 1000])
def test_the_interval_for_accuracy_covers_every_true_value(m):
    interval, right = penguins()["interval"], np.arange(m + 1)
    low, high = np.transpose([interval(pd.Series(range(m)) < k) for k in right])
    truths = np.linspace(0.5, 0.9995, 300)[:, None]
    coverage = (binom.pmf(right, m, truths) * (low <= truths) * (truths <= high)).sum(1)
    assert coverage.min() > 0.9 and coverage.mean() > 0.945


@pytest.mark.parametrize(
    ("ones", "zeros", "distance"),
    [(55, 55, 1.2), (55, 55, 4.5), (4, 100, 1.2), (4, 100, 2.7)],
    ids=["ordinary", "nearly perfect", "few 1s", "few 1s and strong"],
)
def test_the_intervals_for_auc_and_log_loss_cover_the_truth(ones, zeros, distance):
    """The classes are two bell curves, so the true AUC has a closed form."""
    rng, book = np.random.default_rng(0), dict(penguins())
    book |= {"y": pd.Series(np.arange(ones + zeros) < ones), "test": slice(None)}
    book["group"], y = np.arange(ones + zeros), book["y"].to_numpy()
    x = rng.normal(size=(4000, len(y))) + distance * y
    scores = distance * (x - distance / 2) + np.log(ones / zeros)
    truth = [norm.cdf(distance / 2**0.5), np.logaddexp(0, (1 - 2 * y) * scores).mean()]
    source = source_with("decision_function") + "\n" + source_with("bad_loss =")
    code = compile(source.replace("search.decision_function(X[test])", "z"), "", "exec")
    covered = []
    for book["z"] in scores[:250]:
        exec(code, book)
        _, low, high = book["results"].to_numpy()[:2].T
        covered.append((low <= truth) & (truth <= high))
    assert np.mean(covered, axis=0).min() >= 0.93


def test_the_penguins_split_is_a_typical_one():
    book, rng = penguins(), np.random.default_rng(0)
    F, y, results = book["prepared"], book["y"].to_numpy(), []
    for _ in range(100):
        held = rng.permutation(len(y)) < len(y) / 3
        fit = lb.fit_logistic(F[~held], y[~held], lam=book["best_lam"])
        p = fit.probability(F[held])
        results.append([roc_auc_score(y[held], p), log_loss(y[held], p)])
    low, high = np.percentile(results, [25, 75], axis=0)
    printed = book["results"].model[:2]
    assert ((low < printed) & (printed < high)).all()


def test_one_median_shrinks_the_weight_for_mass_even_with_the_gaps_marked():
    book, marked = penguins(), []
    true, measured = 1000 * book["complete"].w[2], book["measured"]
    one_median, by_species, dropped = np.median(book["draws"], axis=0) / true
    assert one_median < 2 / 3 and [by_species, dropped] == pytest.approx([1, 1], 0.03)
    for seed in range(50):
        gap = np.random.default_rng(seed).permutation(len(measured)) < 20
        mass = measured.body_mass_g.mask(gap)
        F = measured.assign(body_mass_g=mass.fillna(mass.median()), gap=gap)
        marked.append(1000 * lb.fit_logistic(F, book["male"]).w[2])
    assert np.median(marked) / true < 0.75


def test_the_answer_to_the_exercise_on_kilograms():
    bird = {"species": "Adelie", "bill_length_mm": 41, "bill_depth_mm": 19}
    rows = [bird | {"body_mass_g": mass} for mass in (4200, 4.2)]
    grams, kilograms = penguins()["probability"](pd.DataFrame(rows))
    assert grams > 0.97 and kilograms < 0.001
