"""Training. Only this package, conversion and the baselines import torch."""
