"""Training and evaluation of the sentence model, and the same model as an estimator for the study."""
