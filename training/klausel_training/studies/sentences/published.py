"""The paper's weighted F1 figures. Their keys are also the plan of our runs."""

from klausel_training.studies.sentences.pipelines import Setup

# Table 1: with 3, 6 and 9 types.
TAXONOMIES = {
    Setup("SVM", "CV"): (0.796, 0.875, 0.828),
    Setup("Logistic regression", "CV"): (0.787, 0.848, 0.807),
    Setup("Extra trees", "CV"): (0.817, 0.874, 0.831),
}

# Table 4: over counts, and over TF-IDF.
CLASSIFIERS = {
    Setup(classifier, features): f1
    for classifier, figures in {
        "SVM": (0.828, 0.815),
        "Extra trees": (0.815, 0.783),
        "Logistic regression": (0.808, 0.719),
        "MLP": (0.757, 0.777),
        "Random forest": (0.705, 0.710),
        "Naive Bayes": (0.680, 0.616),
    }.items()
    for features, f1 in zip(("CV", "TFIDF"), figures, strict=True)
}

# Table 5: with the SVM, and with extra trees. Of its four word2vec models, the best.
PIPELINES = {
    Setup(classifier, pipeline): f1
    for pipeline, figures in {
        "CV": (0.828, 0.815),
        "PRE + CV": (0.826, 0.818),
        "PRE + SWR + CV": (0.735, 0.720),
        "PRE + SWR + Lemma + CV": (0.707, 0.688),
        "PRE + Lemma + CV": (0.816, 0.818),
        "Lemma + CV": (0.839, 0.809),
        "POS + CV": (0.823, 0.827),
        "POS + Lemma + CV": (0.830, 0.825),
        "SWR + POS + Lemma + CV": (0.694, 0.721),
        "word2vec": (0.701, 0.625),
    }.items()
    for classifier, f1 in zip(("SVM", "Extra trees"), figures, strict=True)
}

# Table 6: on the BGB, from it to 169 and to 312 rental sentences, and on those 312.
PORTABILITY = {
    Setup("Extra trees", "POS + CV"): (0.827, 0.825, 0.720, 0.713),
    Setup("Extra trees", "POS + Lemma + CV"): (0.825, 0.789, 0.709, 0.718),
    Setup("SVM", "CV"): (0.828, 0.728, 0.670, 0.707),
    Setup("SVM", "PRE + CV"): (0.826, 0.705, 0.667, 0.682),
    Setup("SVM", "Lemma + CV"): (0.839, 0.727, 0.680, 0.685),
    Setup("SVM", "POS + Lemma + CV"): (0.830, 0.694, 0.667, 0.707),
}
BEST = (0.839, 0.825, 0.720, 0.734)  # the same columns; the last is from its text

# Table 7, for this setup: on one split of the BGB, and from the BGB to the 169 rental sentences.
EXAMINED = Setup("SVM", "POS + Lemma + CV")
BY_TYPE = {
    "duty": (0.818, 0.684),
    "indemnity": (1.000, 0.400),
    "permission": (0.861, 0.883),
    "prohibition": (0.400, 0.000),
    "objection": (0.857, 0.556),
    "continuation": (0.909, 0.667),
    "consequence": (0.826, 0.585),
    "definition": (0.870, 0.000),
    "reference": (0.870, None),
}
