"""The thesis's test results, on its own corpus: micro-F1, accuracy, precision and recall."""

from klausel_training.studies.topics.runs import Classifier

Figures = dict[str, tuple[float, float, float, float]]

# Table 6.1.
SMALL_WITHOUT_PARAGRAPH: Figures = {
    Classifier.SVC: (0.879, 0.794, 0.905, 0.853),
    Classifier.LOGISTIC: (0.729, 0.534, 0.649, 0.832),
    Classifier.MLKNN: (0.821, 0.750, 0.858, 0.787),
    Classifier.MLP: (0.872, 0.794, 0.922, 0.826),
}
# Table 6.2.
SMALL: Figures = {
    Classifier.SVC: (0.903, 0.837, 0.908, 0.897),
    Classifier.LOGISTIC: (0.763, 0.572, 0.687, 0.858),
    Classifier.MLKNN: (0.852, 0.779, 0.926, 0.790),
    Classifier.MLP: (0.889, 0.826, 0.932, 0.850),
}
# Table 6.3.
LEVEL_1: Figures = {
    Classifier.SVC: (0.904, 0.839, 0.921, 0.889),
    Classifier.LOGISTIC: (0.815, 0.655, 0.745, 0.899),
    Classifier.MLKNN: (0.844, 0.768, 0.873, 0.817),
    Classifier.MLP: (0.895, 0.820, 0.910, 0.881),
    Classifier.CNN: (0.867, 0.773, 0.908, 0.830),
    Classifier.EMBEDDING_CNN: (0.568, 0.468, 0.583, 0.553),
    Classifier.LSTM: (0.861, 0.791, 0.882, 0.840),
}
# Table 6.4.
LEVEL_2: Figures = {
    Classifier.SVC: (0.834, 0.706, 0.805, 0.866),
    Classifier.MULTI_INPUT_SVC: (0.842, 0.727, 0.865, 0.820),
    Classifier.LOGISTIC: (0.783, 0.601, 0.769, 0.798),
    Classifier.MLKNN: (0.775, 0.652, 0.830, 0.727),
    Classifier.MLP: (0.827, 0.704, 0.861, 0.794),
    Classifier.MULTI_INPUT_MLP: (0.837, 0.708, 0.863, 0.812),
    Classifier.CNN: (0.791, 0.643, 0.854, 0.736),
    Classifier.EMBEDDING_CNN: (0.470, 0.352, 0.635, 0.373),
    Classifier.MULTI_INPUT_CNN: (0.820, 0.695, 0.878, 0.769),
    Classifier.LSTM: (0.768, 0.642, 0.860, 0.694),
}
# Table 6.5: the SVC's F1 for each level-2 label that occurs in its test set.
SVC_BY_LABEL = {
    "batteryElectronicsAndPackaging": 1.000,
    "choiceOfLaw": 0.960,
    "codeOfConduct": 1.000,
    "contractChange": 0.286,
    "contractLanguage": 0.930,
    "contractObject": 0.783,
    "contractStorage": 0.977,
    "customerSupport": 0.556,
    "dataProtectionAndProcessing": 0.745,
    "definition:consumer": 0.970,
    "definition:customer": 0.000,
    "definition:entrepreneur": 0.970,
    "definition:other": 0.000,
    "delivery:acceptance": 0.727,
    "delivery:collection": 0.880,
    "delivery:costs": 0.769,
    "delivery:destination": 0.809,
    "delivery:inspectionAndDamages": 0.889,
    "delivery:liability": 0.941,
    "delivery:method": 0.629,
    "delivery:partialDeliveries": 0.615,
    "delivery:productAvailability": 0.732,
    "delivery:time": 0.758,
    "disputeResolution": 0.971,
    "intellectualProperty": 0.778,
    "liabilityScope": 0.840,
    "orderRestrictions": 0.400,
    "party": 0.769,
    "payment:costs": 0.533,
    "payment:creditRating": 0.786,
    "payment:default": 0.750,
    "payment:invoice": 0.222,
    "payment:method": 0.821,
    "payment:nettingAndWithholding": 0.941,
    "payment:time": 0.737,
    "placeOfFulfillment": 0.750,
    "placeOfJurisdiction": 0.941,
    "prices": 0.878,
    "realization:offerAndAcceptance": 0.916,
    "realization:orderProcess": 0.875,
    "retentionOfTitle": 0.979,
    "rightToRefuse": 0.000,
    "salvatorius": 0.947,
    "scope": 0.933,
    "sellerWithdrawalRight": 0.696,
    "userAccount": 0.588,
    "vouchersDiscountsPromotionsGiftcards": 0.939,
    "warranty:contractualClaims": 0.693,
    "warranty:exclusion": 0.533,
    "warranty:lapse": 0.868,
    "warranty:legalClaims": 0.754,
    "withdrawal:consequences": 0.800,
    "withdrawal:exclusion": 0.788,
    "withdrawal:form": 1.000,
    "withdrawal:right": 0.889,
}
