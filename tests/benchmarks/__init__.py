"""Speed and accuracy beside scikit-learn and NLTK. No test and no part of the package needs it."""
