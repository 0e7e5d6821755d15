import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import annlab as ann
from annlab.estimators import MLPClassifier, MLPRegressor
from annlab.tabular import train_table

IRIS = load_iris()
NAMES = IRIS.target_names[IRIS.target]
QUICK = {"hidden_layer_sizes": (16,), "learning_rate": 0.02, "epochs": 15}


@parametrize_with_checks([MLPClassifier(**QUICK), MLPRegressor(**QUICK)])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_text_labels_with_early_stopping_on_a_small_table():
    model = MLPClassifier(learning_rate=0.01, epochs=1000, early_stopping=True)
    pipeline = make_pipeline(StandardScaler(), model).fit(IRIS.data, NAMES)
    assert np.mean(pipeline.predict(IRIS.data) == NAMES) > 0.9
    assert model.history_.epochs == model.history_.kept_epoch + model.patience


def test_a_grid_search_over_a_pipeline_in_two_processes():
    pipeline = make_pipeline(StandardScaler(), MLPClassifier(**QUICK))
    search = GridSearchCV(pipeline, {"mlpclassifier__l2": [100, 0.001]}, cv=3, n_jobs=2)
    search.fit(IRIS.data, NAMES)
    assert search.best_params_ == {"mlpclassifier__l2": 0.001}
    assert search.best_score_ > 0.9


def test_data_frames(brief):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(IRIS.data, columns=IRIS.feature_names)
    model = MLPClassifier(**QUICK).fit(frame, pandas.Series(NAMES))
    assert model.score(frame, NAMES) > 0.9
    with pytest.raises(ValueError, match="feature names"):
        model.predict(frame.iloc[:, ::-1])
    assert train_table(pandas.read_csv(ann.datasets.penguins_csv()), "sex").rows == 333


def test_ctrl_c_reaches_the_caller(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(ann.CrossEntropy, "evaluate", interrupt)
    with pytest.raises(KeyboardInterrupt):
        MLPClassifier().fit(IRIS.data, NAMES)
