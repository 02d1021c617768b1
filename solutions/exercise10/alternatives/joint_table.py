import numpy as np


def posterior_probability(prior, sensitivity, specificity):
    given = np.array([prior, sensitivity, specificity])
    joint = np.array([prior, 1 - prior]) * [sensitivity, 1 - specificity]
    if given.min() < 0 or given.max() > 1 or not joint.any():
        raise ValueError
    return (joint / joint.sum())[0]
