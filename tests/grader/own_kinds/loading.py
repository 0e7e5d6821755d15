import numpy as np


def read(name):
    table = np.loadtxt(name, delimiter=",")
    return table[:, :2], table[:, 2]
