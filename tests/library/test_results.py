"""Names in, and tables out."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import logitbook as lb

FITTERS = [
    lb.fit_linear,
    lb.fit_logistic,
    lambda X, y: lb.cross_validate(X, y, [1]).fit,
]


@pytest.fixture
def table(noisy):
    X, y = noisy(n=2)
    return pd.DataFrame(X, columns=["age", "mass"]), y


@pytest.mark.parametrize("fitter", FITTERS)
def test_columns_are_matched_by_name(fitter, table):
    X, y = table
    fit = fitter(X, y)
    shuffled = X.assign(note="text")[["note", "mass", "age"]]
    assert fit.names == ("age", "mass")
    assert_allclose(fit.predict(shuffled), fit.predict(X.to_numpy()), rtol=1e-12)
    for bad, words in [
        (X[["age"]], "lacks.*'mass'"),
        (X[["age", "mass", "age"]], "names repeat"),
        ([1, 2], r"shape \(m, 2\)"),
        ([[1, np.nan]], "row 0, column 1"),
    ]:
        with pytest.raises(ValueError, match=words):
            fit.predict(bad)


def test_the_printed_table(base):
    assert repr(lb.fit_logistic(pd.Series(base[0], name="dose"), base[1])) == (
        "Logistic regression, no penalty, cost 0.551444\n"
        "Gives the probability of 1, against 0\n"
        "\n"
        "term            weight  standard error\n"
        "(intercept)  -0.693147         1.22474\n"
        "dose           2.07944         1.65831"
    )
    assert "lam = 2 on standardized" in repr(lb.fit_linear(*base, 2, standardize=True))


def test_names_and_labels_stay_text(table):
    X, y = table
    X.columns = ["<b>age</b>", "two\nlines"]
    fit = lb.fit_logistic(X, np.where(y, "<i>", "&"))
    html = fit._repr_html_()
    assert "<td>&lt;b&gt;age&lt;/b&gt;</td>" in html
    assert "&lt;i&gt;" in html
    assert "<i>" not in html
    assert len(repr(fit).splitlines()) == 7


def test_the_terms_line_up_with_statsmodels(table):
    X, y = table
    terms = pd.DataFrame(lb.fit_logistic(X, y).terms).set_index("term")
    theirs = sm.Logit(y, X.assign(**{"(intercept)": 1})).fit(disp=False, tol=1e-12)
    assert list(terms.index) == ["(intercept)", "age", "mass"]
    assert_allclose(terms["weight"], theirs.params[terms.index], rtol=1e-8)
    assert_allclose(terms["standard error"], theirs.bse[terms.index], rtol=1e-8)


def test_every_model_has_terms(table):
    X, y = table
    for fit in lb.fit_linear(X, y), lb.fit_logistic(X, y, 1), lb.fit_lasso(X, y, 1):
        assert list(fit.terms) == ["term", "weight"]
        assert fit.terms["weight"].tolist() == [fit.b, *fit.w]
        assert repr(fit).endswith(repr(fit.terms))
    births = np.array(["preterm", "term", "postterm"])[np.arange(len(y)) % 3]
    fit = lb.fit_softmax(X, births)
    terms = pd.DataFrame(fit.terms).set_index("term")
    assert terms.loc["mass", "weight for term"] == fit.W[1, 2]


@pytest.mark.parametrize(
    "fitter",
    [
        *FITTERS[:2],
        lb.fit_softmax,
        lambda X, y: lb.fit_lasso(X, y, 1),
        lambda X, y: lb.logistic_path(X, y, [0, 1]),
        lambda X, y: lb.bootstrap(X, y, resamples=2),
        lambda X, y: lb.fit_scaling(X),
    ],
)
def test_a_fit_holds_no_row_of_the_data(fitter, noisy):
    few, many = (pickle.dumps(fitter(*noisy(m, 10))) for m in (200, 20_000))
    assert len(few) == len(many) < 5000
