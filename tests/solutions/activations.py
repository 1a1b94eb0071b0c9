"""An independent solution to the activations exercise."""

import math

from teaching.logarithms import log_sum_exp


def relu(z):
    return z if z > 0 else 0.0


def relu_slope(activation):
    return 1.0 if activation > 0 else 0.0


def sigmoid(z):
    try:
        return 1 / (1 + math.exp(-z))
    except OverflowError:
        return 0.0


def sigmoid_slope(activation):
    return activation - activation**2


def softmax(sums):
    bottom = log_sum_exp(sums)
    return [math.exp(sums[i] - bottom) for i in range(len(sums))]


def softmax_jacobian(activations):
    matrix = []
    for i in range(len(activations)):
        row = [-activations[i] * activations[j] for j in range(len(activations))]
        row[i] += activations[i]
        matrix.append(row)
    return matrix


def relu_backward(activations, incoming):
    return [incoming[i] if activations[i] > 0 else 0.0 for i in range(len(incoming))]


def sigmoid_backward(activations, incoming):
    return [incoming[i] * sigmoid_slope(activations[i]) for i in range(len(incoming))]


def softmax_backward(activations, incoming):
    jacobian = softmax_jacobian(activations)
    result = [0.0] * len(incoming)
    for i in reversed(range(len(incoming))):
        for j in range(len(incoming)):
            result[j] += incoming[i] * jacobian[i][j]
    return result


def cross_entropy(sums, targets):
    bottom = log_sum_exp(sums)
    loss = 0.0
    for i in range(len(sums)):
        loss += targets[i] * (bottom - sums[i])
    return loss


def binary_cross_entropy(z, target):
    return cross_entropy([0, z], [1 - target, target])


def output_error(probabilities, targets):
    return [probabilities[i] - targets[i] for i in range(len(targets))]
